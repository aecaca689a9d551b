"""Each test shows a fault of Textual, textual-serve or asyncssh that we work around, and names the workaround.

When one fails after an upgrade, the library is mended: delete the test and the workaround.
"""

import asyncio
import io
import sys
from importlib.resources import files

import pytest
from aiohttp.test_utils import TestClient, TestServer
from rich.console import Console
from rich.segment import Segment
from rich.style import Style
from textual import events
from textual._compositor import ChopsUpdate
from textual._xterm_parser import XTermParser
from textual.app import App, ScreenStackError
from textual.drivers._writer_thread import WriterThread
from textual.strip import Strip
from textual.widgets import Input, OptionList
from textual_serve.server import Server

from tests.support.terminal import DEADLINE, Terminal

PLAIN_APP = """
from textual.app import App
from textual.widgets import Static
class Plain(App):
    def compose(self):
        yield Static("[red]ready[/][red u]steady[/]")
    def key_r(self):
        self.refresh()
        self.screen.refresh()
Plain().run()
"""


@pytest.fixture
def asyncssh():
    return pytest.importorskip("asyncssh", exc_type=ImportError)


def plain_app(**options):
    return Terminal([sys.executable, "-c", PLAIN_APP], **options)


def showing(widget):
    class Showing(App):
        def compose(self):
            yield widget

    return Showing()


def test_textual_retypes_an_unknown_sequence_as_keys():
    """ui/terminal/sieve.py"""
    messages = XTermParser().feed("\x1b]11;rgb:1212/3434/5555\x1b\\\x1b[A")
    assert "3" in [message.key for message in messages]


def test_textual_takes_mouse_cells_for_pixels_after_a_size_report():
    """ui/terminal/sieve.py, and MODES in driver.py"""
    *_, click = XTermParser().feed("\x1b[48;24;80;480;1600t\x1b[<0;41;21M")
    assert (click.x, click.y) != (40, 20)


def test_textual_dies_on_invalid_utf8():
    """ui/terminal/sieve.py"""
    with plain_app() as app:
        app.wait_for("ready")
        app.send(b"\xff")
        app.wait_for_exit()
        assert b"UnicodeDecodeError" in app.output


def test_textual_reads_on_for_ever_at_the_end_of_input():
    """`receive` in ui/terminal/unix.py"""
    spinning = "import os; read, os.read = os.read, lambda *given: read(*given) or os.write(1, b'<end>') * b''\n"
    with Terminal(["sh", "-c", 'exec "$0" -c "$1" </dev/null', sys.executable, spinning + PLAIN_APP]) as app:
        app.wait_until(lambda: app.output.count(b"<end>") > 1000)


def test_textual_resends_colours_and_whole_pictures():
    """ui/terminal/colours.py, and `write` in driver.py"""
    with plain_app() as app:
        app.wait_for("steady")
        assert b"ready\x1b[0m\x1b[4;38;2;255;0;0" in app.output
        pictures = app.output.count(b"steady")
        app.send("r")
        app.wait_until(lambda: app.output.count(b"steady") > pictures)


def test_textual_sends_true_colour_in_place_of_the_short_codes():
    """`get_line_filters` in ui/app/playground.py"""
    assert "ANSIToTruecolor" in [type(each).__name__ for each in App().get_line_filters()]


def test_textual_blocks_when_its_reader_is_slow():
    """ui/terminal/link.py. Its `write` waits for room in this queue."""
    assert WriterThread(io.StringIO())._queue.maxsize > 0


def test_textual_takes_an_empty_no_color_for_a_set_one(monkeypatch):
    """`_colours` in ui/app/launch.py"""
    monkeypatch.setenv("NO_COLOR", "")
    assert App().no_color


async def test_textual_lets_typed_letters_overtake_editing_keys():
    """`take` and `paste` in ui/app/dialogs.py"""
    field = Input()
    async with showing(field).run_test() as pilot:
        for key in ("4", "5", "left", "6"):
            pilot.app.post_message(events.Key(key, key if len(key) == 1 else None))
        async with asyncio.timeout(DEADLINE):
            while len(field.value) < 3:
                await pilot.pause()
    assert field.value == "456"


