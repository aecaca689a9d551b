"""Loading the compiled loops, which takes a second, and several more on a machine's first use, while numba compiles.

That happens on a thread of its own, so that whoever waits for it can still be dropped or interrupted.
"""

import atexit
import threading
from importlib import import_module
from types import ModuleType
from typing import ClassVar

from tui_erm.core.learners.base import Learner
from tui_erm.core.numerics.announcing import announce_compilation
from tui_erm.core.numerics.dropping import Dropped, drop_if_unwanted

KINDS = ("perceptron", "logistic", "network", "boosting", "polynomial")
_one_at_a_time = threading.Lock()


class _Loader(threading.Thread):
    def __init__(self, kind: str) -> None:
        super().__init__(name=f"loading {kind}", daemon=True)
        self.kind = kind
        self.compiling = self.stopping = False
        self.finished = threading.Event()
        self.loops: ModuleType | None = None
        self.error: BaseException | None = None

    def run(self) -> None:
        try:
            with _one_at_a_time, import_module(f"{__package__}.loops.compiled").watching(self._notice):
                self.loops = import_module(f"{__package__}.loops.{self.kind}")
        except (Exception, Dropped) as error:
            self.error = error
        self.finished.set()

    def _notice(self) -> None:
        self.compiling = True
        if self.stopping and threading.current_thread() is self:
            raise Dropped


_loaders: dict[str, _Loader] = {}


def is_loaded(kind: str) -> bool:
    return kind in _loaders and _loaders[kind].loops is not None


def load(kind: str) -> ModuleType:
    """The module in `loops` for this kind of learner."""
    if kind not in _loaders and _loaders.setdefault(kind, new := _Loader(kind)) is new:
        new.start()
        atexit.register(_stop_loaders)
    loader, announced = _loaders[kind], False
    while loader.loops is None:
        if loader.error:
            raise loader.error
        if loader.compiling and not announced:
            announce_compilation(kind)
            announced = True
        drop_if_unwanted()
        loader.finished.wait(0.02)
    return loader.loops


def _stop_loaders() -> None:
    """A process that ends while a thread is inside LLVM crashes, so first let each reach the compiler's next pass."""
    for loader in _loaders.values():
        loader.stopping = True
    for loader in _loaders.values():
        loader.join()


class Compiled(Learner):
    """A learner whose inner loops are compiled."""

    kind: ClassVar[str]  # of its family, and the name of its module in `loops`

    @property
    def loops(self) -> ModuleType:
        return load(self.kind)

    @property
    def ready(self) -> bool:
        return is_loaded(self.kind)

    def prepare(self) -> None:
        load(self.kind)


def warm() -> None:
    """Load every learner's loops now, and leave them in numba's cache for later processes."""
    for kind in KINDS:
        load(kind)
