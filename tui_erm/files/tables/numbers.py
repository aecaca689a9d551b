"""Numbers written with a decimal point or a decimal comma."""

import math
import re
from array import array

import numpy as np

from tui_erm.core.numerics.arrays import Floats

OTHER_MARK = {".": ",", ",": "."}
# In 1,234 or 1.234 the mark could be a decimal one, or could group thousands.
TWO_READINGS = re.compile(r"\s*[-+−]?[1-9]\d{0,2}[.,]\d{3}\s*%?\s*")
GROUPED = {
    mark: re.compile(rf"[-+]?[1-9]\d{{0,2}}([{group} '’\u00a0\u202f]\d{{3}})+([{mark}]\d*)?")
    for mark, group in OTHER_MARK.items()
}


def parse(cell: str) -> tuple[float, str]:
    """A cell's value (NaN if it has none) and the decimal mark that it was read with, if any."""
    text = cell.strip().replace("−", "-")
    scale = 100 if text.endswith("%") else 1
    text = text.removesuffix("%").rstrip()
    try:
        value = math.nan if "_" in text else float(text.replace(",", "."))
        return value / scale, "," if "," in text else "." if "." in text else ""
    except ValueError:
        for mark, pattern in GROUPED.items():
            if pattern.fullmatch(text):
                return float(re.sub(rf"[^-\d{mark}]", "", text).replace(",", ".")) / scale, mark
        return math.nan, ""


class NumberList:
    """Cells read as numbers, up to the first that is not one."""

    def __init__(self) -> None:
        self._values = array("d")
        self.fault: tuple[int, str] | None = None  # the position and text of that cell
        self.marks: set[str] = set()  # the decimal marks that some cell puts beyond doubt
        self.doubts: dict[str, tuple[int, str]] = {}  # for each mark, the first cell with two readings

    @property
    def values(self) -> Floats:
        """The numbers so far."""
        return np.frombuffer(self._values)

    def extend(self, cells: list[str]) -> None:
        """Read more cells."""
        if self.fault or self._extend_quickly(cells):
            return
        for cell in cells:
            value, mark = parse(cell)
            if not math.isfinite(value):
                self.fault = len(self._values), cell
                return
            if TWO_READINGS.fullmatch(cell):
                self.doubts.setdefault(mark, (len(self._values), cell))
            elif mark:
                self.marks.add(mark)
            self._values.append(value)

    def _extend_quickly(self, cells: list[str]) -> bool:
        """Convert plain numbers all at once, if they can tell nothing new about the decimal mark."""
        text = "\0".join(cells)
        if "_" in text or any(mark in text for mark in OTHER_MARK.keys() - self.marks):
            return False
        try:
            values = np.array(text.replace(",", ".").split("\0") if "," in text else cells, dtype=np.float64)
        except ValueError:
            return False
        if len(values) != len(cells) or not np.isfinite(values).all():
            return False
        self._values.frombytes(values.tobytes())
        return True
