"""The page on a touch screen, in real Chromium."""

import re

import pytest

from tests.support.guests import serving_web
from tests.support.pages import chromium, visiting

UPRIGHT, TURNED = {"width": 390, "height": 750}, {"width": 844, "height": 340}
LESSON = """format = 1
[[step]]
scenario = "threshold"
text = "Good morning: N is {n}."
[[step]]
ask = "How many legs has a spider?"
answer = "8"
tolerance = 0
text = "It is no insect."
[[step]]
ask = "Which is larger?"
choices = ["A mouse", "A whale"]
correct = 2
text = "By far."
"""
FONT_SIZE = "(element) => parseFloat(getComputedStyle(element).fontSize)"


@pytest.fixture(scope="module")
def browser():
    with chromium("--force-device-scale-factor=3") as found:
        yield found


@pytest.fixture(scope="module")
def link(tmp_path_factory):
    (path := tmp_path_factory.mktemp("phone") / "lesson.toml").write_text(LESSON, "utf-8")
    with serving_web("--lesson", path) as server:
        yield server.link


@pytest.fixture
def visit(browser, link):
    with visiting(browser, link, viewport=UPRIGHT, has_touch=True, is_mobile=True, device_scale_factor=3) as visit:
        visit.page.get_by_text("Good morning").wait_for()
        yield visit


def tap(visit, name):
    visit.page.get_by_role("button", name=name, exact=True).tap()


def drag(visit, *cells):
    touches = visit.page.context.new_cdp_session(visit.page)
    for kind, cell in zip(["touchStart", *["touchMove"] * (len(cells) - 1)], cells, strict=True):
        touches.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [visit.point(*cell)]})
    touches.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def test_upright_a_lesson_is_page_text_above_the_picture_and_is_played_by_finger(visit):
    page = visit.page
    words = page.get_by_text("Good morning")
    assert words.evaluate(FONT_SIZE) >= 14
    assert words.bounding_box()["y"] < visit.box["y"]
    visit.find("step 1 of 3")
    assert "Good morning" not in visit.text
    assert page.evaluate("document.activeElement.inputMode") == "none"
    tap(visit, "Next")
    page.get_by_label("Your guess").fill("6")
    tap(visit, "Send")
    page.get_by_text("Too low.").wait_for()
    tap(visit, "Next")
    tap(visit, "b A whale")
    page.get_by_role("button", name="A whale", pressed=True).wait_for()
    tap(visit, "Next")
    page.get_by_text("Right.").wait_for()
    tap(visit, "Back")
    page.get_by_text("Which is larger?").wait_for()


def test_turning_the_phone_enlarges_the_font_and_every_button_suits_a_finger(visit):
    cell_widths = []
    for size in (UPRIGHT, TURNED):
        visit.page.set_viewport_size(size)
        visit.find("quit" if size is UPRIGHT else "Good morning")
        cell_widths.append(visit.box["width"] / visit.cells["width"])
        for name in ("Next", "Back", "Left", "Right", "Risk", "Train"):
            box = visit.page.get_by_role("button", name=name, exact=True).bounding_box()
            assert min(box["width"], box["height"]) >= 44
            assert (box["x"] + box["width"] <= size["width"], box["y"] + box["height"] <= size["height"]) == (True,) * 2
    assert cell_widths[1] > 1.4 * cell_widths[0]
    tap(visit, "Gap")
    visit.page.get_by_role("button", name="Gap", pressed=True).wait_for()


def test_a_finger_taps_a_tab_and_drags_a_slider_without_going_back(visit):
    tap(visit, "Esc")
    column, row = visit.find("Controls")
    drag(visit, *((column + step, row + 2) for step in range(0, 30, 3)))
    visit.until(lambda: re.search("N points +1e9", visit.text))
    visit.page.touchscreen.tap(**visit.point(*visit.find("Gap")))
    visit.page.get_by_role("button", name="Gap", pressed=True).wait_for()
