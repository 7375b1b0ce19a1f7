"""The pages of ``kq app``. The room is only for whoever has started the app, and not for guests."""

from functools import partial

from ..api import room, table
from ..classroom.menu import Entry, Menu, entries
from ..classroom.practice import quiz
from ..core.text import Text
from ..hosts.server import Place, Site
from ..screens.screen import Screen


def site(lang: str) -> Site:
    own = [*entries(table, quiz), Entry("room", Text("menu.room.title"), _teachers_screen)]
    guests = {entry.name: entry for entry in entries(_guests_table, quiz)}
    guests_menu = partial(Menu, list(guests.values()))
    places = {"": Place(Text("classroom.title"), partial(Menu, own), guests_screen=guests_menu)}
    for entry in own:
        for_guests = guests[entry.name].opener if entry.name in guests else guests_menu
        places[entry.name] = Place(entry.title, entry.opener, entry.header, for_guests)
    return Site(places, lang)


def _teachers_screen(lang: str) -> Screen:
    return room(lang=lang).teacher_screen()


def _guests_table(game: str, lang: str) -> Screen:
    screen = table(game, lang=lang)
    screen.can_ask_class = False
    return screen
