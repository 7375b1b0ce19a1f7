"""From bytes to text: Unicode, or else Windows-1252, in which Excel saves a plain CSV file.

Tables from old Macs and from DOS must open too. No detector tells the three apart by one accented name,
so those two count only where Windows-1252 gives something that nobody types, such as "grŸn".
"""

import json
import re
from pathlib import Path

from ..core.errors import BadFile
from ..core.text import Text
from .notes import ENCODING, note

_SURELY_WINDOWS = re.compile(
    rb"""[a-z][\xdf\xe0\xe2-\xfc] | [A-Z][\xe0\xe2-\xfc][a-z]  # a small accented letter within a word
    | [\xe4\xf6\xfc][a-z]                                      # a small umlaut at its start
    | \x84[ -~]{1,80}\x93                                      # German quotation marks""",
    re.VERBOSE,
)
_OTHER_CODE_PAGES = {
    "cp850": re.compile(rb"[A-Za-z]\x81|\x81[a-z]|[A-Za-z][\x82\x84\x94][a-z]"),
    "mac-roman": re.compile(
        rb"[a-z][\x8a\x8d-\x8f\x9f]|[A-Z][\x8a\x8d-\x8f][a-z]|\x9f[a-z]|[a-z]\xa7(?! ?\d)"
    ),
}
_WORD = r"\w{{0,30}}(?:{})\w{{0,30}}"
_ACCENTED = re.compile(_WORD.format(r"[A-Za-z][^\x00-\x7f]|[^\x00-\x7f][A-Za-z]|[À-ÿ]{2}"))
_GARBLED = re.compile(_WORD.format(r"[^\W\d][\xa1-\xa9\xac\xaf-\xb3\xb6\xb8-\xbf\ufffd][^\W\d]"))


def decoded(path: Path, data: bytes) -> str:
    """A file's text. Where its encoding is in doubt, a note shows a word as it was read."""
    try:
        text, doubtful = text_and_doubt(data)
    except UnicodeDecodeError:
        raise BadFile(Text("core.file.not_text", path=path)) from None
    if text.count("\0") > len(text) / 100:  # a stray one does no harm
        raise BadFile(Text("core.file.not_text", path=path))
    note_doubt(path, doubtful)
    return text


def text_and_doubt(data: bytes) -> tuple[str, str]:
    """The text, and a word of it that may have been misread, if there is one."""
    encoding = json.detect_encoding(data)  # It tells UTF-8 from UTF-16 in any text, not only in JSON.
    try:
        return data.decode(encoding), ""
    except UnicodeDecodeError:
        if encoding.startswith(("utf-16", "utf-32")):
            raise
    is_sure = _SURELY_WINDOWS.search(data)
    others = (name for name, sign in _OTHER_CODE_PAGES.items() if not is_sure and sign.search(data))
    text = data.removeprefix(b"\xef\xbb\xbf").decode(next(others, "cp1252"), "replace")
    word = (_GARBLED if is_sure else _ACCENTED).search(text)
    return text, word[0] if word else ""


def note_doubt(path: Path, word: str) -> None:
    if word:
        note(Text(ENCODING, source=path.name, word=word))
