"""How a lesson's code speaks to its reader: in sentences, tables and charts, in the lesson's language."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from ..core.checks import instance, language
from ..core.pictured import picture, publish
from ..core.text import Text, with_local_numbers

if TYPE_CHECKING:
    from matplotlib.axes import Axes

    from .charts import Chart
    from .diagrams import Onwards, TreeDiagram


class Page:
    """What a lesson's cells show. With the code hidden, all of it still reads as a lesson.

    In German, 2.5% becomes 2,5 % in all that it shows.

    Args:
        lang: ``"en"`` or ``"de"``.

    Raises:
        KqError: There is no such language.

    >>> page = kq.Page("de")
    >>> page.say(f"Im Mittel **{21 / 6} Punkte**.")
    {...'Im Mittel **3,5 Punkte**.'...}
    """

    def __init__(self, lang: str = "en") -> None:
        self.lang = language(lang)

    def __repr__(self) -> str:
        return f"<Page: {self.lang}>"

    def say(self, words: str) -> None:
        """Show Markdown, with mathematics between dollar signs."""
        markdown = with_local_numbers(instance(words, str, "words").strip(), self.lang)
        publish({"text/markdown": markdown, "text/plain": "<Text>"})

    def table(self, header: Iterable[object], rows: Iterable[Iterable[object]]) -> None:
        """Show a table. Its cells are Markdown, and all columns but the first stand to the right."""
        headings, *body = ([str(cell).replace("|", r"\|") for cell in row] for row in (header, *rows))
        alignment = [":--", *["--:"] * (len(headings) - 1)]
        self.say("\n".join(f"| {' | '.join(row)} |" for row in (headings, alignment, *body)))

    def solution(self, words: str) -> None:
        """As ``say``, but folded away."""
        title = Text("ui.page.solution").say(self.lang)
        self.say(
            f"<details><summary>{title}</summary>\n\n{instance(words, str, 'words').strip()}\n\n</details>"
        )

    def chart(self, title: str, xlabel: str, ylabel: str, height: float = 3.6) -> "tuple[Chart, Axes]":
        """An empty matplotlib figure, ``height`` inches high, and its axes.

        The title should state the finding. The figure shows itself as a cell's last line.
        """
        from .charts import chart

        figure, axes = chart(title, xlabel, ylabel, height)
        figure.lang = self.lang
        return figure, axes

    def tree(self, title: str, branches: "Onwards") -> "TreeDiagram":
        """A tree diagram, which shows itself as a cell's last line.

        A branch is its chance, its outcome, and either the words at the path's end or further branches.

        >>> kq.Page().tree("One toss", [("1/2", "Heads", "You win"), ("1/2", "Tails", "You lose")])
        <Chart: One toss>
        """
        from .diagrams import TreeDiagram

        return TreeDiagram(title, branches, self.lang)

    def show(self, thing: object, description: str) -> None:
        """Show anything that draws itself, such as a board. The words are for those who cannot see it."""
        publish({"image/png": picture(thing, lang=self.lang), "text/plain": f"<{description}>"})
