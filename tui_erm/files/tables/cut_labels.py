"""Labels that a cut, such as >10000, makes out of an amount."""

import re

import numpy as np

from tui_erm.core.numerics.arrays import Bools, Floats, Ints
from tui_erm.files.tables import kinds
from tui_erm.files.tables.column import Column
from tui_erm.files.tables.features import NumberReader, is_numeric
from tui_erm.files.tables.labels import Labels
from tui_erm.files.tables.numbers import is_number, parse
from tui_erm.files.tables.sheet import Sheet
from tui_erm.files.tables.spellings import GAP, STRANGER, Vocabulary, meaning, usual_pair
from tui_erm.notation import exactly, quoted

CUT = re.compile(r"([<>≤≥])(.+)")
COMPARISONS = {">": np.greater, "≥": np.greater_equal, "<": np.less, "≤": np.less_equal}
OPPOSITES = {">": "≤", "≥": "<", "<": "≥", "≤": ">"}


def as_cut(text: str) -> tuple[str, str] | None:
    """The sign and the number, if the text is written as a cut."""
    found = CUT.fullmatch(text.strip().replace(">=", "≥").replace("<=", "≤"))
    return (found[1], found[2]) if found and is_number(found[2]) else None


def advice_on_amounts(sheet: Sheet, column: Column, decimal: str | None) -> str:
    """It offers a cut near the median, with rows on both sides."""
    reader = _reader_of(sheet, decimal)
    amounts = reader.values(column)
    amounts = amounts[np.isfinite(amounts)]
    median = np.quantile(amounts[amounts < amounts.max()], 0.5, method="lower")
    cut = exactly(median).replace(".", reader.decimal_of(column))
    return (
        f"column {quoted(column.name)} looks like an amount, with {len(np.unique(amounts)):,} different numbers "
        f'{_span(amounts)}. Say which are +1 with a cut, as in `positive = ">{cut}"`'
    )


def _reader_of(sheet: Sheet, decimal: str | None) -> NumberReader:
    return NumberReader(sheet, list(filter(is_numeric, sheet.columns)), decimal)


def _span(amounts: Floats) -> str:
    return f"from {exactly(np.nanmin(amounts))} to {exactly(np.nanmax(amounts))}"


class CutLabels(Labels):
    """A model may predict the amount, or else say yes or no: whether the amount passes the cut."""

    is_cut = True

    def __init__(self, sheet: Sheet, column: Column, sign: str, number: str, decimal: str | None) -> None:
        self._reader = _reader_of(sheet, decimal)
        self._amounts = self._reader.values(column)
        self._compare, self._cut = COMPARISONS[sign], parse(number, self._reader.decimal_of(column))
        names = [f"{each} {exactly(self._cut)}" for each in (OPPOSITES[sign], sign)]
        super().__init__(sheet, column, Vocabulary(["no", "yes"]), names, self._sides(column, self._amounts))
        self.positive = [1]
        if (faulty := self.positions == STRANGER).any() and not self._has_intruders:
            place, cell = sheet.where(column, faulty)
            sheet.problems.append(f"{place}: {quoted(cell)} is no number, but `positive` is a cut")

    def require_two_sides(self) -> None:
        sides = np.unique(self.positions[self.positions >= 0])
        if len(sides) == 1:
            self._sheet.problems.append(
                f"every label in {quoted(self.column.name)} is {self.names[sides[0]]}: "
                f"they run {_span(self._amounts)}. Give `positive` a cut between those"
            )

    def probabilities_in(self, column: Column) -> Bools:
        """They can be told from amounts only where the cut could never part them."""
        values = self._reader.values(column)
        could_be_amounts = 0 <= self._cut <= 1 or ((values < 0) | (values > 1)).any()
        return (values > 0) & (values < 1) & (not could_be_amounts)

    def positions_in(self, column: Column) -> Ints:
        if not self._says_yes_or_no(column):
            return self._sides(column, self._reader.values(column))
        self._sheet.remarks.append(f"Read {quoted(column.name)} as yes or no: whether the label is {self.names[1]}")
        return super().positions_in(column)

    def _sides(self, column: Column, amounts: Floats) -> Ints:
        sides = self._compare(amounts, self._cut).astype(np.int32)
        sides[np.isnan(amounts)] = GAP
        sides[kinds.strays(column, amounts)] = STRANGER
        return sides

    def _says_yes_or_no(self, column: Column) -> bool:
        """0 and 1 are amounts if the cut parts them, and so is one of them alone that is among the labels."""
        values = set(map(meaning, kinds.filled(column)))
        if (pair := usual_pair(values)) is None or isinstance(pair[0], str):
            return pair is not None
        no, yes = self._compare(np.array(pair, float), self._cut)
        return bool(no == yes) and (len(values) == 2 or float(values.pop()) not in self._amounts)
