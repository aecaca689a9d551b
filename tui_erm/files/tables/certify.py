"""Counting each model's errors, in a file or in arrays, and noticing what would make the certificate mislead."""

from collections.abc import Iterator
from numbers import Real
from typing import Any

import numpy as np
from msgspec.structs import replace

from tui_erm.core.distributions.table import TableFile
from tui_erm.core.numerics.arrays import Bools, Ints
from tui_erm.core.settings import Progress
from tui_erm.core.theory.certify import Certificate, certificate
from tui_erm.errors import InputError, SettingError
from tui_erm.files.tables import kinds
from tui_erm.files.tables.column import Column
from tui_erm.files.tables.frames import named_columns, sheet_of
from tui_erm.files.tables.keywords import KEYS, open_sheet, table_keys
from tui_erm.files.tables.labels import Labels
from tui_erm.files.tables.positive import read_labels
from tui_erm.files.tables.reader import IGNORED, candidates, in_order
from tui_erm.files.tables.sheet import Sheet
from tui_erm.files.tables.spellings import GAP, PAIRS, STRANGER, is_probability, meaning
from tui_erm.notation import counted, left_out_lines, listing, quoted

USUAL_WORDS = {word for pair in PAIRS for word in pair}


def certify(
    labels: Any, predictions: Any = None, delta: float = 0.05, *, progress: Progress = lambda _: None, **keywords: Any
) -> Certificate:
    """Bound the true risk of models that were fixed before these examples were seen.

    Give the labels and each model's predictions by name, or else one file or table with its `label` column.
    """
    if not (isinstance(delta, Real) and 0 < float(delta) < 1):
        raise InputError(f"delta is {delta!r}. It must lie strictly between 0 and 1, such as 0.05.")
    if unknown := keywords.keys() - set(KEYS):
        raise InputError(f"There is no keyword {quoted(min(unknown))}. The keywords are {', '.join(KEYS)}.")
    keys = table_keys(keywords)
    if predictions is None:
        sheet, file = open_sheet(labels, keys, progress)
        truth = read_labels(sheet, sheet.label_column(str(file.label)), file, merging=False)
        models, left_out = _find_models(sheet, truth, file)
    else:
        sheet = _sheet_of_arrays(labels, predictions, keys)
        truth = read_labels(sheet, sheet.columns[0], TableFile("", "", **keys), merging=False)
        left_out = {column.name: IGNORED for column in sheet.named("ignore", keys.get("ignore"), truth.column)}
        models = [column for column in sheet.columns[1:] if column.name not in left_out]

    _refuse_gaps(sheet, truth.column, truth.positions, "label")
    _check_models(sheet, truth, models, left_out)
    wrong, warnings = {}, []
    for model in _without_probabilities(sheet, truth, models):
        wrong[model.name], strangers = _find_errors(sheet, truth, model)
        warnings += strangers
    sheet.check()

    read = {
        "rows": len(truth.column),
        "unlabelled_rows": 0,
        "features": list(wrong),
        "positive": truth.positive_name or None,
        "encoding": sheet.encoding,
    }
    warnings = [*sheet.remarks, *warnings, *_perfect_models(wrong), *_repeated_ids(sheet, left_out)]
    found = certificate(wrong, delta)
    return replace(found, warnings=tuple(warnings), left_out=in_order(sheet, left_out), read=read)


def _sheet_of_arrays(labels: Any, predictions: Any, keys: dict[str, Any]) -> Sheet:
    if unused := keys.keys() - {"positive", "ignore"}:
        raise SettingError(f"`{min(unused)}` goes only with one whole table, as in certify(table, label='y').")
    models = named_columns(predictions)
    if models is None:
        raise InputError("predictions must map each model's name to its labels, such as {'tree': [0, 1, 1]}.")
    if unused_models := [name for name, values in models if hasattr(values, "predict")]:
        raise InputError(f"{quoted(unused_models[0])} is a model. Give its predictions, as in model.predict(X).")
    name = "labels"
    while any(name == model for model, _ in models):
        name = f"true {name}"
    return sheet_of("The input", [(name, labels), *models], keys.get("ignore"))


def _find_models(sheet: Sheet, truth: Labels, file: TableFile) -> tuple[list[Column], dict[str, str]]:
    columns, used, left_out = candidates(sheet, truth, file)
    for column in columns:
        if column not in used and (reason := _why_no_model(column, truth)):
            left_out[column.name] = reason
    return [column for column in columns if column.name not in left_out], left_out


