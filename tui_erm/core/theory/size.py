"""|H|, held as a power so that 2^K is never expanded."""

import math

from msgspec import Struct

from tui_erm import notation
from tui_erm.errors import InputError

EXACT_BITS = 53


class Size(Struct, frozen=True):
    """The number base^exponent, or infinity where there is no base."""

    base: int | None
    exponent: int = 1

    @classmethod
    def parse(cls, value: str | float) -> "Size":
        text = str(value).strip().lower()
        if text in ("inf", "infinite", "infinity", "∞"):
            return INFINITE
        base, exponent = notation.parse_power(text)
        if base < 1 or not 0 <= exponent <= 10**15:
            raise InputError(f"{notation.quoted(value)} must be at least 1, with an exponent from 0 to 1e15")
        return cls(base, exponent)

    @property
    def finite(self) -> bool:
        return self.base is not None

    @property
    def log(self) -> float:
        return math.inf if self.base is None else self.exponent * math.log(self.base)

    @property
    def count(self) -> int | None:
        """The number itself, where a float would hold it exactly."""
        if self.base is None or self.log > (EXACT_BITS + 1) * math.log(2):
            return None
        count: int = self.base**self.exponent
        return count if count <= 2**EXACT_BITS else None

    @property
    def bits(self) -> int | None:
        """K, where the size is 2^K."""
        if self.base is None or self.base.bit_count() != 1:
            return None
        return (self.base.bit_length() - 1) * self.exponent

    def as_json(self) -> int | str:
        """The form used in JSON, scenario files and flags."""
        if self.base is None:
            return "inf"
        if self.count is not None:
            return self.count
        if self.bits is not None:
            return f"2^{self.bits}"
        return str(self.base) if self.exponent == 1 else f"{self.base}^{self.exponent}"

    def __str__(self) -> str:
        if self.base is None:
            return "∞"
        return notation.whole(self.base) if self.exponent == 1 else f"{self.base}^{self.exponent}"


INFINITE = Size(None)
