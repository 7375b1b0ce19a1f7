import zipfile
from pathlib import Path

from kq_notebooks import kreuz
from kq_notebooks.kreuz.importing import imported


def written(name, text):
    """A | in the text begins a new line."""
    path = Path(name)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text.replace("|", "\n"), encoding="utf-8")
    return path


def zipped(name, files):
    with zipfile.ZipFile(name, "w", zipfile.ZIP_DEFLATED) as archive:
        for member, text in files.items():
            archive.writestr(member, text.replace("|", "\n"))
    return Path(name)


def sound(source, **keywords):
    """The import, once its board has been saved and loaded, and its report said in both languages."""
    found = imported(source, **keywords)
    kreuz.save_board(found.board, "saved", overwrite=True)
    assert kreuz.load_board("saved") == found.board
    assert all(line.say("de") != line.say("en") for line in found.report)
    return found


def squares(found):
    return {"-".join(sorted(ends)): len(colours) for ends, colours in found.board.network.lines.items()}


def colours(found):
    return {"-".join(sorted(section[:2])): section.colour for section in found.board.sections}


def said(found):
    return "\n".join(map(str, found.report))