async def test_textual_crashes_on_a_click_on_a_removed_row():
    """`Options` in ui/app/dialogs.py"""
    options = OptionList("only")
    click = events.Click(options, 0, 0, 0, 0, 1, False, False, False, style=Style(meta={"option": 3}))
    with pytest.raises(IndexError):
        async with showing(options).run_test() as pilot:
            options.post_message(click)
            await pilot.pause()


async def test_textual_crashes_on_paging_a_list_with_no_rows():
    """`Menu.take` in ui/app/dialogs.py"""
    options = OptionList("one", "two")
    with pytest.raises(KeyError):
        async with showing(options).run_test(size=(20, 2)) as pilot:
            options.styles.height = 0
            await pilot.pause()
            options.action_page_down()


async def test_textual_crashes_on_a_list_with_no_width():
    """`min-width` in ui/app/dialogs.py"""
    with pytest.raises(ValueError, match="must not be zero"):
        async with showing(OptionList("one", "two")).run_test(size=(3, 2)) as pilot:
            await pilot.pause()


async def test_textuals_palette_crashes_on_a_double_enter():
    """ui/app/palette.py"""
    app = App()
    with pytest.raises(ScreenStackError):
        async with app.run_test() as pilot:
            await pilot.press("ctrl+p")
            async with asyncio.timeout(DEADLINE):
                while app.screen.query_one(OptionList).highlighted is None:
                    await pilot.pause()
            for _ in range(2):
                app.post_message(events.Key("enter", None))
            await pilot.pause()
            await pilot.pause()


async def test_textuals_palette_offers_to_write_a_file():
    """ENABLE_COMMAND_PALETTE in ui/app/playground.py"""
    app = App()
    async with app.run_test():
        assert "Screenshot" in [command.title for command in app.get_system_commands(app.screen)]


async def test_textual_serve_gives_a_session_to_any_sites_page_and_asks_google_for_a_font():
    """serve/web.py"""
    async with TestClient(TestServer(await Server("echo")._make_app(), host="127.0.0.1")) as client:
        assert "fonts.googleapis.com" in await (await client.get("/")).text()
        async with client.ws_connect("/ws", origin="http://elsewhere.test") as websocket:
            await websocket.send_json(["ping", "1"])
            assert await websocket.receive_json() == ["pong", "1"]


@pytest.mark.parametrize(
    "fixed",
    [
        "fontFamily:\"'Roboto Mono'",
        "window.onload=",
        "this.fitAddon=",
        "t.fit(),s||t.connect()",
        'this.socket.send(JSON.stringify(["stdin",e]))',
    ],
)
def test_textual_serves_terminal_has_no_options(fixed):
    """serve/page/terminal.js and page.css"""
    assert fixed in (files("textual_serve") / "static" / "js" / "textual.js").read_text("utf-8")


def test_asyncssh_skips_a_damaged_key_silently(asyncssh):
    """`authorized_keys` in serve/keys.py"""
    key = asyncssh.generate_private_key("ssh-ed25519").convert_to_public()
    line = key.export_public_key().decode()
    assert asyncssh.import_authorized_keys(f"{line[:40]}\n{line}").validate(key, "", "127.0.0.1") is not None


async def test_asyncssh_counts_offered_keys_as_failed_logins(asyncssh):
    """MOST_OFFERS and MOST_PASSWORDS in serve/ssh.py"""

    class Open(asyncssh.SSHServer):
        def public_key_auth_supported(self):
            return True

        def password_auth_supported(self):
            return True

        def validate_password(self, username, password):
            return True

    host, *keys = (asyncssh.generate_private_key("ssh-ed25519") for _ in range(7))
    neutral = {"config": None, "gss_host": None}
    async with asyncssh.listen("127.0.0.1", 0, server_factory=Open, server_host_keys=[host], **neutral) as server:
        login = {"port": server.get_port(), "username": "guest", "password": "any", "known_hosts": None}
        async with asyncssh.connect("127.0.0.1", client_keys=keys[:5], agent_path=None, **login, **neutral):
            pass
        with pytest.raises(asyncssh.PermissionDenied):
            await asyncssh.connect("127.0.0.1", client_keys=keys, agent_path=None, **login, **neutral)


def test_textual_sends_each_changed_span_from_the_left_edge():
    """`show` in ui/app/surface.py"""
    update = ChopsUpdate([{0: Strip([Segment("abcdefghij")])}], [(0, 4, 5), (0, 8, 9)], [[10]])
    assert update.render_segments(Console()).count("abcde") == 2
