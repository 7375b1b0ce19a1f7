"""The package's own public names, which put games, files, screens and hosts together."""

import os
from collections.abc import Iterable, Mapping
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from .core import match
from .core import review as reviews
from .core import tournament as tournaments
from .core.checks import file_path, instance, language, one_of, sequence, shown, whole_number
from .core.coach import Analysis, Depth
from .core.errors import BadArgument
from .core.game import Bot, State, nameless
from .core.players import Player, seat_player
from .core.results import Result
from .core.text import Text
from .files import saves
from .files.disk import read_text
from .files.game import new_setting, position_file
from .files.positions import SUFFIX, PositionText, as_position
from .files.writing import write_bytes
from .games import GAMES, find_game, game_with
from .screens.plugin import EXPORTS, GamePlugin, Library

if TYPE_CHECKING:
    from .classroom.report import Report
    from .hosts.notebook import ScreenWidget
    from .hosts.room import Room
    from .screens.screen import Screen
    from .screens.table import Table

Players = Iterable[str | Bot]

_MATCH_MEMBERS = {
    *("state", "names", "seed", "ply", "history", "comment", "legal_actions", "variations", "log"),
    *("play", "run", "undo", "redo", "seek", "rematch", "subscribe", "save", "export", "position"),
}


class Match(match.Match):
    """A game without widgets, for programs and for cells.

    Args:
        game: ``"kreuz"``, ``"kairo"`` or ``"ale"``.
        players: For each seat a name, ``"bot:random"``, ``"bot:greedy"``, ``"bot:strong"``, in Kreuz und
            Quer ``"bot:planner"``, or a function
            from a state and a ``random.Random`` to an action. By default a person plays ``greedy``, or the
            players of the ``position`` sit down.
        seed: The same seed gives the same dice, whatever is played. By default a new one is chosen.
        **options: All games take ``position`` (text or a ``.txt`` file) and ``colours``. Kreuz und Quer also
            takes ``board``, ``rules``, ``short``, ``play_on``, ``tail_lamp`` and ``duties``, a card for
            each seat; Kairo ``cards`` and ``rules``; Heaven & Ale ``expansion`` and ``board``.

    Raises:
        KqError: An argument, or a file that it names, cannot be used.

    >>> match = kq.Match("kreuz", ["Anna", "bot:greedy"], seed=1, tail_lamp=0)
    >>> match.run()
    'person'
    >>> match.play("pass")
    >>> match.log()[-1]
    'Anna passes.'
    """

    def __init__(
        self, game: str, players: Players | None = None, seed: int | None = None, **options: Any
    ) -> None:
        position = as_position(options.pop("position", None))
        super().__init__(new_setting(find_game(game), players, seed, options, position))
        for line in position.then if position else ():
            with line.blamed():
                self.play(line.value)

    def __dir__(self) -> list[str]:
        """Tab offers what the manual has, and not the members that are only for the package."""
        return [name for name in super().__dir__() if name.startswith("_") or name in _MATCH_MEMBERS]

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the match, with its variations and comments, to a JSON file that ``kq.load`` opens.

        A file of that name is replaced.

        Raises:
            KqError: The file cannot be written. An older one is then as it was.
        """
        write_bytes(file_path(path, "path"), saves.encoded(self))

    def export(self, path: str | os.PathLike[str], lang: str = "en") -> None:
        """Write the position as a picture, or the whole game as a replay. A file of that name is replaced.

        Args:
            path: Ending in ``.png``, ``.svg`` or ``.pdf`` for the position. An ``.html`` file steps through
                all moves, variations and comments, in any browser and with no network.
            lang: ``"en"`` or ``"de"``.

        Raises:
            KqError: The name has another ending, or the file cannot be written.

        >>> match = kq.Match("kairo", ["Anna", "bot:greedy"], seed=1)
        >>> match.run()
        'person'
        >>> match.export("position.svg")
        >>> match.export("game.html", lang="de")
        """
        file = file_path(path, "path")
        kind = one_of(file.suffix.removeprefix("."), EXPORTS, Text("ui.analysis.ending"))
        write_bytes(file, _exported(self.snapshot(), kind, language(lang)))

    def position(self) -> str:
        """The current position as a few lines of text, for ``position=``. The history is not in it.

        A last line holds your own board, cards or numbers, if the game has any.

        Raises:
            KqError: The game is still being set up.

        >>> match = kq.Match("kairo", ["Anna", "bot:greedy"], seed=1)
        >>> match.run()
        'person'
        >>> kq.Match("kairo", position=match.position()).state.offer == match.state.offer
        True
        """
        return position_file(self).decode()


def _exported(snapshot: match.Match, kind: str, lang: str) -> bytes:
    from .hosts.page import page
    from .screens.analysis import Replay

    replay = Replay(GAMES[snapshot.setting.game.name].view()(snapshot, lang, False))
    return (
        page(replay, replay.keys(), replay.as_text()).encode()
        if kind == "html"
        else replay.poster().render(kind)
    )


def load(path: str | os.PathLike[str], players: Players | None = None) -> Match:
    """Open a saved game, or a position in a ``.txt`` file.

    Args:
        path: The file.
        players: Others to take the seats, as for ``Match``. Without them, the built-in bots keep their
            seats, and a seat that a function played goes to a person.

    Raises:
        KqError: The file is missing, damaged or against the rules. The message says where.

    >>> kq.Match("kairo", ["Anna", "bot:greedy"], seed=1).save("lesson.json")
    >>> kq.load("lesson.json").names
    ('Anna', 'Greedy bot')
    """
    file = file_path(path, "path")
    if file.suffix.lower() != SUFFIX or read_text(file).startswith("{"):
        return saves.load(file, Match, find_game, players)
    position = PositionText(file)
    position.table.require(position.game, "core.positions.no_game")
    return Match(position.game, players, position=position)


def _widget(screen: "Screen") -> "ScreenWidget":
    from .hosts.notebook import ScreenWidget  # ipywidgets is slow to load

    return ScreenWidget(screen)


def _experiments() -> Mapping[str, Any]:
    from .classroom.room.session import experiments  # only a lesson or a room needs these

    return experiments()


GamePlugin.library = Library(GAMES, Match, load, _exported, _widget, _experiments)


def gallery(game: str) -> dict[str, str]:
    """Positions for the rules that people get wrong.

    Args:
        game: ``"kreuz"``, ``"kairo"`` or ``"ale"``.

    Returns:
        By name, a text for ``position=``.

    Raises:
        KqError: There is no such game.

    >>> kq.Match("kairo", position=kq.gallery("kairo")["tie"])
    <Match: Vom Kap bis Kairo; ...>
    """
    return {path.stem.partition("_")[2]: read_text(path) for path in GAMES[find_game(game).name].gallery()}


def analyse(position: Match | State[Any]) -> Analysis:
    """The coach's view of a position: the same as the table's hint. It takes up to a few seconds.

    Sealed bids that are already in are no part of a position, so they change nothing.

    Args:
        position: A match, which stays as it is, or a state.

    Returns:
        The ``chances`` of winning by seat, with their ``errors`` and whether they are ``exact``, and the
        ``choices`` of the seat that is due, best first; none if chance is due or the game is over. Each has
        its ``action``, the ``chance`` of winning after it with ``error`` and ``exact``, and its ``gap`` to
        the best with ``gap_error``. An error is half the width of a 95% interval. The result draws itself,
        and gives a table with ``rows()``.

    Raises:
        KqError: That is neither a match nor a state, or its game has no coach.

    >>> match = kq.Match("kairo", ["Anna", "Ben"], seed=1)
    >>> match.run()
    'person'
    >>> found = kq.analyse(match)
    >>> [round(chance, 1) for chance in found.chances]
    [0.5, 0.5]
    >>> match.play(found.choices[0].action)
    """
    if isinstance(position, match.Match):
        game, state, names = position.setting.game, position.state, position.names
    elif isinstance(position, State) and (own := game_with(position)):
        game, state, names = own, position, ()
    else:
        raise BadArgument(Text("core.coach.what", given=shown(position)))
    found = reviews.analysed(game, state, Depth.THOROUGH)
    names = names or tuple(nameless(len(found.chances)))
    return found.but(names=names, named=partial(_named, game.name, state, names))


def _named(game: str, state: State[Any], names: tuple[str, ...], action: Any, lang: str) -> str:
    showing = Match.begun(match.Setting(find_game(game), tuple(map(Player, names)), 0, state))
    return GAMES[game].view()(showing, lang, False).named(action, state)


def review(match: Match, *, progress: bool = True) -> reviews.Review:
    """How much of a game was luck, and which decisions were mistakes. It can take a minute.

    A decision is a mistake if ``analyse`` finds it worse than the best by more than that difference's error.
    A bid that the coach's mixture makes is none, and nor is what *Bots finish* played for a person.

    Args:
        match: Its ``history`` is reviewed, up to the win if there is one. It stays as it is.
        progress: Whether to show a progress bar.

    Returns:
        For each seat, in chances of winning: ``start``, ``end``, what its mistakes ``lost``, and the rest as
        ``luck``. Its ``mistakes``, the costliest first, have ``ply``, ``played``, ``best``, ``cost`` and
        ``error``. ``found[seat].luck`` is also ``found.luck[seat]``. The result draws itself, and gives a
        table with ``rows()``.

    Raises:
        KqError: That is no match, or its game has no coach.

    >>> match = kq.Match("kairo", ["Anna", "Ben"], seed=1)
    >>> match.run()
    'person'
    >>> match.play("bids 0 80")
    >>> anna, ben = kq.review(match, progress=False)
    >>> anna.mistakes, str(ben.mistakes[0].played)
    ((), 'bid 80')
    """
    if not isinstance(match, Match):
        raise BadArgument(Text("core.coach.needs_match", given=shown(match)))
    tree = match.snapshot().tree
    line = [tree.nodes[node] for node in tree.path(tree.here)]
    return reviews.review(match.setting.game, match.names, line, instance(progress, bool, "progress"))


def tournament(
    game: str,
    entrants: Players,
    games: int = 100,
    seed: int = 0,
    jobs: int | None = None,
    *,
    max_turns: int = 20_000,
    max_seconds: float = 10,
    progress: bool = True,
    **options: Any,
) -> Result:
    """Let bots play each other, all in every game, with the seats rotated and a new deal for each game.

    Args:
        game: ``"kreuz"``, ``"kairo"`` or ``"ale"``.
        entrants: Bots such as ``"bot:greedy"``, or functions.
        games: How many to play.
        seed: The same seed gives the same result, for any number of ``jobs``.
        jobs: How many processes share the work; -1 for one on each core. By default joblib decides.
        max_turns: A game that takes longer is won by nobody.
        max_seconds: A function that needs longer for a decision forfeits the game. So that they can be
            stopped, functions play as copies in another process; what they print still shows here. With
            ``math.inf`` and one job they play in this process.
        progress: Whether to show a progress bar.
        **options: As for ``Match``.

    Returns:
        The ``names``, ``wins``, ``win_rates`` and 95% ``intervals`` in the entrants' order, the number of
        ``games`` and of ``unfinished`` ones, and a message for each of the ``forfeits``. ``faults()`` has
        one for each faulty entrant. Games played to their end give ``wins_by_seat`` and ``lengths`` in turns.
        ``rows()`` is the table of all games, ``shares(column)`` the win rates by one of its columns, and
        ``match(n)`` any one game.

    Raises:
        KqError: An argument cannot be used. A bot that fails only forfeits its game.

    >>> result = kq.tournament("kairo", ["bot:greedy", "bot:random"], games=10, progress=False)
    >>> result.wins[0] > result.wins[1]
    True
    """
    model = Match(game, sequence(entrants, "players"), match.checked_seed(seed), **options)
    return tournaments.tournament(model, games, jobs, max_turns, max_seconds, progress)


def room(ip: str = "127.0.0.1", port: int = 0, lang: str = "en", public_url: str | None = None) -> "Room":
    """Open a room that a class joins from its tablets. As a cell's last line it shows the teacher's screen.

    It goes on while cells run, and keeps the lesson in the folder ``rooms``. A room that is still open there
    is returned again, and one that was broken off in the last three hours is resumed.
    On a JupyterHub it takes an address that the administrator has set up, or says what is missing.

    Args:
        ip: This computer's address in the class's network, or ``"0.0.0.0"`` for all its addresses. By default
            nobody else can connect until you press *Let the class in*.
        port: By default any that is free.
        lang: ``"en"`` or ``"de"``, for all screens.
        public_url: The address under which a reverse proxy on this computer passes requests on to ``port``,
            with their path unchanged. The pupils' link then begins with it.

    Returns:
        The room, with its ``link``, ``ask``, ``answers``, ``report`` and ``close``.

    Raises:
        KqError: An argument cannot be used, the port is taken, or the folder cannot be written.

    >>> room = kq.room()
    >>> room.ask("Can a six go less far than a three?", ["Yes", "No"])
    >>> room.answers()
    []
    >>> room.close()
    """
    from .hosts.addresses import DIRECT, PublicAddress
    from .hosts.room import Room

    if not instance(ip, str, "ip").strip():  # which Tornado would take for every address
        raise BadArgument(Text("room.bad.no_address"))
    port, public = whole_number(port, "port", 0, 65_535), DIRECT
    if public_url is not None:
        public = PublicAddress.parse(instance(public_url, str, "public_url"))
        if not (port and public.origin):
            raise BadArgument(Text("room.bad.public_url"))
    return Room.of(Path.cwd(), ip.strip(), port, language(lang), public)


def report(lesson: str | os.PathLike[str], lang: str = "en") -> "Report":
    """The report on a lesson that was held in a room. As a cell's last line it shows itself.

    Args:
        lesson: A class's name, for its latest lesson, or the name of a file in ``rooms``, or a file's path.
        lang: ``"en"`` or ``"de"``.

    Returns:
        The report. ``rows()`` gives a dict for each answer, and ``spreadsheet()`` an ``.xlsx`` file's bytes.

    Raises:
        KqError: There is no such lesson, or its file is damaged.

    >>> kq.report("8b")
    Traceback (most recent call last):
    kq_notebooks.core.errors.BadArgument: There is no lesson “8b” in ...
    """
    from .classroom.room.reports import find_file, report_on
    from .classroom.room.store import Store

    path = find_file(Path.cwd() / "rooms", file_path(lesson, "lesson"))
    return report_on(Store.snapshot(path), language(lang))


def lesson(name: str | os.PathLike[str], lang: str = "en") -> "ScreenWidget":
    """A lesson without its code, step by step, with its benches and with questions that take answers.

    Args:
        name: One of ours, such as ``"braking"``, or a notebook or Markdown file of your own.
        lang: ``"en"`` or ``"de"``.

    Returns:
        A widget, to be shown as a cell's last line.

    Raises:
        KqError: There is no such lesson, or it has a mistake. The message names the line.

    >>> kq.lesson("braking")
    <Lesson: Braking>
    """
    from .classroom.lessons.library import find_lesson
    from .classroom.lessons.reader import LessonReader

    return _widget(LessonReader(find_lesson(name, language(lang), Path.cwd())))


def edit_lesson(name: str | os.PathLike[str] | None = None, lang: str = "en") -> "ScreenWidget":
    """The lesson editor, which saves as you type.

    Args:
        name: A Markdown file is edited. Of one of our lessons or a notebook, each call makes a copy in the
            folder ``lessons``. Without a name, a new lesson is begun there.
        lang: ``"en"`` or ``"de"``.

    Returns:
        A widget. Its ``path`` is the lesson's file.

    Raises:
        KqError: There is no such lesson, or the folder cannot be written.

    >>> kq.edit_lesson("braking").path.name
    'braking.md'
    """
    from .classroom.lessons.editor import LessonEditor
    from .classroom.lessons.library import find_lesson

    found = None if name is None else find_lesson(name, language(lang), Path.cwd(), checked=False)
    return _widget(LessonEditor(found, Path.cwd(), lang))


def homework(lesson: str | os.PathLike[str] | None = None, lang: str = "en") -> "ScreenWidget":
    """The screen that makes a lesson's page or SCORM package, and marks the hand-in files dropped on it.

    Args:
        lesson: The lesson that is chosen at first: a name such as ``"braking"``, or a file.
        lang: ``"en"`` or ``"de"``.

    Returns:
        A widget, to be shown as a cell's last line. What it shows is not saved with the notebook.

    Raises:
        KqError: There is no such lesson, or it has a mistake.

    >>> kq.homework("braking")
    <Homework>
    """
    return _widget(homework_screen(lang, lesson))


def homework_screen(lang: str, lesson: str | os.PathLike[str] | None = None) -> "Screen":
    """``homework`` without its widget."""
    from .classroom.homework_screen import HomeworkScreen
    from .hosts.page import recorded

    return HomeworkScreen(lang, lesson, recorder=recorded)


def collect(folder: str | os.PathLike[str], lang: str = "en") -> "Report":
    """Mark the files that pupils have handed in from an exported page.

    Args:
        folder: A folder, which is searched with its subfolders, or a zip file.
        lang: ``"en"`` or ``"de"``, for the report.

    Returns:
        The report, which shows itself as a cell's last line, and has ``rows()`` and ``spreadsheet()``.
        Its ``notes`` name every file that is not counted, or is in doubt.

    Raises:
        KqError: The folder is missing, or holds over a thousand files.

    >>> import os
    >>> os.mkdir("handed-in")
    >>> print(*kq.collect("handed-in").notes)
    There is no hand-in that can be marked.
    """
    from .classroom.homework.collecting import Collection

    collection = Collection()
    collection.add_folder(file_path(folder, "folder"))
    return collection.report(language(lang), Path.cwd())


def play(
    game: str | Match | None = None,
    players: Players | None = None,
    seed: int | None = None,
    lang: str = "en",
    *,
    hints: bool = True,
    guide: bool = False,
    **options: Any,
) -> "ScreenWidget":
    """The table, to be shown as a cell's last line. It saves its game in ``saved_games`` as you play.

    Without ``players`` or options it opens on the set-up form.

    Args:
        game: ``"kreuz"``, ``"kairo"`` or ``"ale"``, or a match to go on with. Any number of tables can
            show one match, and all follow what code does to it.
        players: As for ``Match``.
        seed: As for ``Match``.
        lang: ``"en"`` or ``"de"``.
        hints: False switches off the coach's hints, chances and review. The saved game remembers that.
        guide: True begins the game's guided first round, for somebody who has never seen it.
        **options: As for ``Match``.

    Returns:
        A widget. Its ``match`` is the game behind it, and None until one has been started.

    Raises:
        KqError: An argument cannot be used. Later faults are shown on the table.

    >>> table = kq.play("kairo", ["Anna", "bot:greedy"], seed=1)
    >>> table.match.names
    ('Anna', 'Greedy bot')
    """
    return _widget(table(game, players, seed, lang, hints=hints, guide=guide, **options))


def table(
    game: str | Match | None = None,
    players: Players | None = None,
    seed: int | None = None,
    lang: str = "en",
    *,
    hints: bool = True,
    guide: bool = False,
    **options: Any,
) -> "Table":
    """``play`` without its widget."""
    from .screens.table import Table

    screen, usual = Table(GamePlugin.library, lang, instance(hints, bool, "hints")), next(iter(GAMES))
    if instance(guide, bool, "guide"):
        if players is not None or seed is not None or options:
            raise BadArgument(Text("ui.guide.is_set"))
        screen.guide(find_game(game or usual).name)
    elif isinstance(game, Match):
        if players is not None or seed is not None or options:
            raise BadArgument(Text("ui.match_is_set"))
        screen.open(game)
    elif players is None and not options:
        screen.ask(find_game(game or usual).name, seed if seed is None else match.checked_seed(seed))
    else:
        options["position"] = position = as_position(options.get("position"))
        rules = find_game(game or (position and position.game) or usual)
        if players is None and not position:
            players = Text("core.player", n=1).say(screen.lang), "bot:greedy"
        seated: Any = players and [
            seat_player(rules, each, screen.lang) for each in sequence(players, "players")
        ]
        screen.open(Match(rules.name, seated, seed, **options), offer_saved=not position)
    return screen
