"""The teacher's controls. No control holds a pupil's name, because a notebook may save its widgets."""

import re
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import Any, Protocol

from ...core.checks import fold
from ...core.text import Text
from ...files.writing import make_folder, write_bytes
from ...screens.controls import Button, Control, Dropdown, Toggle
from ...screens.frame import NOTICE, Frame, Group, Panel, group, row
from ...screens.html import Html, button, download, field, tag, together
from ..report import XLSX
from .activities.reading import Reading
from .pieces import buttons, css, page
from .reports import lesson_title, report_on
from .roster import Pupil, alphabetical, cleaned_name
from .screens import invitation
from .session import RoomSession, experiments, offered_activities
from .state import Viewer
from .store import Store, class_name, stored_lessons
from .watching import Watch

_SWITCHES = "paused", "locked", "nameless"
_CHECKS = "wifi", "address", "firewall", "isolation"


class Server(Protocol):
    """What the teacher's screen needs from the room's server."""

    visitors: set[str]
    """The addresses of other devices from which anything has arrived."""

    @property
    def obstacle(self) -> Text | None:
        """If there is one, neither link would lead anybody here."""

    @property
    def link(self) -> str: ...

    @property
    def projector_link(self) -> str: ...

    @property
    def is_behind_proxy(self) -> bool:
        """If so, the link works from anywhere, and there is no address to choose."""

    @property
    def open_ip(self) -> str | None: ...

    def addresses(self) -> list[tuple[str, str]]:
        """This computer's in its networks, each after its adapter's name, the likeliest first."""

    def let_in(self, ip: str | None) -> None:
        """With None, it listens on this computer alone."""


def _settings(controls: list[Control[Any]]) -> dict[str, Any]:
    return {control.name.partition(".")[2]: control.value for control in controls}


