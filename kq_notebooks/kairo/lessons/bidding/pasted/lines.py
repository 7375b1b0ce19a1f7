"""Plain lines: bids alone, or names and bids. A line of any other form is left out."""

import re

from .....core.text import Text
from .....files.sheets import tidy
from .found import AMOUNT, ROUND, Found, Paste

_DATE = r"\b\d{1,4}[./-]\d\d?[./-]\d{1,4}\b"
_TIME = r"\b\d\d?:\d\d(?::\d\d)?(?: ?[ap]m\b)?(?: (?:GMT\S*|MES?Z|Uhr))?"
STAMP = re.compile(rf"\[?(?:{_DATE}|{_TIME})(?:,? (?:{_DATE}|{_TIME}))?\]?(?: - )?", re.I)
"""The date and time that forms and chats add."""
_LIST_MARKER = re.compile(r"^(?:\d+[.)]|[-*•])\s+")
_LABEL = re.compile(r"^(?:bids?|gebote?)(?: ?:\s*|$)", re.I)
_NEW_ROUND = re.compile(rf"{ROUND} ?(\d+)(?::\s*|$)", re.I)
_HEADING = re.compile(rf"^(?:bids?|gebote?|class|klasse|prize|preis)\b|\b{ROUND}\b", re.I)

_WORD = r"(?!\(?[-–—−\d£€$])[^\s,;|:=£€$]+"  # does not begin as an amount does
_NAME = rf"{_WORD}(?: {_WORD})*"
_NUMBERED = r"(?: \d+(?= ?[:=\t]))?"  # "Table 1: 5"
_THEN = r"(?:\s?[:=,;|]\s?|\s[-–—]\s|\s|(?=[£€$]))"
_BID = rf"\(?(?P<amount>{AMOUNT})\)?"
_END = r"(?:\s?[;|]\s?|\s?,(?!\d)\s?|\s|$)"
_PAIR = re.compile(rf"(?P<name>{_NAME}{_NUMBERED}){_THEN}{_BID}{_END}", re.I)
_CLASS = r"\d\d?[a-f]"  # "9b"
_NAME_IN_CELLS = re.compile(rf"(?P<name>{_NAME}(?:(?:\t|[,;] ?)(?:{_NAME}|{_CLASS}))+){_THEN}{_BID}", re.I)
_BID_FIRST = re.compile(rf"{_BID}{_THEN}(?P<name>{_NAME})", re.I)
_BARE = re.compile(rf"(?P<amount>{AMOUNT}){_END}", re.I)
_TIGHT_LIST = re.compile(r"\d+(?:,(?:0|[1-9]\d*)){2,}")  # "3,7,12" cannot be a decimal
_ONE_OR_TWO = re.compile(r"\d+,(?!00\b)\d+")  # but "3,7" can


def read_lines(text: str) -> Paste:
    lines = [(n, _cleaned(given)) for n, given in enumerate(text.splitlines(), 1)]
    # Where other lines begin with a name, the number in "2 Bo" may well be no bid.
    names_first = any(_named(line) for _, line in lines)
    found, current_round = [], ""
    for number, line in lines:
        if heading := _NEW_ROUND.match(line):
            current_round, line = heading[1], line[heading.end() :]
        if any(map(str.isalnum, line)):
            blank = Found(number, line, round=current_round)
            found += _answers(line, blank, names_first)
    return Paste(found, Text("kairo.bidding.read.lines"))


def _cleaned(line: str) -> str:
    cells = (tidy(STAMP.sub("", tidy(cell))) for cell in line.replace('"', "").split("\t"))
    line = "\t".join(filter(None, cells)).strip(",;| \t")
    return _LABEL.sub("", _LIST_MARKER.sub("", line))


def _answers(line: str, blank: Found, names_first: bool) -> list[Found]:
    if amounts := _bare(line):
        return [
            blank._replace(given=amount, amount=amount, fault="comma" if _ONE_OR_TWO.match(amount) else "")
            for amount in amounts
        ]
    if pairs := _named(line):
        return [_answer(pair, blank) for pair in pairs]
    if not names_first and (pair := _BID_FIRST.fullmatch(line)):
        return [_answer(pair, blank)]
    # One slip in a list of names and bids does not cost the others theirs.
    pieces = [(piece, _PAIR.fullmatch(piece)) for piece in re.split(r"[,;] ", line)]
    if sum(bool(pair) for _, pair in pieces) > 1:
        return [_answer(pair, blank) if pair else _unread(piece, blank) for piece, pair in pieces]
    return [_unread(line, blank)]


def _bare(line: str) -> list[str]:
    if _TIGHT_LIST.fullmatch(line):
        return line.split(",")
    if re.search(r"\d\. ", line):  # a numbered list on one line
        return []
    return [match["amount"] for match in _all(_BARE, line)]


def _named(line: str) -> list[re.Match[str]]:
    single = _NAME_IN_CELLS.fullmatch(line)
    return [single] if single else _all(_PAIR, line)


def _all(pattern: re.Pattern[str], line: str) -> list[re.Match[str]]:
    """The matches that make up the whole line, or none."""
    matches, end = [], 0
    while match := pattern.match(line, end):
        matches.append(match)
        end = match.end()
    return matches if end == len(line) else []


def _answer(pair: re.Match[str], blank: Found) -> Found:
    name = tidy(re.sub("[,;]", " ", pair["name"]))
    fault = "heading" if _HEADING.search(name) else ""
    return blank._replace(given=pair[0].strip(",; "), name=name, amount=pair["amount"], fault=fault)


def _unread(text: str, blank: Found) -> Found:
    return blank._replace(given=text, fault="unclear" if any(map(str.isdigit, text)) else "no_bid")
