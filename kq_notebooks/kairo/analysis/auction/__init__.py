"""One auction on its own: what each bid earns, the best response, and the equilibrium."""

from .results import BestResponse, Equilibrium, best_response, equilibrium

__all__ = ["BestResponse", "Equilibrium", "best_response", "equilibrium"]
