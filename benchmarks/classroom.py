"""A class of 100 on `serve`, over loopback, each guest pressing a key about every five seconds.

Each press opens another view, and every second one also raises N, which restarts the simulation. It is answered when
the picture arrives that repaints the row of tabs. The guests' clients run in this process, on the server's cores.

Then the same class follows a lecturer through a whole lesson, until each new step, chart or answer is on its screens.
"""

import asyncio
import random
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine, Iterator
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from pathlib import Path
from typing import TypeVar

import aiohttp
import asyncssh
import numpy as np
import psutil
from msgspec import Struct, field

from benchmarks.timing import Rows
from tests.support.terminal import Terminal, playground
from tui_erm.ui import lessons

GUESTS, KEYS_EACH, SECONDS_BETWEEN_KEYS = 100, 10, 5
COLUMNS, ROWS = 100, 30
RIGHT = "\x1b[C"
KEYS = ("2", RIGHT + "4", "3", RIGHT + "1")
TOP_ROW = re.compile(rb"\x1b\[1;\d+H(\x1b\[[\d;]*m)?[^\x1b]")  # a move to it, and then some text
TRAINING = ("moons", "--class", "network", "--view", "train")
TRAINING_KEYS = ("2", RIGHT + "6")
TOUR, TOUR_SECONDS = "12346s" * 12, 1.0
LESSON, SECONDS_BETWEEN_MOVES = "overfitting", 5
ASK, REPLY = b"\x1b[5n", "\x1b[0n"

T = TypeVar("T")
Send = Callable[[str], Awaitable[None]]
Connection = tuple[Send, AsyncIterator[bytes]]
Connect = Callable[[str], AbstractAsyncContextManager[Connection]]


@asynccontextmanager
async def _by_ssh(announcement: str) -> AsyncIterator[Connection]:
    port = int(re.findall(r"-p (\d+)", announcement)[0])
    async with asyncssh.connect("127.0.0.1", port, known_hosts=None, config=None, client_keys=None) as connection:
        session = await connection.create_process(term_type="xterm-256color", term_size=(COLUMNS, ROWS), encoding=None)

        async def send(keys: str) -> None:
            session.stdin.write(keys.encode())

        async def output() -> AsyncIterator[bytes]:
            while data := await session.stdout.read(65536):
                yield data

        yield send, output()


@asynccontextmanager
async def _by_web(announcement: str) -> AsyncIterator[Connection]:
    address = f"{announcement.split()[-1]}ws?width={COLUMNS}&height={ROWS}"
    async with aiohttp.ClientSession() as session, session.ws_connect(address) as websocket:
        await websocket.send_json(["layout", False])  # as the page does, so that captions come too
        pictures = (message.data async for message in websocket if isinstance(message.data, bytes))
        yield (lambda keys: websocket.send_json(["stdin", keys])), pictures


class Class(Struct):
    connect: Connect
    guests: int
    keys: tuple[str, ...]
    waits: list[float] = field(default_factory=list)  # seconds from each key to its answer
    memory: float = 0  # the most bytes that any guest had to themselves

    async def meet(self, announcement: str, server: psutil.Process) -> None:
        everyone = asyncio.Barrier(self.guests + 1)
        async with asyncio.TaskGroup() as guests:
            for number in range(self.guests):
                guests.create_task(self._attend(announcement, everyone, random.Random(number)))
            await everyone.wait()  # all are in
            await everyone.wait()  # all have pressed their keys
            (warmed,) = server.children()
            self.memory = max(guest.memory_full_info().uss for guest in warmed.children())
            await everyone.wait()

    async def _attend(self, announcement: str, everyone: asyncio.Barrier, rng: random.Random) -> None:
        async with self.connect(announcement) as (send, output):
            answered = asyncio.Event()

            async def listen() -> None:
                async for data in output:
                    if TOP_ROW.search(data):
                        answered.set()
                    if ASK in data:
                        await send(REPLY * data.count(ASK))

            listener = asyncio.create_task(listen())
            await asyncio.wait_for(answered.wait(), 120)
            while answered.is_set():  # a start paints the whole screen several times
                answered.clear()
                await asyncio.sleep(SECONDS_BETWEEN_KEYS)
            await everyone.wait()
            start = time.perf_counter()
            for press in range(KEYS_EACH):
                answered.clear()
                await asyncio.sleep(start + (press + rng.random()) * SECONDS_BETWEEN_KEYS - time.perf_counter())
                assert not answered.is_set(), "the row of tabs changed unasked, so it cannot mark answers"
                pressed = time.perf_counter()
                await send(self.keys[press % len(self.keys)])
                await asyncio.wait_for(answered.wait(), 120)
                self.waits.append(time.perf_counter() - pressed)
            await everyone.wait()
            await everyone.wait()
            listener.cancel()


