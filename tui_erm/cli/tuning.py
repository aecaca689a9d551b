"""Tuning that affects the whole process. Only the launcher does it: a program that imports us stays as it was."""

import atexit
import gc
import os
import sys
from types import SimpleNamespace
from typing import Any

# plotext imports its manual and its self-tests, which take two thirds of its start-up.
PLOTEXT_STAND_INS: dict[str, Any] = {
    "plotext._doc.doc": SimpleNamespace(docs=None),
    "plotext._tests.run": SimpleNamespace(test=None),
}


def tune_process() -> None:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # its idle threads only slow the start
    # Freeing one large block teaches glibc to recycle our temporary arrays, instead of mapping fresh pages for each.
    bytes(30 << 20)
    atexit.register(gc.freeze)  # the last search for garbage takes a fifth of a second once numba is loaded
    for name, stand_in in PLOTEXT_STAND_INS.items():
        sys.modules.setdefault(name, stand_in)
