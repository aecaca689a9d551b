"""Numbers as people type them, and as we print them."""

import math
import re
import unicodedata
from decimal import Decimal, InvalidOperation

from tui_erm.errors import InputError

LARGEST_DIGITS = 300


def plain(text: str) -> str:
    """Make users' text safe to print on one line: control characters, escapes among them, become spaces."""
    return "".join(" " if unicodedata.category(c) in ("Cc", "Cf", "Co", "Cs", "Zl", "Zp") else c for c in text)


def quoted(value: object) -> str:
    """A user's value, short enough for a message."""
    text = plain(str(value))
    return f"'{text}'" if len(text) <= 40 else f"'{text[:37]}...'"


def parse_power(text: str) -> tuple[int, int]:
    """Read 390, 1e4, 10_000, 10,000 or 3^10 as a base and an exponent."""
    base, caret, exponent = text.strip().replace("**", "^").partition("^")
    try:
        return _parse_integer(base), _parse_integer(exponent) if caret else 1
    except (InvalidOperation, ValueError):
        raise InputError(f"{quoted(text)} is not a whole number such as 390, 1e4 or 2^20") from None


def _parse_integer(text: str) -> int:
    if re.fullmatch(r"[1-9]\d{0,2}(,\d{3})+", text):
        text = text.replace(",", "")
    number = Decimal(text)
    if not number.is_finite() or number.adjusted() > 4000 or number != number.to_integral_value():
        raise ValueError(text)
    return int(number)


def parse_whole(text: str) -> int:
    base, exponent = parse_power(text)
    if exponent < 0 or (base < 0 and exponent != 1):
        raise InputError(f"{quoted(text)} is not a whole number such as 390, 1e4 or 2^20")
    if abs(base) > 1 and exponent > LARGEST_DIGITS / math.log10(abs(base)):
        raise InputError(f"{quoted(text)} is too large")
    return int(base**exponent)


def parse_real(text: str) -> float:
    """Read 0.05, 5e-2 or 5%."""
    bare = text.strip()
    try:
        number = float(Decimal(bare[:-1]) / 100 if bare.endswith("%") else bare)
    except (ArithmeticError, ValueError):
        number = math.nan
    if not math.isfinite(number):
        raise InputError(f"{quoted(text)} is not a number such as 0.05, 1e-6 or 5%")
    return number


def whole(number: int) -> str:
    return f"{number:,}" if number < 10**15 else from_log(math.log(number))


def compact(number: float) -> str:
    """A round number, as short as it can be written exactly: 500, 20k, 1M."""
    for size, suffix in ((1e9, "e9"), (1e6, "M"), (1e3, "k")):
        if size <= number < 1000 * size:
            return f"{number / size:g}{suffix}"
    return real(number)


def real(number: float) -> str:
    """A setting, with every digit that was typed."""
    return _tidy(f"{number:.12g}")


def exactly(number: float) -> str:
    """The shortest text that reads back as this very float."""
    return _tidy(repr(float(number)).removesuffix(".0"))


def rounded(number: float, digits: int = 3) -> str:
    return _tidy(f"{number:,.0f}" if 10**digits <= number < 1e7 else f"{number:.{digits}g}")


def risk(number: float) -> str:
    """Three decimals, unless they would show a small risk as zero."""
    return rounded(number, 2) if 1e-12 < abs(number) < 0.001 else f"{abs(number) if number > -1e-12 else number:.3f}"


def percent(share: float) -> str:
    """Three digits, or more where three would round up to 100%."""
    text = rounded(100 * share)
    return (real(100 * share) if text == "100" and share < 1 else text) + "%"


def from_log(log: float, digits: int = 3) -> str:
    """Write e^log, however far it lies outside the range of floats."""
    if log == -math.inf:
        return "0"
    if abs(log) < 700:
        number = math.exp(log)
        if number >= 10 ** (digits - 1) or math.isclose(number, float(f"{number:.{digits}g}"), rel_tol=1e-12):
            return rounded(number, digits)
        return _tidy(f"{number:#.{digits}g}").replace(".e", "e")  # 0.0500 keeps its zeros, since it is not 0.05
    exponent, fraction = divmod(log / math.log(10), 1)
    if abs(exponent) > 1e10:  # a float no longer holds the leading digits
        return f"10^({rounded(exponent, 4)})"
    mantissa, carry = f"{10**fraction:.{digits - 1}e}".split("e")
    return f"{mantissa}e{int(exponent) + int(carry)}"


def _tidy(text: str) -> str:
    return re.sub(r"e\+?(-?)0*(?=\d)", r"e\1", text)
