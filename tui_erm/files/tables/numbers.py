"""Numbers as people write them: 1.5 or 1,5, $850, 12%, 1,200.50, -inf."""

import math
import re
from collections.abc import Iterable
from functools import cache, partial

import numpy as np
from numpy.dtypes import StringDType

from tui_erm.core.numerics.arrays import Floats, Numbers

OTHER_MARK = {".": ",", ",": "."}
ORNAMENTS = re.compile(r"[$€£¥₹%\s'’]")
WRITTEN = re.compile(r"[-+(]?\s?[$€£¥₹]?\s?[-(]?\d[\d.,\s'’]*[$€£¥₹%]?\)?|[-+]?[.,]\d+%?|[-+]?[\d.,]+[eE][-+]?\d+")
INFINITE = re.compile(r"(?i)([-+−]?)(inf|infinity|∞)")
SPACED = re.compile(r"\D*\d{1,3}([\s'’]\d{3})*([.,]\d*)?\D*")
# In 1,234 or 1.234 the mark could be a decimal one, or could group thousands.
TWO_READINGS = re.compile(r"[-+]?[1-9]\d{0,2}[.,]\d{3}")
WITH_DECIMAL = {
    mark: re.compile(rf"[-+]?(\d*|[1-9]\d{{0,2}}([{group}]\d\d)*([{group}]\d{{3}})+)([{mark}]\d*)?([eE][-+]?\d+)?")
    for mark, group in OTHER_MARK.items()
}


def _bare(cell: str) -> str:
    """The sign, digits and marks of a cell, or nothing if it is not written as a number."""
    text = cell.strip().replace("−", "-")
    if len(text) > 400 or not WRITTEN.fullmatch(text):
        return ""
    if re.search(r"\d[\s'’]+\d", text) and not SPACED.fullmatch(text):  # as in a telephone number
        return ""
    text = ORNAMENTS.sub("", text)
    return f"-{text[1:-1]}" if text.startswith("(") and text.endswith(")") else text  # as accountants write it


def parse(cell: str, decimal: str = ".") -> float:
    """A cell's value, or NaN. `decimal` settles only what the cell leaves open."""
    if infinite := INFINITE.fullmatch(cell.strip()):
        return math.inf if infinite[1] in ("", "+") else -math.inf
    text = _bare(cell)
    for mark in (decimal, OTHER_MARK[decimal]):
        if text and WITH_DECIMAL[mark].fullmatch(text) and text[0] not in "eE":
            try:
                value = float(text.replace(OTHER_MARK[mark], "").replace(",", "."))
            except ValueError:
                break
            if math.isinf(value):  # such as 1e999, which is more likely a code than an amount
                break
            return value / 100 if "%" in cell else value
    return math.nan


def is_number(cell: str) -> bool:
    """Whether the cell can only be a number. Inf may also be a word, or a column's name."""
    return math.isfinite(parse(cell))


def parse_all(cells: Numbers | list[str], decimal: str) -> Floats:
    """The same values as `parse` gives, with plain numbers at full speed."""
    texts = np.asarray(cells, StringDType())
    pointed = np.strings.replace(texts, ",", ".") if decimal == "," else texts
    try:
        with np.errstate(over="ignore"):
            values = pointed.astype(np.float64)
    except ValueError:
        values = np.fromiter(map(_plain, pointed.tolist()), np.float64)
    for misread in "_." if decimal == "," else "_":  # `float` takes 1_0 for ten, and 1.200 for less
        values[np.strings.find(texts, misread) >= 0] = np.nan
    unread = np.flatnonzero(~np.isfinite(values))
    parse_once = cache(partial(parse, decimal=decimal))
    values[unread] = list(map(parse_once, texts[unread].tolist()))
    return values + 0.0  # adding 0 turns −0 into 0


def _plain(cell: str) -> float:
    try:
        return float(cell)
    except ValueError:
        return math.nan


def decimals_shown(cells: list[str]) -> set[str]:
    """The decimal marks that some cell puts beyond doubt."""
    shown = set()
    for mark in OTHER_MARK:
        readings = (_readings(_bare(cell)) for cell in cells if mark in cell)
        shown |= next((marks for marks in readings if len(marks) == 1), set())
    return shown


def _readings(text: str) -> set[str]:
    return {mark for mark, pattern in WITH_DECIMAL.items() if pattern.fullmatch(text)}


def first_in_doubt(cells: Iterable[str], mark: str) -> str | None:
    """The first cell in which this mark has two readings."""
    return next((cell for cell in cells if mark in cell and TWO_READINGS.fullmatch(_bare(cell))), None)
