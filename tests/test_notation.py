"""Numbers and names as people type them, wherever they are typed."""

import re
from pathlib import Path

import pytest

import tui_erm
from tui_erm import InputError
from tui_erm.files.scenarios import BUILT_IN
from tui_erm.notation import parse_real

THRESHOLD = (BUILT_IN / "threshold.toml").read_text("utf-8")
LONG = "9" * 5000


@pytest.mark.parametrize(
    ("text", "number"),
    [
        ("1/8", 0.125),
        (" 1 / 3 ", 1 / 3),
        ("2**-10", 1 / 1024),
        ("10^-6", 1e-6),
        ("1/2^10", 1 / 1024),
        ("1/2%", 0.005),
        ("-2^2", -4),
        ("0.30000000000000004", 0.1 + 0.2),
        ("0", 0),
    ],
)
def test_fractions_and_powers_are_numbers(text, number):
    assert parse_real(text) == number


@pytest.mark.parametrize("text", ["1/0", "0/0", "1/", "/8", "1/2/3", "2^", "0^-1", "inf", "1/inf", "nan", "9^9e9", ""])
def test_what_has_no_value_is_refused(text):
    with pytest.raises(InputError, match=r"is not a number|is too large"):
        parse_real(text)


def test_a_bound_takes_the_other_spelling_a_fraction_and_a_power(cli):
    """8 ln(16·3¹⁰) is 110.07."""
    assert "so 111" in cli("bound realizable --epsilon 1/8 --delta 2**-4 --hypotheses 3**10")[1]
    assert tui_erm.bound("realizable", epsilon="1/8", delta="1/16", hypotheses="3**10").n == 111


def test_a_scenario_opens_under_either_spelling():
    assert tui_erm.load("realizable") == tui_erm.load("realisable")


def test_a_file_takes_a_fraction_or_a_power_as_text(tmp_path):
    path = tmp_path / "typed.toml"
    path.write_text(THRESHOLD.replace("n = 390", 'n = "3**5"').replace("epsilon = 0.1", 'epsilon = "1/8"'), "utf-8")
    settings = tui_erm.load(path).settings
    assert (settings.n, settings.epsilon) == (243, 0.125)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("run threshold -n {}", "has over 4,000 digits"),
        ("run threshold --hypotheses 2^{}", "has over 4,000 digits"),
        ("run threshold --epsilon {}", "is too large"),
        ("snapshot threshold --step {}", "has over 4,000 digits"),
        ("snapshot threshold --board half-planes:1:0:{},1,1", "has over 4,000 digits"),
        ("lesson overfitting --step {}", "has over 4,000 digits"),
        ("serve --port {}", "has over 4,000 digits"),
        ("bound {}", "There is no bound"),
    ],
)
def test_a_flag_of_5000_digits_gets_a_short_reason(cli, line, cause):
    status, _, error = cli(line.format(LONG))
    assert (status, cause in error, len(error) < 200) == (2, True, True), error[:300]


@pytest.mark.parametrize("key", ["format = 1", "hypotheses = 61", "n = 390"])
@pytest.mark.parametrize("prefix", ["", "-", "0x"])
def test_a_file_with_5000_digits_names_the_line(tmp_path, key, prefix):
    path = tmp_path / "long.toml"
    path.write_text(THRESHOLD.replace(key, f"{key.split()[0]} = {prefix}{LONG}"), "utf-8")
    with pytest.raises(InputError, match=f"Line {THRESHOLD.splitlines().index(key) + 1} holds a number too long"):
        tui_erm.load(path)


def test_every_power_in_a_documented_command_is_in_double_quotes():
    """cmd.exe drops a bare ^, so that 3^10 becomes 310."""
    root = Path(__file__).parent.parent
    manual = "\n".join(page.read_text("utf-8") for page in [root / "README.md", *root.glob("docs/*.md")])
    assert re.findall(r"(?:--[a-z-]+|-[nk])[ =][\d,/]+\^\S+", manual) == []