def _served(visit: Callable[[str, psutil.Process], Coroutine[None, None, T]], *arguments: str) -> T:
    command = [sys.executable, "-m", "tui_erm", "serve", "--port", "0", *arguments]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout
            return asyncio.run(visit(server.stdout.readline(), psutil.Process(server.pid)))
        finally:
            server.terminate()


def _hold(name: str, held: Class, *arguments: str) -> Rows:
    _served(held.meet, *arguments)
    name = f"{held.guests} guests {name}"
    yield f"{name}: ms from key to answer, median", 1e3 * np.median(held.waits), ""
    yield f"{name}: ms from key to answer, 95th percentile", 1e3 * np.percentile(held.waits, 95), "<= 250"
    yield f"{name}: MB of its own, for the guest with most", held.memory / 1e6, "<= 70"


async def _peak_on_a_tour(announcement: str, server: psutil.Process) -> float:
    """The most bytes that one guest has to themselves at any moment, in each view of each scenario."""
    async with _by_web(announcement) as (send, output):

        async def listen() -> None:
            async for data in output:
                await send(REPLY * data.count(ASK))

        await anext(output)
        listener, peak = asyncio.create_task(listen()), 0
        await asyncio.sleep(SECONDS_BETWEEN_KEYS)
        (guest,) = server.children()[0].children()
        for key in TOUR:
            await send(key)
            end = time.perf_counter() + TOUR_SECONDS
            while time.perf_counter() < end:
                peak = max(peak, guest.memory_full_info().uss)
                await asyncio.sleep(0.005)
        listener.cancel()
        return peak


def _moves() -> Iterator[str]:
    """The words that each of the lecturer's presses of enter brings to a guest's screen, from the first step on."""
    for step in lessons.load(LESSON).steps:
        yield step.title
        if step.ask:
            yield from ("The class's guesses", "The answer")


class LedClass(Struct):
    connect: Connect
    lecturer: Terminal
    awaited: bytes = b""
    seen: dict[int, float] = field(default_factory=dict)  # when each guest got the awaited words

    async def follow(self) -> list[list[float]]:
        """For each move, the seconds until each guest had it."""
        first, *later = _moves()
        self.lecturer.wait_for("0 guests")
        way_in = re.findall(r"http://\S+|ssh -p \d+", self.lecturer.text)[0]
        async with asyncio.TaskGroup() as group:
            self.awaited = first.encode()
            tasks = [group.create_task(self._attend(way_in, number)) for number in range(GUESTS)]
            asyncio.get_running_loop().add_reader(self.lecturer.master, self.lecturer.read, 0)
            await self._everyone_has_it()
            waits = [await self._move(words) for words in later]
            for task in tasks:
                task.cancel()
        return waits

    async def _move(self, words: str) -> list[float]:
        await asyncio.sleep(SECONDS_BETWEEN_MOVES)
        self.awaited, self.seen = words.encode(), {}
        pressed = time.perf_counter()
        self.lecturer.send("\r")
        await self._everyone_has_it()
        return [when - pressed for when in self.seen.values()]

    async def _everyone_has_it(self) -> None:
        async with asyncio.timeout(120):
            while len(self.seen) < GUESTS:
                await asyncio.sleep(0.1)

    async def _attend(self, way_in: str, number: int) -> None:
        async with self.connect(way_in) as (send, output):
            last = b""
            async for data in output:
                if self.awaited in last[-len(self.awaited) + 1 :] + data and number not in self.seen:
                    self.seen[number] = time.perf_counter()
                    if b"Type your guess" in data:
                        await asyncio.sleep(2 + number / GUESTS)
                        await send(f"{number}\r")
                if ASK in data:
                    await send(REPLY * data.count(ASK))
                last = data


def _lead(name: str, connect: Connect, *arguments: str) -> Rows:
    with playground("serve", "--port", "0", "--lesson", LESSON, "--lead", *arguments) as lecturer:
        waits = asyncio.run(LedClass(connect, lecturer).follow())
    name = f"{GUESTS} guests led {name}: ms until 95% have a step or a reveal"
    yield f"{name}, median", 1e3 * np.median(np.percentile(waits, 95, axis=1)), ""
    yield f"{name}, slowest", 1e3 * np.percentile(waits, 95, axis=1).max(), "<= 1000"


def measure() -> Rows:
    yield from _lead("in browsers", _by_web, "--web")
    yield from _hold("in browsers", Class(_by_web, GUESTS, KEYS), "--web")
    with tempfile.TemporaryDirectory() as folder:
        yield from _hold("over SSH", Class(_by_ssh, GUESTS, KEYS), "--host-key", str(Path(folder) / "key"))
        yield from _lead("over SSH", _by_ssh, "--host-key", str(Path(folder) / "key"))
    yield from _hold("training networks", Class(_by_web, GUESTS, TRAINING_KEYS), "--web", *TRAINING)
    yield "one guest in every scenario and view: peak MB of its own", _served(_peak_on_a_tour, "--web") / 1e6, "<= 70"
