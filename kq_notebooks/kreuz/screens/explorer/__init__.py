"""The route explorer's screens. What they show is worked out in ``kreuz.solver.study``."""