def _why_no_model(column: Column, truth: Labels) -> str | None:
    """In doubt a column is a model: one too many only loosens the limits."""
    seen = column if kinds.is_blank(column.glance) else column.glance
    found = dict(zip(seen.spellings, truth.vocabulary.find(seen.spellings), strict=True))
    counts = {spelling: count for spelling, count in seen.counts.items() if found[spelling] != GAP}
    rows, labelled = sum(counts.values()), sum(count for spelling, count in counts.items() if found[spelling] >= 0)
    is_numeric = kinds.share_of_numbers(column) >= 0.5
    if labelled < rows and kinds.counts_rows(column):
        return kinds.COUNTER
    if truth.is_cut and is_numeric:
        return None
    is_near = len(counts) <= len(truth.names) + 1 if is_numeric else not kinds.free_text(column.glance)
    if 2 * labelled >= rows or (labelled and is_near):
        return None

    usual = {spelling: n for spelling, n in counts.items() if meaning(spelling) in USUAL_WORDS}
    # In a column of F and M, the F does not stand for "false".
    is_coincidence = len(usual) == 1 < len(counts) and not is_numeric and len(next(iter(usual)).strip()) == 1
    if 2 * sum(usual.values()) >= rows and not is_coincidence:
        return None
    chances = sum(n for spelling, n in counts.items() if is_probability(spelling))
    if chances and 10 * (chances + sum(usual.values())) >= 9 * rows:
        return None  # a model, which is then refused
    return "numbers, not labels" if is_numeric else "text, not labels"


def _check_models(sheet: Sheet, truth: Labels, models: list[Column], left_out: dict[str, str]) -> None:
    if not models:
        reasons = "".join(f". {line}" for line in left_out_lines(left_out))
        sheet.problems.append(
            f"there are no models: no other column holds labels such as {listing(truth.names, 3)}{reasons}"
        )
    written = [name for name, column in zip(sheet.written_names, sheet.columns, strict=True) if column in models]
    if twins := [name for position, name in enumerate(written) if name and name in written[:position]]:
        sheet.problems.append(f"two columns are named {quoted(twins[0])}. Rename one")


def _without_probabilities(sheet: Sheet, truth: Labels, models: list[Column]) -> list[Column]:
    """The first such column is a problem by itself, and the others are one more."""
    faulty = [model for model in models if truth.probabilities_in(model).any()]
    if faulty:
        place, cell = sheet.where(faulty[0], truth.probabilities_in(faulty[0]))
        cure = "Apply a threshold first, such as p >= 0.5, or name the column in `ignore`"
        sheet.problems.append(f"{place}: {quoted(cell)} looks like a probability, not a label. {cure}")
    if len(faulty) > 1:
        others = listing((model.name for model in faulty[1:]), 3)
        sheet.problems.append(
            f"the same goes for {others}. Each model needs its predicted labels, and not its features"
        )
    return [model for model in models if model not in faulty]


def _find_errors(sheet: Sheet, truth: Labels, model: Column) -> tuple[Bools, list[str]]:
    """Where a model is wrong, and a warning if some of its values are no label."""
    positions = truth.positions_in(model)
    _refuse_gaps(sheet, model, positions, "prediction")
    strangers: Bools = positions == STRANGER
    if truth.positive:
        wrong = strangers | (truth.are_positive(positions) != truth.are_positive(truth.positions))
    else:
        wrong = positions != truth.positions
    if not strangers.any():
        return wrong, []
    first = int(strangers.argmax())
    warning = (
        f"{quoted(model.name)} has {counted(np.count_nonzero(strangers), 'prediction')} found nowhere among the "
        f"labels, from {quoted(model.cell(first))} in {sheet.row(first)}. Each counts as wrong"
    )
    if strangers.all():
        warning += f". If it is a model, spell its predictions as the labels are: {listing(truth.names, 3)}"
    return wrong, [warning]


def _refuse_gaps(sheet: Sheet, column: Column, positions: Ints, what: str) -> None:
    if (positions == GAP).any():
        place, cell = sheet.where(column, positions == GAP)
        spelled = f" ({quoted(cell)})" if cell.strip() else ""
        sheet.problems.append(f"{place}: the {what} is missing{spelled}. Fill it in, or remove that example")


def _perfect_models(wrong: dict[str, Bools]) -> Iterator[str]:
    if perfect := [name for name, rows in wrong.items() if not rows.any()]:
        yield (
            f"No errors by {listing(perfect)}. The limits do not hold for a copy of the labels, "
            "or for a model scored on its training rows"
        )


def _repeated_ids(sheet: Sheet, left_out: dict[str, str]) -> Iterator[str]:
    for column in sheet.columns:
        if left_out.get(column.name) in (kinds.AN_ID, kinds.AN_INDEX) and len(column.spellings) < len(column):
            repeated = {spelling: count for spelling, count in kinds.filled(column).items() if count > 1}
            if repeated:
                yield (
                    f"{quoted(column.name)} has {counted(len(repeated), 'repeated id')}, such as "
                    f"{quoted(next(iter(repeated)))}. The limits do not hold if the rows are not independent"
                )
