"""Sorting a sheet's columns into labels, features, predictions and the rest."""

import numpy as np
from msgspec.structs import replace

from tui_erm.core.distributions.dataset import Dataset
from tui_erm.core.distributions.table import TableFile
from tui_erm.core.numerics.arrays import Bools, Numbers
from tui_erm.core.settings import Progress
from tui_erm.files.tables import kinds
from tui_erm.files.tables.column import Column
from tui_erm.files.tables.dates import as_years, looks_like_dates
from tui_erm.files.tables.features import NEARLY_ALL, NumberReader, as_categories, is_numeric
from tui_erm.files.tables.given import given_rows
from tui_erm.files.tables.labels import Labels
from tui_erm.files.tables.positive import read_labels
from tui_erm.files.tables.sheet import Sheet
from tui_erm.notation import left_out_lines, listing, quoted

IGNORED = "ignored, as asked"
FIRST_CELLS = 5  # with no label among them, a column is no prediction
MANY_CATEGORIES = 50


def read_dataset(sheet: Sheet, file: TableFile, progress: Progress = lambda _: None) -> Dataset:
    labels = read_labels(sheet, sheet.label_column(str(file.label)), file)
    labels.require_two_sides()
    unlabelled_rows, label = labels.drop_unlabelled(), labels.column

    columns, used, left_out = candidates(sheet, labels, file)
    dated = {column: years for column in columns if (years := as_years(column)) is not None}
    if dated:
        names = listing(column.name for column in dated)
        sheet.remarks.append(f"Read the dates in {names} as years: 2023.5 is the middle of 2023")
    columns, used = ([dated.get(column, column) for column in each] for each in (columns, used))
    numeric = set(filter(is_numeric, columns))
    left_out |= _uninformative([column for column in columns if column not in used], numeric, alone=not used)
    columns = [column for column in columns if column.name not in left_out]
    if not columns:
        reasons = "".join(f". {line}" for line in left_out_lines(left_out))
        cure = "Name fewer columns in `ignore`" if IGNORED in left_out.values() else "`use` keeps such a column"
        sheet.problems.append(f"it needs a feature beside {quoted(label.name)}{reasons}. {cure}")

    number_reader = NumberReader(sheet, [column for column in columns if column in numeric], file.decimal)
    features: dict[str, Numbers] = {}
    categories: dict[str, tuple[str, ...]] = {}
    for column in columns:
        if column in numeric:
            features[column.name] = number_reader.read(column)
        else:
            features[column.name], categories[column.name] = as_categories(column)
            _remark_on_categories(sheet, column, len(categories[column.name]))
        progress(len(features) / len(columns))
    sheet.check()

    data = Dataset(
        label=label.name,
        label_names=(labels.negative_name, labels.positive_name),
        labels=labels.are_positive(labels.positions),
        is_cut=labels.is_cut,
        features=features,
        categories=categories,
        predictions={} if labels.is_cut else _predictions(sheet, columns, labels),  # any amount would pass for one
        left_out=in_order(sheet, left_out),
        unlabelled_rows=unlabelled_rows,
        encoding=sheet.encoding,
        remarks=tuple(sheet.remarks),
    )
    if sheet.frame is not None:
        ignored = {name for name, reason in left_out.items() if reason == IGNORED}
        data = replace(data, given=given_rows(sheet, label, data, ignored))
    return data.without_copies if file.distinct else data


def candidates(sheet: Sheet, labels: Labels, file: TableFile) -> tuple[list[Column], list[Column], dict[str, str]]:
    """The columns that are not ignored, ids or empty; those that `use` names; and the reasons for the rest."""
    label = labels.column
    ignored, used = sheet.named("ignore", file.ignore, label), sheet.named("use", file.use, label)
    if both := [column for column in used if column in ignored]:
        sheet.problems.append(f"`ignore` and `use` both name {quoted(both[0].name)}")
    columns, left_out = [], {}
    for column, written_name in zip(sheet.columns, sheet.written_names, strict=True):
        if column is label:
            continue
        reason = None if column in used else kinds.id_or_empty(sheet, column, labels.vocabulary)
        if column in ignored:
            reason = IGNORED
        if reason is None:
            columns.append(column)
        elif written_name or reason != kinds.EMPTY:
            left_out[column.name] = reason
    return columns, used, left_out


def in_order(sheet: Sheet, left_out: dict[str, str]) -> dict[str, str]:
    return {column.name: left_out[column.name] for column in sheet.columns if column.name in left_out}


def _uninformative(columns: list[Column], numeric: set[Column], alone: bool) -> dict[str, str]:
    """Free text and counters. In an exercise with x = 1, 2, 3, … and nothing else, x is the feature."""
    texts = {column.name: reason for column in columns if column not in numeric and (reason := kinds.free_text(column))}
    counters = {column.name: kinds.COUNTER for column in columns if column in numeric and kinds.counts_rows(column)}
    return texts if alone and len(texts) + len(counters) == len(columns) else texts | counters


def _predictions(sheet: Sheet, columns: list[Column], labels: Labels) -> dict[str, Bools]:
    """The columns that hold nothing but labels."""
    predictions, near_misses = {}, []
    for column in columns:
        first_cells = (column.cell(example) for example in range(min(len(column), FIRST_CELLS)))
        if max(labels.vocabulary.find(first_cells)) < 0 or np.mean(labels.positions_in(column.glance) >= 0) < 0.5:
            continue
        positions = labels.positions_in(column)
        faulty = positions < 0
        if not faulty.any():
            predictions[column.name] = labels.are_positive(positions)
        elif np.count_nonzero(faulty) <= (1 - NEARLY_ALL) * len(faulty):
            example = int(faulty.argmax())
            cell = f"{quoted(column.cell(example))} in {sheet.row(example)}"
            near_misses.append(f"{quoted(column.name)} is no prediction, since {cell} is no label")
    sheet.remarks += near_misses if len(predictions) > len(near_misses) else []
    return predictions


def _remark_on_categories(sheet: Sheet, column: Column, count: int) -> None:
    if kinds.share_of_numbers(column) >= 0.5:
        sheet.remarks.append(f"Read {quoted(column.name)} as categories, since it mixes numbers and text")
    elif looks_like_dates(column):
        sheet.remarks.append(f"Read {quoted(column.name)} as categories. To order dates, write them as 2023-07-02")
    elif count > MANY_CATEGORIES:
        sheet.remarks.append(f"Read {quoted(column.name)} as {count:,} categories, which have no order")
