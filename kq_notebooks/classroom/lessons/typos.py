"""Labels with a typing error. Taken for prose, "Lösng: …" would show a solution to the class."""

import re

from ...core.checks import fold
from ...core.text import Messages, Text
from ...games import GAMES
from ...screens.plugin import GamePlugin
from .calls import known_benches

_SOLUTIONS = "Lösung", "Loesung", "Solution"
_HINTS = "Tipp", "Hint"
_SLIPS = "Fehler", "Slip"
DIRECTIVES = "Werkbank", "Bench", "Spiel", "Game", "Stellung", "Position", "Versuch", "Experiment"
_ABBREVIATIONS = {"lsg": "Lösung", "lös": "Lösung"}
_SYNONYMS = {"antwort": "Lösung", "lösungen": "Lösung", "answer": "Solution", "solutions": "Solution"}
"""Among words these are prose. Under an answer they would become part of a hint."""
_PROSE = re.compile(
    r"solutions|lesung|h(in|it|ints|unt)|tip(s|ps|pe|pt)|fehle(n|rn|rs)|s([hk]ip|lips)|[cf]lip|[lmpt]int"
)
"""Real words that are one letter away from a label."""

_OPENING = re.compile(r"\**([^\W\d_]+)\**(.*)")
_COLON = re.compile(r"\.?\**\s*:")
_ANSWER_AND_COLON = re.compile(r"\s+\S+(\s?%)?\s*:")
_NO_SENTENCE_GOES_ON = re.compile(r"$|\s*[;=–-]\s|\s+[^\sa-zäöü(]")
_CALL = re.compile(r"[\s:;*]+(?:(\w+)(?:\(.*\)|/\S+)?|\S+\.txt)")
_ANSWER_IN_WORDS = re.compile(
    r"(?:^|[?!.]\**\s+)\**"
    r"((?:richtige |right |correct )?(?:antwort|answer)|lösungen|solutions|ergebnis|result|richtig|correct)"
    r"\**\s*:\**\s*[^\s_.…*]",  # A line for writing on gives nothing away.
    re.IGNORECASE,
)

_bad = Messages("classroom.lesson.bad")


def mistyped_label(text: str, is_under_answer: bool) -> Text | None:
    """What is wrong with a line that nearly begins with a label. Among words, only a solution's counts."""
    if not (opening := _OPENING.match(text)):
        return None
    word, rest = opening.groups()
    if is_under_answer and word.lower() in _SYNONYMS and _COLON.match(rest):
        return _mistake(word, _SYNONYMS[word.lower()])
    if _PROSE.fullmatch(word.lower()):
        return None
    for label in _SOLUTIONS + (_HINTS + _SLIPS) * is_under_answer:
        if not (_is_near(word, label) or _ABBREVIATIONS.get(word.lower()) == label):
            continue
        has_colon = (_ANSWER_AND_COLON if label in _SLIPS else _COLON).match(rest)
        if has_colon or (is_under_answer and word[0].isupper() and _NO_SENTENCE_GOES_ON.match(rest)):
            return _mistake(word, label)
    return None


def answer_in_words(text: str) -> Text | None:
    """What is wrong with "Answer: 10" after a prompt, where "= 10" was meant."""
    found = _ANSWER_IN_WORDS.search(text)
    return _bad("answer_in_words", given=found[1]) if found else None


def mistyped_directive(text: str) -> Text | None:
    """The same for a line such as "Versuch dice". What follows must be something that can be brought up."""
    if not (opening := _OPENING.match(text)) or not (call := _CALL.fullmatch(opening[2])):
        return None
    if not (label := next((each for each in DIRECTIVES if _is_near(opening[1], each)), None)):
        return None
    known = {*GAMES, *known_benches(), *GamePlugin.library.experiments()}
    return _mistake(opening[1], label) if not call[1] or fold(call[1]) in known else None


def _mistake(word: str, label: str) -> Text:
    if word.lower() != label.lower():
        return _bad("label", given=word, label=label)
    return _bad("slip_colon" if label in _SLIPS else "colon", label=label)


def _is_near(word: str, label: str) -> bool:
    """Whether at most one letter is missing, added, wrong, or swapped with the next."""
    a, b = word.lower(), label.lower()
    while a and a[:1] == b[:1]:
        a, b = a[1:], b[1:]
    return a[1:] in (b, b[1:]) or a == b[1:] or a == b[1::-1] + b[2:]
