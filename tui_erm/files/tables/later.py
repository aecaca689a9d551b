"""The table that a shift leads to, read as the first one was: its own cells do not decide what a column is."""

import numpy as np
from msgspec.structs import replace

from tui_erm.core.distributions.dataset import MISSING, Dataset
from tui_erm.core.distributions.table import Table, TableFile
from tui_erm.core.numerics.arrays import Bools, Ints, Numbers
from tui_erm.files.tables import kinds
from tui_erm.files.tables.column import Column
from tui_erm.files.tables.dates import as_years, looks_like_dates
from tui_erm.files.tables.features import NumberReader, as_categories
from tui_erm.files.tables.labels import Labels
from tui_erm.files.tables.positive import read_labels
from tui_erm.files.tables.sheet import Sheet
from tui_erm.files.tables.spellings import GAP, Vocabulary
from tui_erm.notation import listing, quoted


def read_later(sheet: Sheet, file: TableFile, table: Table) -> Dataset:
    """Unless it has its own `positive`, the same labels are +1 as in the first table."""
    first, is_binary = table.data, table.positive is None
    positive = next(each for each in (file.positive, table.positive, first.label_names[1]) if each is not None)
    labels = read_labels(sheet, sheet.label_column(str(file.label)), replace(file, positive=positive))
    if is_binary and file.positive is None and len(labels.names) > 2:
        sheet.problems.append(f"it has the labels {listing(labels.names)}, and the first table only two")
    unlabelled_rows = labels.drop_unlabelled()
    columns = _matching_columns(sheet, labels.column, first)

    columns |= {name: as_years(column) or column for name, column in columns.items() if name not in first.categories}
    numeric = [column for name, column in columns.items() if name not in first.categories]
    number_reader = NumberReader(sheet, numeric, file.decimal)
    features: dict[str, Numbers] = {}
    categories: dict[str, tuple[str, ...]] = {}
    for name, column in columns.items():
        if name in first.categories:
            features[name], categories[name] = _as_known_categories(column, first.categories[name])
        elif kinds.is_blank(column) or kinds.share_of_numbers(column) >= 0.5:
            features[name] = number_reader.read(column)
        else:
            cure = ". Write its dates as 2023-07-02" * looks_like_dates(column)
            sheet.problems.append(f"column {quoted(name)} holds text, but numbers or dates in the first table{cure}")
    predictions = {name: _calls(sheet, labels, columns[name], is_binary) for name in first.predictions}
    sheet.check()
    data = replace(
        first,
        labels=labels.are_positive(labels.positions),
        features=features,
        categories=categories,
        predictions=predictions,
        unlabelled_rows=unlabelled_rows,
        encoding=sheet.encoding,
        remarks=tuple(sheet.remarks),
        with_copies=None,
    )
    return data.without_copies if file.distinct else data


def lost_spellings(sheet: Sheet, first: Dataset) -> bool:
    """Whether a column was taken for plain numbers, where the first table has values such as 07 and 7b."""
    spelled = {name.casefold() for name in (*first.categories, *first.predictions)}
    return any(column.is_numeric_array and column.name.casefold() in spelled for column in sheet.columns)


def _matching_columns(sheet: Sheet, label: Column, first: Dataset) -> dict[str, Column]:
    others = [column for column in sheet.columns if column is not label]
    exact, folded = {each.name: each for each in others}, {each.name.casefold(): each for each in others}
    if missing := [name for name in first.features if name.casefold() not in folded]:
        sheet.problems.append(
            f"it lacks the first table's {listing(missing)}. Add them, or name them in `ignore` there"
        )
        sheet.check()
    return {name: exact.get(name, folded[name.casefold()]) for name in first.features}


def _as_known_categories(column: Column, known: tuple[str, ...]) -> tuple[Ints, tuple[str, ...]]:
    """A known value keeps its code, and a new one gets the next."""
    codes, later_names = as_categories(column)
    vocabulary, code_of = Vocabulary(known), {name: code for code, name in enumerate(known)}
    found = vocabulary.find(later_names)
    names = [
        vocabulary.names[at] if at >= 0 else MISSING if at == GAP else name
        for name, at in zip(later_names, found, strict=True)
    ]
    recoded = np.array([code_of.setdefault(name, len(code_of)) for name in names], np.int32)
    return recoded[codes], tuple(code_of)


def _calls(sheet: Sheet, labels: Labels, column: Column, is_binary: bool) -> Bools:
    positions = labels.positions_in(column)
    faulty = positions < 0 if is_binary and len(labels.names) > 1 else positions == GAP
    if faulty.any():
        place, cell = sheet.where(column, faulty)
        sheet.problems.append(f"{place}: {quoted(cell)} is no label, and in the first table this column is a model")
    return labels.are_positive(positions)
