"""Array types, and one fast scan. In every batch the last axis counts the trials."""

from collections.abc import Callable
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from tui_erm.core.numerics.dropping import drop_if_unwanted

Floats = NDArray[np.float64]
Ints = NDArray[np.integer[Any]]
Bools = NDArray[np.bool_]
Numbers = NDArray[Any]
Array = TypeVar("Array", bound=Numbers)

# From this many trials on, a batch is stored with its trials side by side; below it, one trial after another.
WIDE_BATCH = 128
PIECE = 2**16  # values whose temporary arrays all fit the cache


def running(operation: np.ufunc, values: Array) -> Array:
    """Accumulate down the first axis, in place."""
    if values.shape[1] < WIDE_BATCH:
        # Only on one column at a time does NumPy let other threads run, which matters when the columns are long.
        for part in values.T if len(values) > 20_000 else [values]:
            operation.accumulate(part, axis=0, out=part)
        return values
    # `accumulate` walks one trial at a time; whole rows use the processor's vector units.
    previous = values[0]
    for row in values[1:]:
        operation(previous, row, out=row)
        previous = row
    return values


def narrowest(limit: int, trials: int) -> type[np.signedinteger[Any]]:
    """The fastest integer type that holds ±limit. `accumulate` is slow on 16 bits, so only wide batches use them."""
    return np.int16 if limit < 2**15 and trials >= WIDE_BATCH else np.int32 if limit < 2**31 else np.int64


def for_scanning(values: Array) -> Array:
    """The same batch, laid out in memory as `running` and reductions like it."""
    return np.asarray(values, order="C" if values.shape[-1] >= WIDE_BATCH else "F")  # type: ignore[return-value]


def pick(values: Numbers, rows: Ints) -> Numbers:
    """One row's value from each trial."""
    return values[rows, np.arange(values.shape[1])]


def middle(ordered: Floats) -> float:
    """The median of values that are sorted already."""
    return float(ordered[len(ordered) // 2] + ordered[(len(ordered) - 1) // 2]) / 2


def without_nan(values: Floats | None) -> Floats:
    return np.empty(0) if values is None else values[~np.isnan(values)]


def in_pieces(compute: Callable[[slice], Floats], length: int) -> Floats:
    """`compute(slice(0, length))` along its last axis, without temporary arrays of that length."""
    first = compute(slice(0, min(PIECE, length)))
    if length <= PIECE:
        return first
    whole = np.empty((*first.shape[:-1], length))
    whole[..., :PIECE] = first
    for start in range(PIECE, length, PIECE):
        drop_if_unwanted()
        piece = slice(start, min(start + PIECE, length))
        whole[..., piece] = compute(piece)
    return whole
