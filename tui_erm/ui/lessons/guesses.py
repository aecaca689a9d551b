"""Reading a guess, and the verdict on it."""

import re
from contextlib import suppress

from tui_erm.errors import InputError
from tui_erm.notation import parse_real
from tui_erm.ui.state.lesson import Verdict

LETTERS = "abcdef"  # of the choices, since a click on a view's tab presses a digit

_NUMBER = re.compile(r"-?(?:\d[\d,]*\.?\d*|\.\d+)(?:[e^/]-?\d+)?")
_THOUSANDS = re.compile(r"-?[1-9]\d{0,2}(,\d{3})+(\.\d*)?")
_STRAY_KEYS = re.compile(r"(?<!\d)[a-z]\d|\d(?!e-\d)[a-z]{1,2}\b")  # such as t2i, but not 1e4 or 26points
_MULTIPLE = re.compile(r"\d *(k\b|m\b|hundred|thousand|million)")


def number_in(text: str, in_percent: bool) -> float | None:
    """The one number in some words, in the answer's unit. A bare number is taken to be in that unit already."""
    text = text.lower().replace("−", "-")
    found = [number.rstrip(",") for number in _NUMBER.findall(text)]
    if len(found) != 1 or _MULTIPLE.search(text) or _STRAY_KEYS.search(text):
        return None
    (number,) = found
    number = number.replace(",", "" if _THOUSANDS.fullmatch(number) else ".")
    with suppress(InputError):
        if "%" in text:
            return parse_real(number) / (1 if in_percent else 100)
        return parse_real(number) * (100 if in_percent and "/" in number else 1)
    return None


def verdict_on(guess: float, answer: float, tolerance: float) -> Verdict:
    if abs(guess - answer) <= tolerance + 1e-9 * abs(answer):  # 0.4 − 0.3 is a little over 0.1
        return "right"
    return "low" if guess < answer else "high"
