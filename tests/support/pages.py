"""The page, in real Chromium."""

import json
import shutil
from contextlib import contextmanager
from urllib.parse import parse_qsl, urlsplit

import pyte
import pytest

from tests.support.terminal import DEADLINE

CHROMIUM = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
NAMES = "MAP lectern 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE localhost"
QUIET = ["--disable-gpu", "--disable-quic", "--no-proxy-server", f"--host-resolver-rules={NAMES}"]


@contextmanager
def chromium(*options):
    playwright = pytest.importorskip("playwright.sync_api")
    if not CHROMIUM:
        pytest.skip("needs Chromium")
    with (
        playwright.sync_playwright() as started,
        started.chromium.launch(executable_path=CHROMIUM, args=[*QUIET, *options]) as browser,
    ):
        yield browser


class Visit:
    """A tab, and what its terminal has been sent over its latest connection."""

    def __init__(self, page, link):
        self.page, self.requests, self.errors = page, [], []
        self.screen = pyte.Screen(240, 70)
        stream = pyte.ByteStream(self.screen)

        def note_size(message):
            if message.startswith('["resize"'):
                self.cells = json.loads(message)[1]

        def watch(websocket):
            self.screen.reset()
            self.requests.append(websocket.url)
            self.ticket = dict(parse_qsl(urlsplit(websocket.url).query))["ticket"]
            websocket.on("framesent", note_size)
            websocket.on("framereceived", lambda data: isinstance(data, bytes) and stream.feed(data))

        page.set_default_timeout(1000 * DEADLINE)
        page.on("websocket", watch)
        page.on("request", lambda request: self.requests.append(request.url))
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on("console", lambda message: message.type == "error" and self.errors.append(message.text))
        page.goto(link.replace("127.0.0.1", "lectern"))  # as a class comes: by a name that is not trusted

    @property
    def text(self):
        return "\n".join(self.screen.display)

    @property
    def box(self):
        return self.page.locator(".xterm-screen").bounding_box()

    def until(self, condition):
        for _ in range(int(DEADLINE / 0.05)):
            if found := condition():
                return found
            self.page.wait_for_timeout(50)
        raise AssertionError("\n".join([*self.errors, self.text]))

    def find(self, text):
        return self.until(
            lambda: next(((row.index(text), y) for y, row in enumerate(self.screen.display) if text in row), None)
        )

    def point(self, column, row):
        """The middle of a cell, in the window."""
        box, cells = self.box, self.cells
        x, y = (column + 0.5) / cells["width"], (row + 0.5) / cells["height"]
        return {"x": box["x"] + x * box["width"], "y": box["y"] + y * box["height"]}

    def click(self, text):
        self.page.mouse.click(**self.point(*self.find(text)))


@contextmanager
def visiting(browser, link, **device):
    """A visit in a profile of its own, which must end with no errors."""
    with browser.new_context(**device) as context:
        visit = Visit(context.new_page(), link)
        yield visit
        assert visit.errors == []
