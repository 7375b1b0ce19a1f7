"""The pages of ``kq app``."""

from functools import partial

from ..api import table
from ..classroom.menu import Menu, entries
from ..classroom.practice import quiz
from ..core.text import Text
from ..hosts.server import Place, Site


def site(lang: str) -> Site:
    offered = list(entries(table, quiz))
    places = {entry.name: Place(entry.title, entry.opener, entry.header) for entry in offered}
    return Site({"": Place(Text("classroom.title"), partial(Menu, offered)), **places}, lang)
