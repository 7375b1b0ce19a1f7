"""The lessons, the worksheets and the paper game, as files for a computer that can install nothing."""

import re
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from ..core.errors import BadArgument
from ..core.text import Text
from ..files.copies import renew
from ..files.disk import read_bytes
from ..files.writing import make_folder, remove, write_new
from .pages import Recorder, exported_pages, quiz_page
from .practice import print_kreuz
from .practice.marked import MarkedQuiz
from .practice.syllabus import Syllabus
from .practice.worksheet import handout_files, on_the_sheet, worksheet_files

_KEY = re.compile(
    r"(answers|loesungen)-([A-Z]+[1-3]-N?\d+(-\w{5})?-\w\w|-?\d+|experiments|kopiervorlagen)\.pdf"
)
"""The names of answer keys in any language: with a code, with a bare seed, or for the experiments."""


def export(folder: Path, lang: str, syllabus: Syllabus, recorder: Recorder) -> Iterator[Text]:
    """Write the folder to hand out, and the answer keys into one beside it. Yields what there is to tell."""
    folder = folder.resolve()
    if not folder.name:
        raise BadArgument(Text("classroom.export.no_room_beside", folder=folder))
    keys = folder.with_name(Text("classroom.export.keys_folder", name=folder.name).say(lang))
    make_folder(folder)
    make_folder(keys)
    with TemporaryDirectory() as name:
        draft = Path(name)
        papers = _papers(draft, syllabus, lang)
        public = {name: title for name, title in papers.items() if not _KEY.fullmatch(name)}
        quiz, title = f"quiz-{syllabus.code}.html", Text("classroom.export.quiz", code=syllabus.code)
        questions = recorder(partial(MarkedQuiz, syllabus, len(on_the_sheet(syllabus, 0)), lang))
        (draft / quiz).write_text(quiz_page(title, lang, questions), encoding="utf-8")
        for page, html in exported_pages(lang, {quiz: title} | public, recorder):
            (draft / page).write_text(html, encoding="utf-8")
        secret = _keys_in(draft)
        kept = renew(keys, secret) + renew(folder, sorted({*draft.iterdir()}.difference(secret)))
    syllabus.keep_board(keys)
    yield from (Text("core.cli.kept", name=name) for name in kept)
    for key in _keys_in(folder):  # from an export by an earlier release
        write_new(keys, {key.name: read_bytes(key)}, reuse_equal=True)
        remove(key)
        yield Text("classroom.export.key_moved", name=key.name)
    yield Text("classroom.export.keys", folder=keys)


def _keys_in(folder: Path) -> list[Path]:
    return sorted(path for path in folder.iterdir() if _KEY.fullmatch(path.name))


def _papers(draft: Path, syllabus: Syllabus, lang: str) -> dict[str, Text]:
    """Writes the PDFs, and returns their titles by name. Another set or board gives other names."""
    files = worksheet_files(syllabus, 2, lang) | handout_files(lang)
    for name, file in files.items():
        (draft / name).write_bytes(file.data)
    game = print_kreuz(draft / f"kreuz-und-quer-{syllabus.own_board}".rstrip("-"), syllabus.board, lang)
    return {name: file.title for name, file in files.items()} | {game.name: Text("classroom.export.game")}
