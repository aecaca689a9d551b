"""Sorting a file's columns into labels, features, predictions and the rest."""

from pathlib import Path

from tui_erm.core.distributions.dataset import Dataset
from tui_erm.core.labels import USUAL, SpellingError, Vocabulary, find_vocabulary, listing, meaning
from tui_erm.core.numerics.arrays import Bools, Floats
from tui_erm.core.settings import Progress
from tui_erm.errors import InputError
from tui_erm.files.tables import kinds
from tui_erm.files.tables.column import Column
from tui_erm.files.tables.header import letters
from tui_erm.files.tables.numbers import OTHER_MARK
from tui_erm.files.tables.sheet import Sheet
from tui_erm.files.tables.source import open_table
from tui_erm.notation import quoted


def read_dataset(path: Path, label: str, *, models_only: bool = False, progress: Progress | None = None) -> Dataset:
    """Read a CSV file, keeping only the predictions if `models_only`, and report the share read to `progress`."""
    report = progress or (lambda share: None)
    with open_table(path) as source:
        sheet = Sheet(source, label, report)
    try:
        vocabulary = find_vocabulary(sheet.label.counts)
    except SpellingError as error:
        raise sheet.error(sheet.label, sheet.label.first(error.spelling), str(error)) from None
    labels = _labels(sheet, sheet.label, vocabulary)

    columns, left_out = _candidates(sheet)
    marks = {mark for column in columns if not column.numbers.fault for mark in column.numbers.marks}
    features: dict[str, Floats] = {}
    predictions: dict[str, Bools] = {}
    for column in columns:
        if _is_model(column, vocabulary, may_be_feature=not models_only):
            if not models_only and not column.numbers.fault:
                features[column.name] = column.as_numbers()
            predictions[column.name] = _labels(sheet, column, vocabulary, ". If this column is not a model, remove it")
        elif not kinds.is_numeric(column):
            left_out[column.name] = "text, not labels"
        elif models_only:
            left_out[column.name] = "numbers, not labels"
        else:
            features[column.name] = _feature(sheet, column, marks)

    if not features and not predictions:
        wanted = f"labels such as {listing(vocabulary.names)}" + ("" if models_only else ", or of numbers")
        rest = f" It leaves out {listing(left_out)}." if left_out else ""
        raise InputError(f"{path} needs, beside {quoted(sheet.label.name)}, a column of {wanted}.{rest}")
    report(1.0)
    names = [column.name or f"column {letters(position)}" for position, column in enumerate(sheet.columns)]
    left_out = {name: left_out[name] for name in names if name in left_out}
    return Dataset(sheet.label.name, vocabulary.names, labels, features, predictions, left_out)


def _candidates(sheet: Sheet) -> tuple[list[Column], dict[str, str]]:
    """Split off the ids and the empty columns, with the reason for each."""
    columns: list[Column] = []
    left_out: dict[str, str] = {}
    first_named = next(position for position, column in enumerate(sheet.columns) if column.name)
    for position, column in enumerate(sheet.columns):
        if column is sheet.label:
            continue
        if not kinds.filled(column):
            if column.name:
                left_out[column.name] = "empty"
        elif position < first_named:
            left_out[f"column {letters(position)}"] = "an unnamed index"
        elif not column.name:
            spelling = next(spelling for spelling in column.counts if meaning(spelling) is not None)
            raise sheet.error(column, column.first(spelling), f"{quoted(spelling)} has no header. Name the column")
        elif kinds.ID_NAME.fullmatch(column.name):
            left_out[column.name] = "an id"
        else:
            columns.append(column)
    counters = {column.name: "numbers the rows" for column in columns if kinds.counts_rows(column)}
    # In an exercise with x = 1, 2, 3, … and nothing else, x is the feature.
    if len(counters) == len(columns):
        return columns, left_out
    return [column for column in columns if column.name not in counters], left_out | counters


def _is_model(column: Column, vocabulary: Vocabulary, *, may_be_feature: bool) -> bool:
    """Whether the column was meant as predictions, however faulty."""
    values = kinds.filled(column)
    if not may_be_feature:
        spelled_as_labels = any(kinds.holds_labels(values, signs) for signs in (vocabulary.signs, USUAL))
        return spelled_as_labels or kinds.holds_probabilities(values)
    if column.numbers.fault:
        return kinds.holds_labels(values, vocabulary.signs)
    if vocabulary.signs is USUAL and {0.0, -1.0} <= values.keys():
        return False
    # Small counts are often 0 or 1, so only a lone exception in a long column is taken for a typo.
    return kinds.count_strays(values, vocabulary.signs) <= (1 if values.total() >= 10 else 0)


def _labels(sheet: Sheet, column: Column, vocabulary: Vocabulary, other_cure: str = "") -> Bools:
    try:
        signs = vocabulary.read(column.counts)
    except SpellingError as error:
        raise sheet.error(column, column.first(error.spelling), f"{error}{other_cure}") from None
    if column.varied:
        last = next(reversed(column.counts))
        raise sheet.error(column, column.first(last), "the labels have too many spellings. Write each in one way")
    return column.take_labels(signs)


def _feature(sheet: Sheet, column: Column, file_marks: set[str]) -> Floats:
    numbers = column.numbers
    if numbers.fault:
        position, cell = numbers.fault
        problem = f"{quoted(cell)} is not a finite number" if cell.strip() else "the value is missing"
        raise sheet.error(column, column.example_of(position), f"{problem}. Write a number, or remove that example")
    # A column settles its own decimal mark if it can; then the other columns do; then it is the point.
    marks = numbers.marks or file_marks or {"."}
    for mark, (position, cell) in numbers.doubts.items():
        if mark not in numbers.marks and OTHER_MARK[mark] in marks:
            whole, decimal = cell.replace(mark, ""), cell.replace(mark, OTHER_MARK[mark])
            problem = f"{quoted(cell)} can be read in two ways. Write it as {whole.strip()} or as {decimal.strip()}"
            raise sheet.error(column, column.example_of(position), problem)
    return column.as_numbers()
