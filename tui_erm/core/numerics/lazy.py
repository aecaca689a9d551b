"""`cached_property` without the lock that Python 3.11 shares among all instances.

With it, the interface would wait for the simulation thread to finish building some other class's tables.
"""

import functools
from contextlib import nullcontext
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from functools import cached_property as cached_property
else:

    class cached_property(functools.cached_property):
        def __init__(self, compute: object) -> None:
            super().__init__(compute)
            self.lock = nullcontext()
