"""The label column: which values it holds, and which of them is +1."""

import numpy as np

from tui_erm.core.numerics.arrays import Bools, Ints
from tui_erm.files.tables.column import Column
from tui_erm.files.tables.intruders import intruding_rows
from tui_erm.files.tables.sheet import Sheet
from tui_erm.files.tables.spellings import GAP, Vocabulary, is_probability
from tui_erm.notation import counted, listing, quoted

SHOWN_LABELS = 12


class Labels:
    """Whatever is wrong with them goes to the sheet's problems."""

    def __init__(self, sheet: Sheet, column: Column, positive: object, merging: bool = True) -> None:
        self._sheet, self.column = sheet, column
        wanted = "" if positive is None else str(positive)
        self.vocabulary = Vocabulary(column.spellings, kept=wanted, merging=merging)
        self.names = self.vocabulary.names
        self.positions = self.positions_in(column)
        if self.vocabulary.synonyms:
            sheet.remarks.append(f"Read the labels {listing(column.spellings)} as two, in several spellings")
        self.positive: int | None = None  # its position in `names`
        sheet.problems += intruding_rows(sheet, column, self.positions != GAP)
        if not self.names:
            sheet.problems.append(f"the label column, {quoted(column.name)}, is empty. {sheet.label_advice(column)}")
        elif positive is None:
            self.refuse_probabilities(column)
        elif (found := self.vocabulary.find([wanted])[0]) >= 0:
            self.positive = found
        else:
            sheet.problems.append(f"`positive` is {quoted(wanted)}, but the labels are {listing(self.names)}")

    def positions_in(self, column: Column) -> Ints:
        """For each row of any column, the position of its value among the labels, or GAP, or STRANGER."""
        return column.spread(np.array(self.vocabulary.find(column.spellings), np.int32))

    def probabilities_in(self, column: Column) -> Bools:
        """For each row. A value that is itself one of the labels passes only where `positive` has vouched for them."""
        known = self.vocabulary.find(column.spellings) if self.positive is not None else [GAP] * len(column.spellings)
        pairs = zip(column.spellings, known, strict=True)
        is_faulty = [position < 0 and is_probability(spelling) for spelling, position in pairs]
        return column.spread(is_faulty) if any(is_faulty) else np.zeros(len(column), bool)

    def refuse_probabilities(self, column: Column) -> None:
        if (faulty := self.probabilities_in(column)).any():
            place, cell = self._sheet.where(column, faulty)
            cure = "Apply a threshold first, such as p >= 0.5"
            other = (
                f". {self._sheet.label_advice(self.column)}"
                if column is self.column
                else ", or name the column in `ignore`"
            )
            self._sheet.problems.append(f"{place}: {quoted(cell)} looks like a probability, not a label. {cure}{other}")

    def drop_unlabelled(self) -> int:
        """Take the rows with no label out of the sheet, and count them."""
        sheet, labelled = self._sheet, self.positions != GAP
        if labelled.all() or not labelled.any():
            return 0
        first, count = int(labelled.argmin()), int(np.count_nonzero(~labelled))
        spelled = f" ({quoted(self.column.cell(first))})" if self.column.cell(first).strip() else ""
        sheet.remarks.append(f"Left out {counted(count, 'row')} with no label{spelled}, from {sheet.row(first)}")
        place = sheet.columns.index(self.column)
        sheet.keep(labelled)
        self.column, self.positions = sheet.columns[place], self.positions[labelled]
        return count

    def choose_positive(self) -> None:
        """Of two labels, +1 is the yes, the larger number, or the later in the alphabet."""
        name = quoted(self.column.name)
        if len(self.names) == 1:
            self._sheet.problems.append(f"every label in {name} is {quoted(self.names[0])}. Add examples of another")
        elif len(self.names) == 2 and self.positive is None:
            self.positive = 1
        elif self.names and self.positive is None:
            self._sheet.problems.append(
                f"column {name} has {len(self.names):,} labels: {self._tally()}. {self._cure()}"
            )

    def _tally(self) -> str:
        """A label that occurs once may be a typo, so its row is given."""
        counts = np.bincount(self.positions[self.positions >= 0])
        parts = []
        for position in np.argsort(-counts, kind="stable")[:SHOWN_LABELS]:
            first = self._sheet.row(int(np.argmax(self.positions == position)))
            parts.append(
                f"{quoted(self.names[position])} ({first if counts[position] == 1 else f'{counts[position]:,} rows'})"
            )
        return ", ".join(parts) + (", …" if len(counts) > SHOWN_LABELS else "")

    def _cure(self) -> str:
        cure = "Say which is +1 with `positive`, and all the others are −1"
        hardly_repeat = 2 * len(self.names) > len(self.column)
        return f"{cure}. Or is it the wrong column? {self._sheet.label_advice(self.column)}" if hardly_repeat else cure
