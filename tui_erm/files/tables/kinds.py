"""What a column was meant to be, judged by most of its cells so that one typo cannot hide it."""

import math
import re
from collections import Counter
from collections.abc import Mapping

import numpy as np

from tui_erm.core.labels import USUAL, Meaning, is_probability, meaning
from tui_erm.files.tables.column import Column
from tui_erm.files.tables.numbers import parse

ID_NAME = re.compile(
    r"(?i:(.*[\W_])?(id|uuid|guid)|id[\W_].*|unnamed: \d+|level_\d+|\.\.\.\d+|#|key|idx|index|nr\.?|no\.|rownames"
    r"|(row|line|record|sample|example|case|user|patient)[\W_]?(id|index|idx|number|num|no\.?|nr\.?)|row)"
    r"|.*[a-z]I[dD]"
)


def filled(column: Column) -> Counter[Meaning]:
    """How often each value occurs, gaps aside."""
    values: Counter[Meaning] = Counter()
    for spelling, count in column.counts.items():
        if (value := meaning(spelling)) is not None:
            values[value] += count
    return values


def is_numeric(column: Column) -> bool:
    """Whether at least half of the filled cells are numbers."""
    numbers = sum(count for spelling, count in column.counts.items() if math.isfinite(parse(spelling)[0]))
    return 2 * numbers >= filled(column).total()


def counts_rows(column: Column) -> bool:
    """Whether the column holds a run of whole numbers, each once and in any order."""
    if column.numbers.fault or len(column.counts) < 4 or max(column.counts.values()) > 1:
        return False
    values = np.sort(column.as_numbers())
    return bool(values[0].is_integer() and (np.diff(values) == 1).all())


def holds_probabilities(values: Counter[Meaning]) -> bool:
    """Whether nearly all the values lie from 0 to 1, and some strictly between."""
    between = sum(count for value, count in values.items() if is_probability(value))
    return between > 0 and 10 * (between + values[0.0] + values[1.0]) >= 9 * values.total()


def holds_labels(values: Counter[Meaning], signs: Mapping[Meaning, bool]) -> bool:
    """Whether at least half of the values are labels."""
    labels = values.keys() & signs.keys()
    strays = count_strays(values, signs)
    # In a column of F and M, the F does not stand for "false".
    coincidence = signs is USUAL and labels <= {"f", "t", "n", "y"} and len(labels) == 1 and strays > 1
    return 2 * strays <= values.total() and not coincidence


def count_strays(values: Counter[Meaning], signs: Mapping[Meaning, bool]) -> int:
    """How many of the values are not labels."""
    return sum(count for value, count in values.items() if value not in signs)
