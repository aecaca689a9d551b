"""Array types, and one fast scan. In every batch the last axis counts the trials."""

from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.integer[Any]]
Bools = NDArray[np.bool_]
Numbers = NDArray[Any]
Array = TypeVar("Array", bound=Numbers)


def running(operation: np.ufunc, values: Array) -> Array:
    """Accumulate down the first axis, in place."""
    if values.ndim == 1 or values.shape[-1] < 128:
        operation.accumulate(values, axis=0, out=values)
        return values
    # `accumulate` walks one trial at a time; whole rows use the processor's vector units.
    previous = values[0]
    for row in values[1:]:
        operation(previous, row, out=row)
        previous = row
    return values


def narrowest(limit: int) -> type[np.signedinteger[Any]]:
    """The smallest integer type that holds ±limit, since narrow arrays are fast."""
    return np.int16 if limit < 2**15 else np.int32 if limit < 2**31 else np.int64
