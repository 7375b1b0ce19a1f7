"""Work has an owner, workers are few and take turns, and a lock belongs to one match."""

import copy
import pickle
import threading

import pytest

import kq_notebooks as kq
from kq_notebooks.core.caching import cached_property
from kq_notebooks.core.jobs import PLAY, STUDY, Job, Jobs, Owner, WorkerPool
from kq_notebooks.core.locks import Lock, when_unlocked
from kq_notebooks.core.progress import checkpoint
from kq_notebooks.core.text import Text
from kq_notebooks.games import GAMES
from kq_notebooks.screens.frame import NOTICE, Frame, group
from kq_notebooks.screens.screen import Screen
from kq_notebooks.screens.table import _warming_up

from ..driving import Driver
from ..helpers import race
from ..room.school import until

pytestmark = pytest.mark.quick


class Work:
    """It loops until it is let go or cancelled."""

    def __init__(self, name="done"):
        self.name, self.starts, self.is_running, self.may_end = name, 0, False, threading.Event()

    def __call__(self):
        self.starts, self.is_running = self.starts + 1, True
        try:
            while not self.may_end.wait(0.002):
                checkpoint()
        finally:
            self.is_running = False
        return self.name


class Asker(Screen):
    """Its frame wants the result of ``wanted``."""

    def __init__(self):
        super().__init__("en")
        self.wanted, self.result, self._results = None, None, Jobs()

    def draw(self):
        self.result = self.wanted and self._results.result(self.wanted, self.wanted)
        return Frame(group("", NOTICE), working=bool(self.wanted and not self.result))

    def summary(self):
        return Text("ui.history")


def job_of(owner, work):
    with owner.active():
        return Job(work)


def test_no_more_jobs_run_than_there_are_workers():
    pool, works = WorkerPool(3), [Work() for _ in range(20)]
    jobs = [job_of(Owner(pool), work) for work in works]
    for done, work in enumerate(works):
        until(lambda done=done: all(each.is_running for each in works[done : done + 3]))
        assert not any(each.starts for each in works[done + 3 :])
        work.may_end.set()
    assert all(job.is_done(30) for job in jobs)


def test_owners_are_served_in_turn_and_a_cancelled_job_never_starts():
    pool, first, order = WorkerPool(1), Work(), []
    greedy, modest, gone = Owner(pool), Owner(pool), Owner(pool)
    job_of(Owner(pool), first)
    asked = [(greedy, "a"), (greedy, "b"), (greedy, "c"), (gone, "never"), (modest, "x"), (modest, "y")]
    for owner, name in asked:
        job_of(owner, lambda name=name: order.append(name))
    gone.cancel()
    first.may_end.set()
    until(lambda: len(order) == 5)
    assert order == ["a", "x", "b", "y", "c"]


def test_one_owner_never_gets_all_workers():
    owner = Owner(pool := WorkerPool(3))
    for _ in range(5):
        job_of(owner, Work())
    assert job_of(Owner(pool), lambda: 1).is_done(30)
    owner.cancel()


def test_newer_work_cancels_older_and_so_does_closing():
    driver, old, new, got = Driver(screen := Asker()), Work(), Work(), []
    for work in old, new:
        screen.later(work, got.append)
        screen.changed()
        until(lambda work=work: work.is_running)
    until(lambda: not old.is_running)
    screen.close()
    until(lambda: not new.is_running)
    assert not got and not driver.has_error


def test_a_job_that_the_frame_has_stopped_asking_for_ends_and_can_start_again():
    driver, old, new = Driver(screen := Asker()), Work("old"), Work("new")
    for screen.wanted in old, new:
        screen.changed()
        until(lambda: screen.wanted.is_running)
    until(lambda: not old.is_running)
    old.may_end.set()
    screen.wanted = old
    screen.changed()
    driver.wait()
    assert (screen.result, old.starts) == ("old", 2)


def test_endless_bots_and_long_studies_leave_other_tables_playing():
    endless, studies = Work("pass"), Owner(STUDY)
    for _ in range(6):
        job_of(studies, Work())
        match = race(players=[lambda state, rng: endless.may_end.wait(60) and "pass", "Bob"])
        match.play("roll 1 pink")
        Driver(kq.api.table(match)).send("tick")
    try:
        match = race(players=["bot:greedy", "Bob"])
        Driver(kq.api.table(match)).let_run()
        assert match.state.seat == 1 and job_of(Owner(PLAY), lambda: 1).is_done(30)
    finally:
        endless.may_end.set()
        studies.cancel()


def in_thread(act):
    thread = threading.Thread(target=act, daemon=True)
    thread.start()
    return thread


def test_a_locked_match_holds_up_its_own_table_alone():
    held, free = race(), race()
    tables = [Driver(kq.api.table(match)) for match in (held, free)]
    with held.lock:
        waiting, other = (in_thread(lambda table=table: table.click("step")) for table in tables)
        other.join(30)
        assert free.state.to_move == 0 and held.state.chance and waiting.is_alive()
    waiting.join(30)
    assert held.state.to_move == 0


def test_two_tables_and_a_cell_share_a_match_without_deadlock():
    match = kq.Match("kairo", ["Ann", "Ben"], seed=1)
    tables = [Driver(kq.api.table(match)) for _ in range(2)]

    def bid(table):
        for _ in range(15):
            table.send("click", "do:bid 0")
            table.send("set", "undo")

    def comment():
        for number in range(30):
            match.comment = str(number)

    threads = [in_thread(comment), *(in_thread(lambda table=table: bid(table)) for table in tables)]
    for thread in threads:
        thread.join(60)
    assert not any(thread.is_alive() for thread in threads)
    assert tables[0].words("log") == tables[1].words("log")


def test_deferred_calls_wait_for_the_last_lock():
    heard = []
    with Lock():
        with Lock():
            when_unlocked(lambda: heard.append(1))
        assert not heard
    assert heard == [1]


@pytest.mark.parametrize("copied", [copy.deepcopy, lambda match: pickle.loads(pickle.dumps(match))])
def test_a_copied_match_has_its_own_lock(copied):
    match = kq.Match("kairo", ["Ann", "Ben"], seed=1)
    assert copied(match).lock is not match.lock and copied(match).state == match.state


def test_the_form_prepares_the_coach_once_and_the_game_does_not_wait_for_it(monkeypatch):
    monkeypatch.setattr("kq_notebooks.screens.table._warming_up", _warming_up)
    monkeypatch.setattr(GAMES["kairo"], "warm_up", work := Work())
    tables = [Driver(kq.api.table("kairo")) for _ in range(2)]
    until(lambda: work.is_running)
    tables[0].press("start")
    tables[1].screen.close()
    assert tables[0].screen.match and work.is_running and work.starts == 1
    work.may_end.set()
    _warming_up.cache_clear()


def test_a_slow_cached_property_holds_up_no_other_instance():
    class Solved:
        def __init__(self, work):
            self.work = work

        @cached_property
        def result(self):
            return self.work()

    slow = Solved(work := Work())
    job = Job(lambda: slow.result)
    until(lambda: work.is_running)
    assert Job(lambda: Solved(int).result).is_done(30) and work.is_running
    job.cancel()
