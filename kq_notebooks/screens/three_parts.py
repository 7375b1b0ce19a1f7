"""Open tasks of one pattern: a) complete a table, b) work out a number, c) give a reason."""

import random
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction

from ..core.text import Messages, Text, joined
from ..drawing.diagrams import Branch, Table, table_picture
from ..drawing.sketch import Sketch
from .topic import Problem, Subtask, Task, number, shuffled, with_slips


@dataclass(frozen=True)
class ThreeParts:
    """A task whose words are in the table ``practice.<topic>.<case>``.

    That has the entries ``given``; ``a``, ``b`` and ``c``; their solutions ``a_is``, ``b_is`` and ``c_is``;
    the ``label`` of an answer to b); and a ``slip.<name>`` for each wrong one.
    """

    case: str
    facts: Mapping[str, object] = field(hash=False)
    """What fills the gaps in the words. A ``Fraction`` is written as a decimal."""
    table: Table = field(hash=False)
    tree: Sequence[Branch] = field(default=(), hash=False)
    """A tree diagram that a) asks for too."""
    room: int = 0
    """The rows of squared paper for a), if its table takes written work."""

    def picture(self, lang: str, solved: bool, narrow: bool = False) -> Sketch:
        return table_picture(self.table, lang, solved, narrow)

    def problem(
        self, rng: random.Random, words: Messages, right: Fraction | int, **slips: Fraction | int | list[int]
    ) -> Problem:
        """Make the problem. The quiz asks b), and offers the ``right`` answer among the ``slips``.

        A slip that gives several wrong answers has a list of them.
        """
        facts = {name: number(x) if isinstance(x, Fraction) else x for name, x in self.facts.items()}

        def text(key: str) -> Text:
            return words(f"{self.case}.{key}", **facts)

        steps = [
            Subtask(text("a"), text("a_is"), 7 if self.tree else self.room, self.table, self.tree),
            Subtask(text("b"), text("b_is")),
            Subtask(text("c"), text("c_is")),
        ]
        choices = with_slips(
            rng,
            lambda value: words(f"{self.case}.label", value=number(value)),
            (right, text("b_is")),
            [
                (value, text(f"slip.{slip}"))
                for slip, values in slips.items()
                for value in (values if isinstance(values, list) else [values])
            ],
        )
        return shuffled(rng, self, joined([text("given"), text("b")]), choices, Task(text("given"), steps))
