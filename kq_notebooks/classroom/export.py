"""The lessons, the worksheets and the paper game, as files for a computer that can install nothing."""

from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from ..core.text import Text
from ..files.copies import renew
from ..files.writing import make_folder
from .pages import Recorder, exported_pages, quiz_page
from .practice import print_kreuz
from .practice.marked import MarkedQuiz
from .practice.syllabus import Syllabus
from .practice.worksheet import handout_files, on_the_sheet, worksheet_files


def export(folder: Path, lang: str, syllabus: Syllabus, recorder: Recorder) -> list[str]:
    """Returns the names of the user's own files, which were kept in place of ours."""
    make_folder(folder)
    with TemporaryDirectory() as name:
        draft = Path(name)
        papers = _papers(draft, syllabus, lang)
        quiz, title = f"quiz-{syllabus.code}.html", Text("classroom.export.quiz", code=syllabus.code)
        questions = recorder(partial(MarkedQuiz, syllabus, len(on_the_sheet(syllabus, 0)), lang))
        (draft / quiz).write_text(quiz_page(title, lang, questions), encoding="utf-8")
        for page, html in exported_pages(lang, {quiz: title} | papers, recorder):
            (draft / page).write_text(html, encoding="utf-8")
        return renew(folder, sorted(draft.iterdir()))


def _papers(draft: Path, syllabus: Syllabus, lang: str) -> dict[str, Text]:
    """Writes the PDFs, and returns their titles by name. Another set or board gives other names."""
    files = worksheet_files(syllabus, 2, lang) | handout_files(lang)
    for name, file in files.items():
        (draft / name).write_bytes(file.data)
    game = print_kreuz(draft / f"kreuz-und-quer-{syllabus.own_board}".rstrip("-"), syllabus.board, lang)
    return {name: file.title for name, file in files.items()} | {game.name: Text("classroom.export.game")}
