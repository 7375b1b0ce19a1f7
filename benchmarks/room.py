"""A room under load, on loopback. The room runs in one process, and the pupils' devices in this one.

Run from the checkout as ``python -m benchmarks.room``, or with ``tables``, ``vote`` or ``kill`` after it.
"""

import asyncio
import html
import json
import random
import re
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager, suppress

import psutil
from tornado.httpclient import HTTPClientError
from tornado.websocket import WebSocketClosedError

from tests.room.devices import Device, fetch

TEACHER = """
import json, sys
import kq_notebooks as kq
room = kq.room()
print(room.link, flush=True)
for line in sys.stdin:
    kind, settings = json.loads(line)
    if kind == "command":
        room._session.activity.command(settings["key"])
        room._session.changed_for_all()
    elif kind:
        room._session.start(room._session.prepare(kind, settings))
    print(json.dumps(room.answers()), flush=True)
"""
SECONDS_AT_TABLES = 40


class Room:
    def __init__(self, folder, script=TEACHER):
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8"}
        self.process = subprocess.Popen([sys.executable, "-c", script], cwd=folder, **pipes)
        self.link = self.process.stdout.readline().strip()

    def start(self, kind, **settings):
        """Gives the answers so far."""
        print(json.dumps([kind, settings]), file=self.process.stdin, flush=True)
        return json.loads(self.process.stdout.readline())

    def command(self, key):
        """As the teacher's button with this key."""
        self.start("command", key=key)

    def kill(self):
        self.process.kill()
        self.process.wait()


@contextmanager
def new_room(script=TEACHER):
    with tempfile.TemporaryDirectory() as folder:
        rooms = [Room(folder, script)]
        try:
            yield rooms, folder
        finally:
            rooms[-1].kill()


async def joined(room, pupils):
    return [await Device(room.link).join(f"Pupil {number}") for number in range(pupils)]


class Player:
    """Every two seconds it plays if it is due, and otherwise asks about something in the picture."""

    def __init__(self, device, rng):
        self.device, self.rng, self.news = device, rng, asyncio.Event()
        self.table = [self]

    async def listen(self):
        while await self.device.read():
            self.news.set()

    async def sees(self, has_changed):
        while not has_changed():
            self.news.clear()
            await self.news.wait()

    async def play(self, moves, questions):
        await asyncio.sleep(2 * self.rng.random())
        for _ in range(SECONDS_AT_TABLES // 2):
            began, device = time.monotonic(), self.device
            keys = re.findall(r'data-key="(do:[^"]*|step)"', device.html)
            with suppress(TimeoutError):
                async with asyncio.timeout(2):
                    await (self._move(html.unescape(self.rng.choice(keys))) if keys else self._ask())
            (moves if keys else questions).append(time.monotonic() - began)
            await asyncio.sleep(2 - (time.monotonic() - began))

    async def _move(self, key):
        """Until all at the table have a new frame. A sealed decision is news only to its own seat."""
        is_sealed = key.startswith(("do:bid", "do:arrange"))
        before = {each: each.device.parts for each in ([self] if is_sealed else self.table)}
        await self.device.send("click", f"{key}{self.rng.randrange(3)}" if key == "do:bid " else key)
        for each, parts in before.items():
            await each.sees(lambda each=each, parts=parts: each.device.parts["stamp"] != parts["stamp"])

    async def _ask(self):
        heard = len(self.device.heard)
        await self.device.send("point", self.rng.choice(self.device.parts["spots"] or [[""]])[0])
        await self.sees(lambda: len(self.device.heard) > heard)


def percentile_95(seconds):
    return f"{1000 * statistics.quantiles(seconds, n=20)[-1]:.0f} ms of {len(seconds)}"


async def tables():
    for game in "kreuz", "kairo", "ale":
        with new_room() as ([room], _):
            players = [Player(each, random.Random(n)) for n, each in enumerate(await joined(room, 32))]
            room.start("tables", game=game, size=4, bot="greedy", brief=False)
            for player in players:
                while "spots" not in player.device.parts:
                    await player.device.read()
            for player in players:
                names = re.findall(r"Pupil (\d+)", player.device.parts["panel:side"])
                player.table = [players[int(number)] for number in set(names)]
            listeners, moves, questions = [asyncio.create_task(each.listen()) for each in players], [], []
            await asyncio.gather(*(player.play(moves, questions) for player in players))
            megabytes = psutil.Process(room.process.pid).memory_info().rss / 1e6
            print(
                f"{game}, 32 pupils at 8 tables, {megabytes:.0f} MB. 95th percentiles: a move on all screens"
            )
            print(f"  of its table {percentile_95(moves)}, an explanation {percentile_95(questions)}")
        await asyncio.gather(*listeners)


async def vote():
    with new_room() as ([room], _):
        pages = [await fetch(link) for link in (room.link, room.link.rpartition("/")[0] + "/client.css")]
        print(f"The join page, uncompressed: {sum(len(page.body) for page in pages) / 1000:.0f} kB")
        devices, rng = await joined(room, 300), random.Random(1)
        room.start("vote", question="Six or three?", choices="Six\nThree")
        await asyncio.gather(*(device.wait_for("Six or three?") for device in devices))

        async def answer(device):
            await asyncio.sleep(2 * rng.random())
            await device.send("click", "vote:0")
            await device.wait_for("Counted")

        began = time.monotonic()
        await asyncio.gather(*map(answer, devices))
        seconds = time.monotonic() - began
        print(f"300 answer within 2 s: all acknowledged after {seconds:.2f} s, {len(room.start(''))} stored")


async def kill():
    """Each roll is sent twice. The squares that a device has been shown count as acknowledged."""
    rng, shown, cuts = random.Random(1), {}, []

    async def roll(device, name):
        while True:
            try:
                await asyncio.wait_for(device.connect(), 5)
                while (due := re.search(r'"(roll:\d+)"', device.html)) and rng.random() > 0.2:
                    await device.send("click", due[1]), await device.send("click", due[1])
                    if rng.random() < 0.1:
                        break
                    await device.wait_for(f'data-turn="{due[1][5:]}"')
                    shown[name, int(due[1][5:])] = int(re.search(r"= (\d+)</b>", device.html)[1])
                    await asyncio.sleep(0.2)
                if not due:
                    return
                cuts.append(device.socket.protocol.stream.close())
            except (OSError, AssertionError, AttributeError, HTTPClientError, WebSocketClosedError):
                await asyncio.sleep(0.5)

    with new_room() as (rooms, folder):
        devices = await joined(rooms[0], 32)
        rooms[0].start("dice", turns=30, colour="red")
        rolling = asyncio.gather(*(roll(device, f"Pupil {n}") for n, device in enumerate(devices)))
        for share in 0.3, 0.6:
            while len(shown) < share * 32 * 30:
                await asyncio.sleep(0.003)
            rooms[-1].kill()
            rooms.append(await asyncio.to_thread(Room, folder))
            stored = {(each["name"], each["round"]): each["answer"] for each in rooms[-1].start("")}
            print(f"Killed: of {len(shown)} acknowledged, {len(shown.items() - stored.items())} are lost")
        await rolling
        answers = rooms[-1].start("")
        stored = {(each["name"], each["round"]): each["answer"] for each in answers}
        lost, doubled = len(shown.items() - stored.items()), len(answers) - len(stored)
        print(f"{len(cuts)} cuts: {len(answers)} of {32 * 30} rolls stored, {lost} lost, {doubled} doubled")


if __name__ == "__main__":
    for name in sys.argv[1:] or ["tables", "vote", "kill"]:
        asyncio.run({"tables": tables, "vote": vote, "kill": kill}[name]())
