"""The label column: which values it holds, and which of them are +1."""

from abc import ABC, abstractmethod

import numpy as np

from tui_erm.core.numerics.arrays import Bools, Ints
from tui_erm.files.tables.column import Column
from tui_erm.files.tables.intruders import intruding_rows
from tui_erm.files.tables.sheet import Sheet
from tui_erm.files.tables.spellings import GAP, Vocabulary
from tui_erm.notation import counted, quoted


class Labels(ABC):
    """Whatever is wrong with them goes to the sheet's problems."""

    is_cut = False

    def __init__(self, sheet: Sheet, column: Column, vocabulary: Vocabulary, names: list[str], positions: Ints) -> None:
        self._sheet, self.column, self.vocabulary, self.names = sheet, column, vocabulary, names
        self.positions = positions  # of each row's label in `names`, or GAP
        self.positive: list[int] = []  # the positions that are +1, once they are known
        intruders = list(intruding_rows(sheet, column, positions != GAP))
        sheet.problems += intruders
        self._has_intruders = bool(intruders)  # then the labels cannot be judged until those rows are gone
        if (positions == GAP).all():
            sheet.problems.append(f"the label column, {quoted(column.name)}, is empty. {sheet.label_advice(column)}")

    @abstractmethod
    def require_two_sides(self) -> None:
        """Settle `positive`, or else say why a learner would not have a −1 and a +1."""

    @abstractmethod
    def probabilities_in(self, column: Column) -> Bools:
        """For each row of a model's column, whether it holds a probability in place of a label."""

    def positions_in(self, column: Column) -> Ints:
        """For each row of any column, the position of its value among the labels, or GAP, or STRANGER."""
        return self.vocabulary.positions_in(column)

    def are_positive(self, positions: Ints) -> Bools:
        return np.isin(positions, self.positive)

    @property
    def positive_name(self) -> str:
        return ", ".join(self.names[position] for position in self.positive)

    @property
    def negative_name(self) -> str:
        others = [name for position, name in enumerate(self.names) if position not in self.positive]
        return others[0] if len(others) == 1 else f"not {self.positive_name}"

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