class TeacherScreen(Viewer):
    """The teacher's view of a room: the class, the activity, and the stored lessons."""

    is_confidential = True

    def __init__(self, session: RoomSession, server: Server) -> None:
        super().__init__(session)
        self._session, self._server = session, server
        self._switches = {
            name: Toggle(name, self.text(f"switch.{name}"), act=partial(self._switch, name))
            for name in _SWITCHES
        }
        self._address = Dropdown("address", "", tip=self.text("door.address"), css="kq-grow", act=self._move)
        self._start = Button("start", self.text("start"), act=self._start_activity, css="kq-main")
        self._fields = {
            kind: each.fields(session.folder.parent, self.lang) for kind, each in offered_activities().items()
        }
        self._kind = next(iter(self._fields))
        self._chosen: Pupil | None = None
        self._unfolded = ""
        """The key of the button whose question is shown, until the next click."""
        self._is_helping = self._is_choosing = False
        self._download: Html | None = None
        self._reported: Store | None = None
        """The lesson whose report takes the place of all else."""
        self._watch: Watch | None = None
        self._look_for_networks()

    # Events

    def _switch(self, name: str) -> None:
        self._session.switch(name, self._switches[name].value)

    def _look_for_networks(self) -> None:
        if not self._server.is_behind_proxy:
            self._address.offer((f"{ip} ({adapter})", ip) for adapter, ip in self._server.addresses())

    def _move(self) -> None:
        if self._server.open_ip:
            self._server.let_in(self._address.value)

    def _choose_kind(self, kind: str) -> None:
        """Its lists are read afresh, since the teacher may have made a lesson or a board meanwhile."""
        fresh = offered_activities()[kind].fields(self._session.folder.parent, self.lang)
        for control, new in zip(self._fields[kind], fresh, strict=True):
            if isinstance(control, Dropdown) and isinstance(new, Dropdown):
                control.offer(new.choices)
        self._kind, self._is_choosing = kind, True

    def _start_activity(self) -> None:
        self._prepare(self._kind, _settings(self._fields[self._kind]))

    def _launch(self, reading: Reading, key: str) -> None:
        """What a step of a lesson offers. Ending it leads back to that lesson."""
        settings = dict(reading.launched(key))
        kind = settings.pop("kind")
        if experiment := experiments().get(kind):
            settings = experiment.settings_from(settings, self._session.folder.parent, self.lang)
        self._prepare(kind, settings | {"within": reading.number})

    def _prepare(self, kind: str, settings: dict[str, Any]) -> None:
        """The second click of two must not put the same activity in the first one's place."""
        now = self._session.activity
        if now and now.kind == kind and not now.is_shown and settings.items() <= now.settings.items():
            self.tell(self.text("running"))
        else:
            self.later(
                partial(self._session.prepare, kind, settings), self._session.start, self.text("preparing")
            )

    def clicked(self, key: str) -> None:
        session, (verb, _, what) = self._session, key.partition(":")
        asked, self._unfolded, self._download = self._unfolded, "", None
        match verb:
            case "kind":
                self._choose_kind(what)
            case "door":
                self._use_door(what)
            case "pupil":
                pupil = session.roster.everybody[int(what)]
                self._chosen = None if pupil is self._chosen else pupil
            case "rename" | "standing" | "merge" | "part" if self._chosen:
                self._see_to_pupil(self._chosen, verb, what)
            case "launch" if isinstance(session.activity, Reading):
                self._launch(session.activity, key)
            case "lobby":
                session.resume(None, None)
            case "again":
                self.later(
                    session.made_again(int(what)), partial(session.resume, int(what)), self.text("preparing")
                )
            case "class":
                session.note("class", cleaned_name(what))
            case "watch" if self._watch:
                self._watch.clicked(what)
            case "report":
                self._reported = self._stored(what) if what else None
            case "sheet":
                self._write_sheet(self._stored(what))
            case "delete" | "next_class" | "who":
                self._unfolded = key
            case "really" if asked == "next_class":
                session.next_class(delete=False)
            case "really" if asked.startswith("delete:"):
                self._delete(session.folder / Path(asked.removeprefix("delete:")).name)
            case _ if session.activity:
                with session.event():
                    session.activity.command(key)
                    session.note("spotlight", {})
                    session.changed_for_all()

    def _use_door(self, what: str) -> None:
        self._look_for_networks()
        if what == "help":
            self._is_helping = not self._is_helping
        elif what == "open" and not self._address.value:
            self.tell(self.text("door.no_network"), error=True)
        else:
            self._server.let_in(self._address.value if what == "open" else None)

    def _see_to_pupil(self, pupil: Pupil, verb: str, what: str) -> None:
        with self._session.changing_roster() as roster:
            if verb == "rename":
                roster.rename(pupil, what)
            elif verb == "standing":
                roster.set_removed(pupil, what == "remove")
            elif verb == "part":
                roster.merge(roster.everybody[int(what)], None)
            elif (other := roster.everybody[int(what)]) is not pupil and other in roster.pupils:
                roster.merge(pupil, other)
            self._session.changed_for_all()

    def _stored(self, file_name: str) -> Store:
        path, current = self._session.folder / Path(file_name).name, self._session.store
        return current if path == current.path else Store.snapshot(path)

    def _write_sheet(self, store: Store) -> None:
        """It is written beside the lesson's file, so that it is deleted with that."""
        report, sheet = report_on(store, self.lang), store.path.with_suffix(".xlsx")
        data = report.spreadsheet()
        make_folder(sheet.parent)
        write_bytes(sheet, data)
        name = f"{store.facts.get('class', '')} {sheet.name}".strip()
        self._download = download(name, data, self.say("data.download"), kind=XLSX)
        self.tell(Text("ui.saved", path=Path(sheet.parent.name, sheet.name)))

    def _delete(self, path: Path) -> None:
        if path == self._session.store.path:
            self._session.next_class(delete=True)
        else:
            with closing(Store(path)) as store:
                store.delete()
        self.tell(self.text("data.deleted", name=lesson_title(path, "", self.lang)))

    # Drawing

    def draw(self) -> Frame:
        session, self.lang = self._session, self._session.lang
        if session.is_on("closed"):
            return page(self.say("closed"))._replace(css=css())
        if self._reported:
            return self._report(self._reported)
        if session.activity is not (self._watch and self._watch.activity):
            self._watch, self._is_choosing = Watch(session.activity) if session.activity else None, False
        if self._chosen not in session.roster.everybody.values():
            self._chosen = None
        self._chosen = self._chosen and (self._chosen.same_as or self._chosen)
        for name, toggle in self._switches.items():
            toggle.value = session.is_on(name)
        has_choice = len(self._address.choices) > 1 and (self._is_helping or not self._server.open_ip)
        people = group(
            "kq-desk",
            Panel("door", self._door()),
            has_choice and not self._server.obstacle and row(self._address),
            row(*self._switches.values()),
            Panel("class-name", field("class:", self.say("data.class"), self.say("data.name"))),
            Panel("class", self._class()),
        )
        doing = group(
            "kq-desk",
            NOTICE,
            Panel("doing", self._doing()),
            Panel("watch", self._watch.html()) if self._watch else None,
            self._choosing(),
            Panel("data", self._data()),
        )
        return Frame(group("kq-teacher", people, doing), css=css())

    def _report(self, store: Store) -> Frame:
        sheet = button(f"sheet:{store.path.name}", self.say("data.sheet"))
        tools = together(buttons(button("report:", self.say("data.back")), sheet), self._download)
        report = Panel("lesson-report", report_on(store, self.lang).html())
        return Frame(group("kq-reporting", Panel("report-tools", tools), NOTICE, report), css=css())

    def _door(self) -> Html:
        if obstacle := self._server.obstacle:
            return tag("div.kq-note", *(tag("p", line) for line in obstacle.say(self.lang).splitlines()))
        return together(invitation(self, self._server.link), self._door_words())

    def _door_words(self) -> Html:
        server, say = self._server, self.say
        projector = tag("a.kq-link", say("door.projector"), href=server.projector_link, target="_blank")
        if server.is_behind_proxy:
            return buttons(projector)
        if not server.open_ip:
            opening = button("door:open", say("door.open"), css=".kq-main")
            return together(tag("p.kq-note", say("door.shut")), opening, buttons(projector))
        helping = button("door:help", say("door.help"), css=".kq-quiet", pressed=self._is_helping)
        parts = [buttons(projector, helping, button("door:shut", say("door.close"), css=".kq-quiet"))]
        if self._is_helping:
            seen = say("door.seen", n=len(server.visitors)) if server.visitors else say("door.unseen")
            checks = (tag("li", say(f"door.check.{name}", link=server.link)) for name in _CHECKS)
            parts.append(tag("div.kq-note", tag("b", seen), tag("ol", *checks)))
        return together(*parts)

    def _class(self) -> Html:
        roster, chips = self._session.roster, []
        for pupil in sorted(
            (each for each in roster.everybody.values() if not each.same_as), key=alphabetical
        ):
            standing = "removed" if pupil.is_removed else "here" if pupil.is_connected else "away"
            key, title = f"pupil:{pupil.number}", self.say(f"pupil.is_{standing}")
            is_chosen = pupil is self._chosen
            chips.append(button(key, pupil.name, css=f".kq-{standing}", pressed=is_chosen, title=title))
        here = sum(pupil.is_connected for pupil in roster.pupils)
        name = self._session.facts.get("class") or self.say("pupil.class")
        heading = tag("h3", self.say("pupil.count", name=name, n=len(roster.pupils), here=here))
        return together(heading, tag("div.kq-names", *chips), self._chosen and self._about(self._chosen))

    def _about(self, pupil: Pupil) -> Html:
        say, activity = self.say, self._session.activity
        renaming = field("rename:", say("pupil.new_name", name=pupil.name), say("pupil.rename"))
        if pupil.is_removed:
            return tag("div.kq-note", renaming, buttons(button("standing:readmit", say("pupil.readmit"))))
        parting = (button(f"part:{each.number}", say("pupil.part", name=each.name)) for each in pupil.aliases)
        removing = button("standing:remove", say("pupil.remove"))
        return tag(
            "div.kq-note",
            renaming,
            buttons(activity and activity.controls_for(pupil), removing, *parting),
            self._merging(pupil),
        )

    def _merging(self, pupil: Pupil) -> Html:
        """Mia is offered for Mia 2 at once, and everybody else after a click."""
        is_unfolded, plain_name = self._unfolded == "who", fold(re.sub(r" \d+$", "", pupil.name))
        offers = [
            button(f"merge:{other.number}", self.say("pupil.merge", name=other.name))
            for other in sorted(self._session.roster.pupils, key=alphabetical)
            if other is not pupil and (is_unfolded or fold(other.name) == plain_name)
        ]
        more = not is_unfolded and button("who", self.say("pupil.merge_other"))
        return together(
            tag("p", tag("small", self.say("pupil.merge_why", name=pupil.name))),
            tag("div.kq-names", *offers, more),
        )

    def _doing(self) -> Html:
        session, activity = self._session, self._session.activity
        errors = filter(None, [*session.troubles, session.write_error])
        trouble = together(*(tag("p.kq-error", error.say(self.lang)) for error in errors))
        if not activity:
            return trouble
        within = activity.settings.get("within")
        ending = (
            button(f"again:{within}", self.say("reading.back"))
            if within
            else button("lobby", self.say("finish"))
        )
        heading = tag("div.kq-line", tag("h3.kq-wide", activity.title), ending)
        return together(trouble, heading, activity.controls())

    def _choosing(self) -> Group:
        """While the class is busy, the settings of another activity stay folded until its name is clicked."""
        is_open = self._is_choosing or not self._session.activity
        kinds = (
            button(f"kind:{kind}", self.say(f"{kind}.name"), pressed=is_open and kind == self._kind)
            for kind in self._fields
        )
        heading = together(
            tag("h3", self.say("new")),
            buttons(*kinds),
            is_open and tag("small", self.say(f"{self._kind}.about")),
        )
        controls: list[Control[Any]] = [*self._fields[self._kind], self._start] if is_open else []
        return group("kq-setting", Panel("kinds", heading), *controls)

    def _data(self) -> Html:
        session, say = self._session, self.say
        earlier = [
            button(f"again:{number}", title, css=".kq-quiet")
            for number, (_, title, _) in session.store.activities.items()
            if not (session.activity and session.activity.number == number)
        ]
        parts = [tag("h3", say("data.again")), buttons(*earlier)] if earlier else []
        parts += [tag("h3", say("data.heading")), self._download or Html()]
        for path in dict.fromkeys([session.store.path, *stored_lessons(session.folder)]):
            name = (
                say("data.this")
                if path == session.store.path
                else lesson_title(path, class_name(path), self.lang)
            )
            tools = (
                button(f"report:{path.name}", say("data.report"), css=".kq-quiet"),
                button(f"sheet:{path.name}", say("data.sheet"), css=".kq-quiet"),
                button(f"delete:{path.name}", say("data.delete"), css=".kq-quiet"),
            )
            parts.append(tag("div.kq-line", tag("span.kq-wide", name), *tools))
            parts.append(self._confirmation(f"delete:{path.name}", "data.deleting"))
        ending = buttons(button("next_class", say("data.next_class"), css=".kq-quiet"))
        return together(*parts, ending, self._confirmation("next_class", "data.ending"))

    def _confirmation(self, key: str, words: str) -> Html:
        if self._unfolded != key:
            return Html()
        no, yes = (
            button(f"kind:{self._kind}", self.say(f"{words}.no")),
            button("really", self.say(f"{words}.yes")),
        )
        return tag("div.kq-error", tag("p", self.say(f"{words}.sure")), buttons(no, yes))
