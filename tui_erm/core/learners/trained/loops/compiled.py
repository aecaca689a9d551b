"""What the loops share: the decorator that compiles them, their array types, and a fast tanh.

The points always lie on an array's last axis and on the innermost loop, so that the processor takes several at once.
"""

import inspect
import zlib
from collections.abc import Callable
from contextlib import AbstractContextManager
from importlib.resources import files
from typing import Annotated, Any, TypeVar, cast

import numba
import numpy as np
from numba import types
from numba.core import event
from numpy.typing import NDArray

Function = TypeVar("Function", bound=Callable[..., Any])

Count = Annotated[int, types.int64]
Number = Annotated[float, types.float64]
Random = Annotated[np.random.Generator, types.npy_rng]
Labels = Annotated[NDArray[np.bool_], types.boolean[::1]]
Labels2 = Annotated[NDArray[np.bool_], types.boolean[:, ::1]]
Doubles = Annotated[NDArray[np.float64], types.float64[::1]]
Doubles2 = Annotated[NDArray[np.float64], types.float64[:, ::1]]
Doubles3 = Annotated[NDArray[np.float64], types.float64[:, :, ::1]]
FixedDoubles2 = Annotated[NDArray[np.float64], types.Array(types.float64, 2, "C", readonly=True)]
Singles = Annotated[NDArray[np.float32], types.float32[::1]]
Singles2 = Annotated[NDArray[np.float32], types.float32[:, ::1]]
Bytes = Annotated[NDArray[np.uint8], types.uint8[::1]]
Bytes2 = Annotated[NDArray[np.uint8], types.uint8[:, ::1]]
Places2 = Annotated[NDArray[np.uint16], types.uint16[:, ::1]]

single = np.float32  # a bare 1.0 would turn the arithmetic around it into doubles, at half the speed
FAST_MATH = {"reassoc", "contract", "nnan", "ninf", "nsz"}  # sums may be reordered; true division is quick enough
OPTIONS: dict[str, Any] = {"nogil": True, "fastmath": FAST_MATH, "error_model": "numpy"}


def _checksum_of_loops() -> str:
    sources = sorted(file.read_bytes() for file in files(__package__).iterdir() if file.name.endswith(".py"))
    return f"{zlib.crc32(b''.join(sources)):08x}"


CHECKSUM = _checksum_of_loops()


def compiled(function: Function) -> Function:
    """Compile it now, for the types in its annotations, so that no later call has to wait."""
    parameters = inspect.signature(function).parameters.values()
    signature = tuple(parameter.annotation.__metadata__[0] for parameter in parameters)
    # numba names a loop's cache files after it, and would not notice a change to a part in another file.
    function.__qualname__ += f"_{CHECKSUM}"
    try:
        return cast(Function, _through_cache(function, signature))
    except (RuntimeError, OSError):  # neither the package's folder nor the user's cache can be written
        return cast(Function, numba.njit(signature, **OPTIONS)(function))


def _through_cache(function: Callable[..., Any], signature: tuple[Any, ...]) -> Any:
    compile_it = numba.njit(signature, cache=True, **OPTIONS)
    try:
        return compile_it(function)
    except Exception:  # a damaged file can raise anything, and any other error will come again
        numba.njit(cache=True)(function).recompile()  # with no signature, this only empties the loop's cache
        return compile_it(function)


def part(function: Function) -> Function:
    """A part of a compiled loop, which is compiled and cached with it."""
    return cast(
        Function, numba.njit(forceinline=True, no_cpython_wrapper=True, no_cfunc_wrapper=True, **OPTIONS)(function)
    )


class _Watcher(event.Listener):  # type: ignore[misc]
    def __init__(self, notice: Callable[[], None]) -> None:
        self.notice = notice

    def on_start(self, _: event.Event) -> None:
        self.notice()

    def on_end(self, _: event.Event) -> None:
        pass


def watching(notice: Callable[[], None]) -> AbstractContextManager[object]:
    """Call `notice` before each of the compiler's many passes over something that is not in its cache."""
    return event.install_listener("numba:run_pass", _Watcher(notice))


@part
def tanh(x: np.float32) -> np.float32:
    """The library's own takes only one number at a time."""
    return tanh_within_reach(within_reach(x))


@part
def within_reach(x: np.float32) -> np.float32:
    """Any further out, the ratio below would pass ±1."""
    return min(max(x, single(-5.2)), single(5.2))


@part
def tanh_within_reach(x: np.float32) -> np.float32:
    """A ratio of polynomials, fitted to within 1e-4."""
    s = x * x
    above = (s + single(158.563905)) * s + single(1567.64384)
    below = (single(19.5417143) * s + single(680.214719)) * s + single(1568.00147)
    return x * above / below


@part
def sigmoid(score: np.float32) -> np.float32:
    """The chance of +1 that a score stands for."""
    return single(0.5) + single(0.5) * tanh(single(0.5) * score)
