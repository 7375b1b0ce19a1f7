"""The quiz for a page without Python: it has an end, and marks itself."""

from ...screens.question import LETTERS
from .screen import Prepared, Quiz
from .syllabus import Syllabus


class MarkedQuiz(Quiz):
    """The first questions of a syllabus, to be given to ``hosts.page.recorded``."""

    remembered = ("_number", "_now", "_chosen")

    def __init__(self, syllabus: Syllabus, questions: int, lang: str) -> None:
        super().__init__(syllabus, lang)
        self._prepared = [self._now, *(Quiz._prepare_next(self) for _ in range(questions - 1))]

    def _prepare_next(self) -> Prepared:
        return self._prepared[self._number] if self._number else super()._prepare_next()

    def recorded_clicks(self) -> list[str]:
        if self._chosen is None:
            return [f"{self._number}:{letter}" for letter in LETTERS[: len(self._question.choices)]]
        return [f"{self._number}:next"] if self._number < len(self._prepared) else []

    def mark(self) -> bool | None:
        return None if self._chosen is None else self._chosen == self._question.right

    def _score(self) -> str:
        return self.say("progress", n=self._number, of=len(self._prepared))
