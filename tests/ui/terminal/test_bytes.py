"""What comes in and what goes out, byte by byte."""

import pyte
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tui_erm.ui.terminal.colours import ColourThrift
from tui_erm.ui.terminal.sieve import Sieve

NOISE = [
    b"\xff\xfe\x80",
    b"\x1b[<0;-3;12M",
    b"\x1b[<35;4;-12m",
    b"\x1b[48;24;80;480;1600t",
    b"\x1b[?2048;1$y",
    b"\x1b[?1;2c",
    b"\x1b]11;rgb:1212/3434/5555\x1b\\",
    b"\x1bP>|tmux 3.3a\x1b\\",
    b"\x1b[I",
    b"\x1b[M\x20\x00\x00",
    b"\x1b[200~q3s\x1b[Cq\x1b[201~",
]


def keys(*chunks, gap=0.3):
    sieve = Sieve()
    tokens = [token for at, chunk in enumerate(chunks) for data in (b"", chunk) for token in sieve.feed(data, at * gap)]
    return "".join(token.text for token in tokens if token.kind == "keys")


@given(st.lists(st.sampled_from(NOISE), max_size=5), st.integers(0, 80))
def test_noise_never_becomes_keys_wherever_the_link_splits_it(noise, cut):
    stream = b"".join(noise) + b"\x1b[Cn"
    assert keys(stream[:cut], stream[cut:]) == "\x1b[Cn"


@pytest.mark.parametrize("report", [b"\x1b[M \xa4%", b"\x1b[M#3%", b"\x1b[32;19;5M"])
def test_old_mouse_reports_are_noticed_but_not_acted_on(report):
    assert [token.kind for token in Sieve().feed(report, 0)] == ["legacy_mouse"]


def test_a_paste_without_brackets_is_dropped_but_a_held_key_is_not():
    assert keys(b"the quick brown fox " * 9, b"jumps", gap=0.01) == ""
    assert keys(b"." * 80) == "." * 80


def test_a_lone_escape_is_the_escape_key_and_an_unended_paste_is_forgotten():
    sieve = Sieve()
    assert [token.kind for at, data in enumerate((b"\x1b", b"")) for token in sieve.feed(data, at)] == ["escape"]
    assert keys(b"\x1b[200~abc", b"q", gap=5) == "q"


CODES = ["0", "", "1", "7", "1;38;5;75;48;5;234", "38;2;1;2;3", "48;2;0;38;5", "97;40", "39;49", "4;31", "22", "104"]


@given(st.lists(st.lists(st.sampled_from([*(f"\x1b[{c}m" for c in CODES), "a", " ", "\x1b[2;3H", "\n"])), max_size=4))
def test_shortened_colour_codes_paint_the_same_screen(writes):
    thrift, screens = ColourThrift(), [pyte.Screen(20, 40), pyte.Screen(20, 40)]
    for write in map("".join, writes):
        pyte.Stream(screens[0]).feed(write)
        pyte.Stream(screens[1]).feed(thrift.shorten(write))
    assert dict(screens[0].buffer) == dict(screens[1].buffer)


def test_a_sequence_left_open_cannot_hold_the_keyboard():
    assert keys(b"\x1b]1", *[b"n"] * 10, gap=0.5).endswith("nnnn")
    assert keys(b"\x1b[200~abc", b"\x03") == "\x03"
