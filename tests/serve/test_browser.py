"""The page, in real Chromium."""

from urllib.parse import urlsplit

import pytest

from tests.support.guests import serving_web
from tests.support.pages import Visit, chromium, visiting
from tests.support.relay import relayed

WIDTHS = """characters => {
    const context = document.createElement("canvas").getContext("2d");
    context.font = '100px "Roboto Mono", serif';
    return [...characters].map((character) => context.measureText(character).width);
}"""


@pytest.fixture(scope="module")
def browser():
    with chromium() as found:
        yield found


@pytest.fixture(scope="module")
def link():
    with serving_web("--sample", "0") as server:
        yield server.link


@pytest.fixture
def visit(browser, link):
    with visiting(browser, link, viewport={"width": 1366, "height": 650}) as visit:
        visit.find("quit")
        yield visit


def set_n(visit, n="1,234"):
    visit.page.keyboard.type(f"n\n{n.replace(',', '')}\n")
    visit.find(n)


def test_a_guest_quits_and_one_key_brings_back_their_place(visit):
    set_n(visit)
    visit.click("q quit")
    visit.page.get_by_text("The playground is closed.").wait_for()
    visit.screen.reset()
    visit.page.keyboard.press("Enter")
    visit.find("1,234")
    set_n(visit, "2,345")


def test_the_page_loads_its_own_font_and_nothing_from_elsewhere(visit, link):
    assert visit.page.evaluate("[...document.fonts].map((font) => font.status)") == ["loaded"]
    assert len(set(visit.page.evaluate(WIDTHS, "Mi⠁⣿▀▄─εδ√≤∞●"))) == 1
    assert {urlsplit(address).netloc for address in visit.requests} == {f"lectern:{urlsplit(link).port}"}


def test_a_reload_and_back_carry_on_and_a_duplicated_tab_starts_afresh(visit, link):
    set_n(visit)
    for leave in (visit.page.reload, lambda: (visit.page.goto("about:blank"), visit.page.go_back())):
        visit.screen.reset()
        leave()
        visit.find("1,234")
    duplicate = visit.page.context.new_page()
    duplicate.add_init_script(f"sessionStorage.ticket = '{visit.ticket}'")
    second = Visit(duplicate, link)
    second.find("quit")
    assert ("1,234" in second.text, second.ticket == visit.ticket) == (False, False)
    set_n(visit, "2,345")


@pytest.mark.parametrize("noticed", [True, False], ids=["reset", "silent"])
def test_the_page_comes_back_by_itself_to_a_full_class(browser, noticed):
    with serving_web("--max-guests", "1") as server, relayed(server.link) as relay, browser.new_page() as page:
        page.clock.install()
        visit = Visit(page, relay.link)
        visit.find("quit")
        set_n(visit)
        relay.is_up = False
        relay.cut(tell_browser=noticed)
        lost = page.get_by_text("Reconnecting")
        visit.until(lambda: lost.is_visible() or page.clock.fast_forward(0 if noticed else 5000))
        with browser.new_page() as other:
            Visit(other, server.link).page.get_by_text("The class is full").wait_for()
        relay.is_up = True
        lost.wait_for(state="hidden")
        visit.find("1,234")
        set_n(visit, "2,345")


def test_the_page_says_when_its_link_leads_to_a_new_server(browser, link):
    with serving_web() as other, relayed(link) as relay, browser.new_page() as page:
        Visit(page, relay.link).find("quit")
        relay.port = urlsplit(other.link).port
        relay.cut()
        page.get_by_text("This link no longer works").wait_for()


def test_a_figure_is_downloaded(visit):
    pytest.importorskip("matplotlib")
    visit.page.keyboard.press("x")
    visit.click("Export a figure")
    visit.find("2  PNG")  # a key can overtake a click
    with visit.page.expect_download(timeout=60_000) as saving:
        visit.page.keyboard.press("2")
    assert saving.value.suggested_filename == "threshold-risk.png"
    assert saving.value.path().read_bytes().startswith(b"\x89PNG")


def test_a_saved_scenario_is_opened_again(visit, tmp_path):
    set_n(visit)
    with visit.page.expect_download() as saving:
        visit.page.keyboard.press("Control+s")
    saving.value.save_as(saved := tmp_path / saving.value.suggested_filename)
    set_n(visit, "2,345")
    visit.page.keyboard.press("x")
    with visit.page.expect_file_chooser() as choosing:
        visit.click("Open a scenario")
    choosing.value.set_files(saved)
    visit.find("Opened threshold-saved.toml.")
    visit.find("1,234")


def test_the_font_follows_the_window_both_ways_and_the_playground_stays_centred(visit):
    def cell_width(width, height):
        before = visit.cells
        visit.page.set_viewport_size({"width": width, "height": height})
        box = visit.until(lambda: visit.cells != before and visit.box)
        assert box["x"] >= 0 and box["y"] >= 0
        assert (2 * box["x"] + box["width"], 2 * box["y"] + box["height"]) == pytest.approx((width, height), abs=2)
        return box["width"] / visit.cells["width"]

    small, large, small_again = cell_width(683, 650), cell_width(3400, 1400), cell_width(683, 650)
    assert large > 1.5 * small == 1.5 * small_again
    visit.page.keyboard.press("2")
    visit.find("mislead")


def test_the_command_line_is_copied_over_plain_http(visit):
    visit.page.keyboard.press("x")
    visit.find("Copy the command line")
    visit.page.keyboard.press("2")
    visit.find("Sent to your clipboard")
    visit.page.evaluate("document.body.append(Object.assign(document.createElement('input'), {id: 'paste'}))")
    visit.page.focus("#paste")
    visit.until(lambda: visit.page.keyboard.press("Control+v") or visit.page.input_value("#paste"))
    assert visit.page.input_value("#paste").startswith("tui-erm threshold")


def test_keys_work_after_a_click_beside_the_terminal(visit):
    visit.page.mouse.click(600, 648)
    set_n(visit)
