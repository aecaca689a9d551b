"""Thirty guests at once on `serve`, over loopback, each pressing a key about once a second."""

import asyncio
import random
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import asyncssh
import numpy as np
import psutil

from benchmarks.timing import Rows

GUESTS, KEYS_EACH = 30, 20
# Each key is timed until some text arrives that only its answer holds.
KEYS = (("2", b"mislead?"), ("4", b"cost?"), ("3", b"lose?"), ("1", b"trusted?"), ("t", b"learner"), ("t", b"failure"))


async def _guest(port: int, everyone: asyncio.Barrier, times: list[float], number: int) -> None:
    rng, received, arrived = random.Random(number), bytearray(), asyncio.Event()
    async with asyncssh.connect("127.0.0.1", port, known_hosts=None, config=None, client_keys=None) as connection:
        session = await connection.create_process(term_type="xterm-256color", term_size=(100, 30), encoding=None)

        async def listen() -> None:
            while data := await session.stdout.read(65536):
                received.extend(data)
                session.stdin.write(b"\x1b[0n" * data.count(b"\x1b[5n"))
                arrived.set()

        async def wait_for(text: bytes) -> None:
            while text not in received:
                arrived.clear()
                await asyncio.wait_for(arrived.wait(), 60)

        listener = asyncio.create_task(listen())
        await wait_for(b"quit")
        await everyone.wait()
        for press in range(KEYS_EACH):
            await asyncio.sleep(rng.uniform(0.5, 1.5))
            key, answer = KEYS[press % len(KEYS)]
            received.clear()
            start = time.perf_counter()
            session.stdin.write((("\x1b[C" if key == "1" else "") + key).encode())
            await wait_for(answer[:5])
            times.append(time.perf_counter() - start)
        await everyone.wait()
        await everyone.wait()
        listener.cancel()


async def _class(port: int, server: psutil.Process) -> tuple[list[float], float]:
    everyone, times = asyncio.Barrier(GUESTS + 1), list[float]()
    async with asyncio.TaskGroup() as guests:
        for number in range(GUESTS):
            guests.create_task(_guest(port, everyone, times, number))
        await everyone.wait()
        await everyone.wait()
        memory = sum(child.memory_full_info().uss for child in server.children()) / GUESTS
        await everyone.wait()
    return times, memory


def measure() -> Rows:
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, "-m", "tui_erm", "serve", "--port", "0", "--host-key", str(Path(folder) / "key")]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
            try:
                assert server.stdout
                port = int(re.findall(r"-p (\d+)", server.stdout.readline())[0])
                times, memory = asyncio.run(_class(port, psutil.Process(server.pid)))
            finally:
                server.terminate()
    yield f"{GUESTS} guests: ms from key to answer, 95th percentile", 1e3 * np.percentile(times, 95), "<= 250"
    yield f"{GUESTS} guests: MB of its own for each", memory / 1e6, ""
