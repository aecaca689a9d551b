"""The page, in real Chromium."""

import json
import shutil
from urllib.parse import urlsplit

import pyte
import pytest

from tests.support.guests import serving_web
from tests.support.terminal import DEADLINE

CHROMIUM = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
pytestmark = pytest.mark.skipif(not CHROMIUM, reason="needs Chromium")
NAMES = "MAP lectern 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE localhost"
QUIET = ["--disable-gpu", "--disable-quic", "--no-proxy-server", f"--host-resolver-rules={NAMES}"]
WIDTHS = """characters => {
    const context = document.createElement("canvas").getContext("2d");
    context.font = '100px "Roboto Mono", serif';
    return [...characters].map((character) => context.measureText(character).width);
}"""


class Visit:
    """A tab, and what its terminal has been sent."""

    def __init__(self, page, link):
        self.page, self.requests, self.errors = page, [], []
        self.screen = pyte.Screen(240, 70)
        stream = pyte.ByteStream(self.screen)

        def note_size(message):
            if message.startswith('["resize"'):
                self.cells = json.loads(message)[1]

        def watch(websocket):
            self.requests.append(websocket.url)
            websocket.on("framesent", note_size)
            websocket.on("framereceived", lambda data: isinstance(data, bytes) and stream.feed(data))

        page.on("websocket", watch)
        page.on("request", lambda request: self.requests.append(request.url))
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on("console", lambda message: message.type == "error" and self.errors.append(message.text))
        page.goto(link)

    def until(self, condition):
        for _ in range(int(DEADLINE / 0.05)):
            if found := condition():
                return found
            self.page.wait_for_timeout(50)
        raise AssertionError("\n".join([*self.errors, *self.screen.display]))

    def find(self, text):
        return self.until(
            lambda: next(((row.index(text), y) for y, row in enumerate(self.screen.display) if text in row), None)
        )

    def click(self, text):
        column, row = self.find(text)
        box, cells = self.page.locator(".xterm-screen").bounding_box(), self.cells
        self.page.mouse.click(
            (column + 0.5) * box["width"] / cells["width"], (row + 0.5) * box["height"] / cells["height"]
        )


@pytest.fixture(scope="module")
def browser():
    playwright = pytest.importorskip("playwright.sync_api")
    with (
        playwright.sync_playwright() as started,
        started.chromium.launch(executable_path=CHROMIUM, args=QUIET) as found,
    ):
        yield found


@pytest.fixture(scope="module")
def link():
    """Under another name than the one that the server listens on."""
    with serving_web("--sample", "0", "--max-guests", "1") as server:
        yield server.link.replace("127.0.0.1", "localhost")


def test_a_guest_types_clicks_resizes_downloads_and_leaves(browser, link):
    with browser.new_page(viewport={"width": 1000, "height": 640}) as page:
        visit = Visit(page, link)
        visit.find("quit")
        page.keyboard.type("n\n1234\n")
        visit.find("1,234")
        visit.click("q quit")
        page.get_by_text("The playground is closed.").wait_for()
        visit.screen.reset()
        page.get_by_text("Open it again").click()

        _, bottom = visit.find("quit")
        page.set_viewport_size({"width": 1200, "height": 900})
        visit.until(lambda: any("quit" in row for row in visit.screen.display[bottom + 5 :]))
        with page.expect_download() as saving:
            page.keyboard.press("Control+s")
        assert saving.value.suggested_filename == "threshold-saved.toml"
        assert saving.value.path().read_text("utf-8").startswith("format = 1")

        with browser.new_page() as second:
            second.goto(link)
            second.get_by_text("The class is full").wait_for()

        assert page.evaluate("[...document.fonts].map((font) => font.status)") == ["loaded"]
        assert len(set(page.evaluate(WIDTHS, "Mi⠁⣿▀▄─εδ√≤∞●"))) == 1
        assert {urlsplit(address).netloc for address in visit.requests} == {urlsplit(link).netloc}
        assert visit.errors == []


@pytest.fixture
def visit(browser):
    """As a class comes: by a name that the browser does not trust as it does localhost. The tab outlives the server."""
    with browser.new_page(viewport={"width": 1366, "height": 650}) as page, serving_web("--sample", "0") as server:
        visit = Visit(page, server.link.replace("127.0.0.1", "lectern"))
        visit.find("quit")
        yield visit
        assert visit.errors == []


def test_the_command_line_is_copied_over_plain_http(visit):
    visit.page.keyboard.press("x")
    visit.find("Copy the command line")
    visit.page.keyboard.press("2")
    visit.find("Sent to your clipboard")
    visit.page.evaluate("document.body.append(Object.assign(document.createElement('input'), {id: 'paste'}))")
    visit.page.focus("#paste")
    visit.until(lambda: visit.page.keyboard.press("Control+v") or visit.page.input_value("#paste"))
    assert visit.page.input_value("#paste").startswith("tui-erm threshold")


def test_a_window_at_half_its_width_still_holds_the_playground(visit):
    _, bottom = visit.find("quit")
    visit.page.set_viewport_size({"width": 683, "height": 650})
    visit.until(lambda: any("quit" in row for row in visit.screen.display[bottom + 5 :]))
    visit.click("2 Gap")
    visit.find("mislead")


def test_keys_work_after_a_click_beside_the_terminal(visit):
    visit.page.mouse.click(600, 648)
    visit.page.keyboard.type("n\n1234\n")
    visit.find("1,234")
