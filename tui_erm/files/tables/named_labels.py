"""Labels that are names, such as cat and dog, or 0 to 9."""

from collections.abc import Sequence

import numpy as np

from tui_erm.core.numerics.arrays import Bools
from tui_erm.files.tables.column import Column
from tui_erm.files.tables.cut_labels import advice_on_amounts
from tui_erm.files.tables.features import is_numeric
from tui_erm.files.tables.labels import Labels
from tui_erm.files.tables.numbers import parse_all
from tui_erm.files.tables.sheet import Sheet
from tui_erm.files.tables.spellings import GAP, Vocabulary, is_probability
from tui_erm.notation import listing, quoted

SHOWN_LABELS = 12  # more numbers than this look like an amount


class NamedLabels(Labels):
    """`wanted` are the labels that are +1, if the user has said."""

    def __init__(self, sheet: Sheet, column: Column, wanted: Sequence[str], decimal: str | None, merging: bool) -> None:
        vocabulary = Vocabulary(column.spellings, kept=wanted, merging=merging)
        super().__init__(sheet, column, vocabulary, vocabulary.names, vocabulary.positions_in(column))
        self._wanted, self._decimal = wanted, decimal
        if vocabulary.synonyms:
            sheet.remarks.append(f"Read the labels {listing(column.spellings)} as two, in several spellings")
        if self.names and wanted:
            self._find_wanted()
        elif (faulty := self.probabilities_in(column)).any():
            self._refuse_fractions(faulty)

    def require_two_sides(self) -> None:
        """Of two labels, +1 is the yes, the larger number, or the later in the alphabet."""
        name, problems = quoted(self.column.name), self._sheet.problems
        if len(self.names) == 1:
            problems.append(f"every label in {name} is {quoted(self.names[0])}. Add examples of another")
        elif self._wanted or self._has_intruders or not self.names or self.probabilities_in(self.column).any():
            return
        elif len(self.names) == 2:
            self.positive = [1]
        elif self._is_amount():
            problems.append(advice_on_amounts(self._sheet, self.column, self._decimal))
        else:
            problems.append(f"column {name} has {len(self.names):,} labels: {self._tally()}. {self._cure()}")

    def probabilities_in(self, column: Column) -> Bools:
        """A value that is itself one of the labels passes only where `positive` has vouched for them."""
        known = self.vocabulary.find(column.spellings) if self.positive else [GAP] * len(column.spellings)
        pairs = zip(column.spellings, known, strict=True)
        is_faulty = [position < 0 and is_probability(spelling) for spelling, position in pairs]
        return column.spread(is_faulty) if any(is_faulty) else np.zeros(len(column), bool)

    def _find_wanted(self) -> None:
        found = {name: self.vocabulary.find([name])[0] for name in self._wanted}
        if unknown := [name for name, position in found.items() if position < 0]:
            verb = "is" if len(found) == 1 else "names"
            problem = f"`positive` {verb} {listing(unknown)}, but the labels are {listing(self.names)}"
            cure = '. A cut is written as in `positive = ">10000"`' if self._is_amount() else ""
            self._sheet.problems.append(problem + cure)
            return
        self.positive = sorted(set(found.values()))
        if len(self.positive) == len(self.names) > 1:
            self._sheet.problems.append(f"`positive` names every label in {quoted(self.column.name)}. Name fewer")

    def _is_amount(self) -> bool:
        return len(self.names) > SHOWN_LABELS and is_numeric(self.column)

    def _refuse_fractions(self, faulty: Bools) -> None:
        sheet, column = self._sheet, self.column
        if self._is_amount() and (abs(parse_all(self.names, ".")) > 1).any():
            sheet.problems.append(advice_on_amounts(sheet, column, self._decimal))
            return
        place, cell = sheet.where(column, faulty)
        cure = f'Say which are +1 with a cut, as in `positive = ">=0.5"`. {sheet.label_advice(column)}'
        sheet.problems.append(f"{place}: {quoted(cell)} looks like a probability, not a label. {cure}")

    def _tally(self) -> str:
        """A label that occurs once may be a typo, so its row is given."""
        counts = np.bincount(self.positions[self.positions >= 0])
        parts = []
        for position in np.argsort(-counts, kind="stable")[:SHOWN_LABELS]:
            first = self._sheet.row(int(np.argmax(self.positions == position)))
            where = first if counts[position] == 1 else f"{counts[position]:,} rows"
            parts.append(f"{quoted(self.names[position])} ({where})")
        return ", ".join(parts) + (", …" if len(counts) > SHOWN_LABELS else "")

    def _cure(self) -> str:
        cure = "Say which is +1 with `positive`, and all the others are −1"
        hardly_repeat = 2 * len(self.names) > len(self.column)
        return f"{cure}. Or is it the wrong column? {self._sheet.label_advice(self.column)}" if hardly_repeat else cure
