"""What the server and a guest's process say to each other, over a socket of their own."""

import asyncio
import socket
import threading
from contextlib import suppress

import msgspec

from tui_erm.ui.state.together import Cue, Result

HEADER = 4  # bytes that give a message's length
LARGEST_UPLOAD = 100_000  # bytes


class Message(msgspec.Struct, frozen=True, tag=True):
    pass


# From the server


class Window(Message, frozen=True):
    columns: int
    rows: int


class Arrival(Message, frozen=True):
    """Always the first. `environment` describes the guest's terminal, as TERM and LANG do."""

    window: Window
    environment: dict[str, str]
    place: bytes | None = None  # where they were, if they have been here before
    seat: int = 0
    cue: Cue | None = None


class Keys(Message, frozen=True):
    data: bytes


class Upload(Message, frozen=True):
    name: str
    content: bytes


class Layout(Message, frozen=True):
    """From a page that wants captions. An upright one shows their words in place of the terminal's."""

    upright: bool


class Guessed(Message, frozen=True):
    text: str


class Cued(Message, frozen=True):
    cue: Cue


class Hurry(Message, frozen=True):
    """The class has painted its cue, so first results need not wait for a turn."""


class Turn(Message, frozen=True):
    pass


class Leave(Message, frozen=True):
    gone: bool  # whether the terminal is, so that no reply can come from it


# From the guest's process


class Started(Message, frozen=True):
    pid: int


class Output(Message, frozen=True):
    data: bytes


class Download(Message, frozen=True):
    name: str
    content: bytes


class WantsFile(Message, frozen=True):
    pass


class TextRun(msgspec.Struct, frozen=True):
    text: str
    colour: str
    bold: bool


class Button(msgspec.Struct, frozen=True):
    label: str
    keys: str  # what it types; with nothing to type, it is disabled
    text: str = ""  # after the label, where there is room
    name: str = ""  # for a screen reader
    pressed: bool | None = None


Paragraph = tuple[TextRun, ...]


class Caption(Message, frozen=True):
    light: bool
    title: str
    progress: str
    words: tuple[Paragraph, ...]
    choices: tuple[Button, ...]
    guess: str | None  # None where none is to be typed
    readout: tuple[Paragraph, ...]
    buttons: tuple[tuple[Button, ...], ...]


class Place(Message, frozen=True):
    data: bytes


class Answered(Message, frozen=True):
    index: int
    guesses: tuple[float | None, ...]  # one, or none


class Drew(Message, frozen=True):
    index: int
    result: Result


class Spent(Message, frozen=True):
    seconds: float  # of the processor, since it last said


class WantsTurn(Message, frozen=True):
    pass


class Ended(Message, frozen=True):
    status: int


Input = Keys | Window | Upload | Layout | Guessed  # from the guest
ForPage = Download | WantsFile | Caption  # what only a browser can take
_FromServer = Input | Arrival | Cued | Hurry | Turn | Leave
_FromGuest = ForPage | Started | Output | Place | Answered | Drew | Spent | WantsTurn | Ended
_DECODER = msgspec.msgpack.Decoder(_FromServer | _FromGuest)


def packed(message: Message) -> bytes:
    body = msgspec.msgpack.encode(message)
    return len(body).to_bytes(HEADER) + body


async def read(reader: asyncio.StreamReader) -> Message | None:
    """The server's end. None means that the process is gone."""
    try:
        length = int.from_bytes(await reader.readexactly(HEADER))
        message: Message = _DECODER.decode(await reader.readexactly(length))
    except (asyncio.IncompleteReadError, OSError):
        return None
    return message


class Channel:
    """The guest's end. Any thread may send. Both ways raise OSError once the server is gone."""

    def __init__(self, connection: socket.socket) -> None:
        self.connection = connection
        self._sending = threading.Lock()

    def send(self, message: Message) -> None:
        with self._sending:
            self.connection.sendall(packed(message))

    def tell(self, message: Message) -> None:
        """The same, where it does not matter if the server is gone."""
        with suppress(OSError):
            self.send(message)

    def receive(self) -> Message:
        length = int.from_bytes(self._exactly(HEADER))
        message: Message = _DECODER.decode(self._exactly(length))
        return message

    def _exactly(self, length: int) -> bytes:
        data = b""
        while len(data) < length:
            if not (more := self.connection.recv(length - len(data))):
                raise ConnectionError("the server is gone")
            data += more
        return data
