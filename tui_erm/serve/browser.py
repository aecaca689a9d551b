"""One tab's connection: what its page says, and what it is told. Pictures go as bytes, and all else as JSON lists."""

import asyncio
import re
import secrets
from collections.abc import AsyncIterator, Mapping
from contextlib import suppress
from typing import Annotated

import msgspec
from aiohttp import WSMsgType, web

from tui_erm.serve import messages
from tui_erm.serve.messages import ForPage, Input, Window

ENVIRONMENT = {"TERM": "xterm-256color", "COLORTERM": "truecolor"}
DOWNLOADS_KEPT = 4
ANSWER_SECONDS = 1.5  # for a page to say that it is still there

Cells = Annotated[int, msgspec.Meta(ge=0, le=10**5)]


class _Size(msgspec.Struct):
    width: Cells = 80
    height: Cells = 24


def _window(size: object) -> Window:
    checked = msgspec.convert(size, _Size, strict=False)
    return Window(checked.width, checked.height)


class BrowserTerminal:
    def __init__(self, websocket: web.WebSocketResponse, query: Mapping[str, str]) -> None:
        self._websocket = websocket
        try:
            self.arrival = messages.Arrival(_window(dict(query)), ENVIRONMENT)
        except msgspec.ValidationError:
            self.arrival = messages.Arrival(Window(80, 24), ENVIRONMENT)
        offered = query.get("ticket", "")
        self.ticket = offered if re.fullmatch(r"[0-9a-f]{32}", offered) else secrets.token_hex(16)
        self.downloads: dict[str, messages.Download] = {}
        self._answered, self._gone = asyncio.Event(), False

    async def keeps_seat(self) -> bool:
        """A duplicated tab copies the ticket, and only an answer tells its original from a dead connection."""
        if self._gone:
            return False
        self._answered.clear()
        try:
            async with asyncio.timeout(ANSWER_SECONDS):
                await self._say("ping")
                await self._answered.wait()
        except TimeoutError:
            return False
        return not self._gone

    async def events(self) -> AsyncIterator[Input]:
        try:
            async for message in self._websocket:
                with suppress(msgspec.DecodeError):  # anything else is not from our page
                    if message.type == WSMsgType.TEXT and (event := await self._hear(message.data)):
                        yield event
        finally:
            self._gone = True
            self._answered.set()

    async def _hear(self, message: str) -> Input | None:
        match msgspec.json.decode(message):
            case ["stdin", str(text)]:
                return messages.Keys(text.encode())
            case ["resize", size]:
                return _window(size)
            case ["open", str(name), str(base64)]:
                return messages.Upload(name, msgspec.convert(base64, bytes)[: messages.LARGEST_UPLOAD + 1])
            case ["layout", bool(upright)]:
                return messages.Layout(upright)
            case ["guess", str(text)]:
                return messages.Guessed(text[:100])
            case ["ping"]:
                await self._say("pong")
            case ["pong"]:
                self._answered.set()
        return None

    async def show(self, data: bytes) -> None:
        with suppress(ConnectionError):
            await self._websocket.send_bytes(data)

    async def offer(self, message: ForPage) -> None:
        match message:
            case messages.Download():
                key = secrets.token_hex(16)
                self.downloads[key] = message
                if len(self.downloads) > DOWNLOADS_KEPT:
                    del self.downloads[next(iter(self.downloads))]
                await self._say("download", key)
            case messages.WantsFile():
                await self._say("choose_file")
            case messages.Caption():
                await self._say("caption", message)

    async def _say(self, *words: object) -> None:
        with suppress(ConnectionError):
            await self._websocket.send_str(msgspec.json.encode(words).decode())
