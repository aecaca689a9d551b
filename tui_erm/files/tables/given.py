"""Keeping a DataFrame's own rows and labels, since pipelines pick columns and weigh labels as the user wrote them."""

from typing import Any

import numpy as np

from tui_erm.core.distributions.dataset import Dataset
from tui_erm.core.distributions.given_rows import GivenRows, by_position
from tui_erm.core.numerics.arrays import Bools
from tui_erm.files.tables.column import Column
from tui_erm.files.tables.frames import named_columns
from tui_erm.files.tables.sheet import Sheet


def given_rows(sheet: Sheet, label: Column, data: Dataset, ignored: set[str]) -> GivenRows:
    """The rows that the sheet still holds."""
    examples = np.arange(len(label))
    rows = examples + np.searchsorted(sheet.skipped, examples, side="right")
    kept = [place for place, each in enumerate(sheet.columns) if each is not label and each.name not in ignored]
    [(_, written_labels)] = named_columns(by_position(sheet.frame)[rows, [sheet.columns.index(label)]]) or []
    return GivenRows(
        frame=by_position(sheet.frame)[rows, kept],
        labels=_frame_labels(written_labels.to_list(), data.labels),
        undecided={name: reason for name, reason in data.left_out.items() if name not in ignored},
        all_numbers=all(_holds_only_numbers(sheet.columns[place]) for place in kept),
    )


def _frame_labels(written: list[Any], positive: Bools) -> tuple[Any, Any]:
    """0 and 1, unless each side is one value."""
    if len(set(written)) != 2 or positive.any() == positive.all():
        return 0, 1
    return written[positive.argmin()], written[positive.argmax()]


def _holds_only_numbers(column: Column) -> bool:
    return column.entries.dtype.kind in "biuf" and bool(np.isfinite(column.entries).all())
