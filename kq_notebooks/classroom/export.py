"""The lessons, the worksheets and the paper game, as files for a computer that can install nothing."""

from pathlib import Path
from string import ascii_uppercase
from tempfile import TemporaryDirectory

from ..core.text import Text
from ..files.copies import renew
from ..files.writing import make_folder
from ..kreuz.files.components import as_board
from .pages import Recorder, exported_pages
from .practice import print_kreuz, worksheets


def export(folder: Path, lang: str, board_folder: str | None, seed: int, recorder: Recorder) -> list[str]:
    """Returns the names of the user's own files, which were kept in place of ours."""
    board = as_board(board_folder)
    make_folder(folder)
    with TemporaryDirectory() as name:
        draft = Path(name)
        *sheets, key = worksheets(draft, seed=seed, lang=lang, board=board)
        papers = {
            sheet.name: Text("classroom.export.worksheet", variant=letter)
            for sheet, letter in zip(sheets, ascii_uppercase, strict=False)
        }
        papers[key.name] = Text("classroom.export.key")
        papers[print_kreuz(draft, board, lang).name] = Text("classroom.export.game")
        for page, html in exported_pages(lang, papers, recorder):
            (draft / page).write_text(html, encoding="utf-8")
        return renew(folder, sorted(draft.iterdir()))
