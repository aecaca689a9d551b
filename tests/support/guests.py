"""A server on loopback, and guests who speak to it as a browser does."""

import asyncio
import base64
import re
import subprocess
import sys
from contextlib import asynccontextmanager, contextmanager
from tempfile import TemporaryFile

import aiohttp
import psutil
import pyte
from msgspec import Struct

from tests.support.terminal import COMMAND, DEADLINE


class WebServer(Struct):
    process: subprocess.Popen
    link: str

    @property
    def processes(self):
        """One for each guest, and one that starts them or tidies up after them."""
        return psutil.Process(self.process.pid).children(recursive=True)


@contextmanager
def serving_web(*arguments, cwd=None, command=COMMAND):
    line = [*command, "serve", "--web", "--port", "0", *map(str, arguments)]
    with (
        TemporaryFile() as log,  # a pipe would fill, and stop the server, on a long traceback
        subprocess.Popen(line, stdout=subprocess.PIPE, stderr=log, text=True, cwd=cwd) as process,
    ):
        try:
            yield WebServer(process, re.findall(r"http://\S+$", process.stdout.readline())[0])
        finally:
            process.terminate()
            process.communicate(timeout=DEADLINE)
            log.seek(0)
            errors = log.read().decode(errors="replace")
            sys.stderr.write(errors)
    assert [line for line in errors.splitlines() if not line.startswith("Compiling")] == []


def ssh_command(port, *options):
    """For a server on loopback, with none of this user's own settings or keys."""
    neutral = ("StrictHostKeyChecking=no", "UserKnownHostsFile=/dev/null", "LogLevel=INFO", "IdentityAgent=none")
    return ["ssh", "-F", "/dev/null", *(f"-o{option}" for option in neutral), "-p", port, *options, "127.0.0.1"]


async def until(condition):
    async with asyncio.timeout(DEADLINE):
        while not condition():
            await asyncio.sleep(0.02)


class Tab:
    def __init__(self, session, websocket, size):
        self.session, self.websocket = session, websocket
        self.screen, self.downloads, self.farewell = pyte.Screen(*size), [], None

    @property
    def text(self):
        return "\n".join(self.screen.display)

    async def listen(self):
        stream = pyte.ByteStream(self.screen)
        while (message := await self.websocket.receive()).type in (aiohttp.WSMsgType.BINARY, aiohttp.WSMsgType.TEXT):
            if message.type == aiohttp.WSMsgType.TEXT:
                await self._hear(*message.json())
                continue
            stream.feed(message.data)
            if requests := message.data.count(b"\x1b[5n"):
                await self.type("\x1b[0n" * requests)
        self.farewell = message.extra

    async def _hear(self, name, content=None):
        if name == "download":
            self.downloads.append(content)
        elif name == "ping":
            await self.websocket.send_json(["pong"])

    async def open_file(self, name, text):
        await self.websocket.send_json(["open", name, base64.b64encode(text.encode()).decode()])

    async def type(self, keys):
        await self.websocket.send_json(["stdin", keys])

    async def sees(self, text):
        try:
            await until(lambda: text in self.text or self.farewell is not None)
        finally:
            assert text in self.text, f"{self.farewell}\n{self.text}"

    async def closes(self):
        await until(lambda: self.farewell is not None)
        return self.farewell


@asynccontextmanager
async def opened(link, size=(100, 30), ticket="", **options):
    address = f"{link}ws?width={size[0]}&height={size[1]}&ticket={ticket}"
    async with aiohttp.ClientSession() as session, session.ws_connect(address, **options) as websocket:
        tab = Tab(session, websocket, size)
        listening = asyncio.create_task(tab.listen())
        try:
            yield tab
        finally:
            listening.cancel()
