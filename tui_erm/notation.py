"""Numbers as people type them, and as we print them."""

import math
import re
import unicodedata
from collections.abc import Iterable, Mapping
from decimal import Decimal, InvalidOperation, Overflow
from typing import SupportsInt

from tui_erm.errors import InputError

LARGEST_DIGITS = 300  # of a whole number that is used as such
LONGEST_NUMBER = 4000  # digits in any number; a little further on, Python refuses to read or write one
OUR_SPELLINGS = {"realizable": "realisable", "memoriser": "memorizer", "tumors": "tumours", "neighbors": "neighbours"}


def plain(text: str) -> str:
    """Make users' text safe to print on one line: control characters, escapes among them, become spaces."""
    return "".join(" " if unicodedata.category(c) in ("Cc", "Cf", "Co", "Cs", "Zl", "Zp") else c for c in text)


def flag_of(name: str) -> str:
    """A setting's name on a command line."""
    return f"-{name}" if len(name) == 1 else f"--{name.replace('_', '-')}"


def quoted(value: object) -> str:
    """A user's value, short enough for a message."""
    if isinstance(value, int) and abs(value) >= 10**LONGEST_NUMBER:
        return f"a number of over {LONGEST_NUMBER:,} digits"
    return f"'{shortened(str(value))}'"


def shortened(text: str, length: int = 40) -> str:
    return plain(text if len(text) <= length else f"{text[: length - 3]}...")


def listing(names: Iterable[str], limit: int = 12) -> str:
    """The first few names, for a message."""
    every = list(names)
    return ", ".join(map(quoted, every[:limit])) + (f" and {len(every) - limit:,} more" if len(every) > limit else "")


def counted(count: SupportsInt, noun: str) -> str:
    return f"{int(count):,} {noun}{'' if int(count) == 1 else 's'}"


def left_out_lines(reasons: Mapping[str, str]) -> list[str]:
    """One line for each reason to leave out a table's columns."""
    return [
        f"Left out {listing(name for name in reasons if reasons[name] == reason)}: {reason}"
        for reason in dict.fromkeys(reasons.values())
    ]


def our_spelling(name: str) -> str:
    """British and American spellings name the same thing."""
    return OUR_SPELLINGS.get(name, name)


def is_arithmetic(text: str) -> bool:
    """Whether it is a fraction, a power or a percentage, which TOML can hold only as text."""
    return any(sign in text for sign in ("/", "^", "**", "%"))


def parse_power(text: str) -> tuple[int, int]:
    """Read 390, 1e4, 10_000, 10,000, 3^10 or 3**10 as a base and an exponent."""
    base, exponent = _split_power(text)
    try:
        return _parse_integer(base), _parse_integer(exponent)
    except OverflowError:
        raise InputError(f"{quoted(text)} has over {LONGEST_NUMBER:,} digits") from None
    except (InvalidOperation, ValueError):
        raise InputError(f"{quoted(text)} is not a whole number such as 390, 1e4 or 2^20") from None


def _split_power(text: str) -> tuple[str, str]:
    base, caret, exponent = text.strip().replace("**", "^").partition("^")
    return base, exponent if caret else "1"


def _parse_integer(text: str) -> int:
    if re.fullmatch(r"[1-9]\d{0,2}(,\d{3})+", text):
        text = text.replace(",", "")
    number = Decimal(text)
    if not number.is_finite() or number != number.to_integral_value():
        raise ValueError(text)
    if number.adjusted() > LONGEST_NUMBER:
        raise OverflowError(text)
    return int(number)


def parse_whole(text: str) -> int:
    base, exponent = parse_power(text)
    if exponent < 0 or (base < 0 and exponent != 1):
        raise InputError(f"{quoted(text)} is not a whole number such as 390, 1e4 or 2^20")
    if abs(base) > 1 and exponent > LARGEST_DIGITS / math.log10(abs(base)):
        raise InputError(f"{quoted(text)} is too large")
    return int(base**exponent)


def parse_real(text: str) -> float:
    """Read 0.05, 5e-2, 5%, 1/8, 2^-10 or 1/2**10."""
    bare = text.strip()
    above, slash, below = bare.removesuffix("%").partition("/")
    try:
        exact = _parse_decimal(above) / _parse_decimal(below if slash else "1")
        number = float(exact / 100 if bare.endswith("%") else exact)
    except Overflow:
        number = math.inf
    except (ArithmeticError, ValueError):
        raise InputError(f"{quoted(text)} is not a number such as 0.05, 1e-6, 1/8 or 5%") from None
    if math.isinf(number):
        raise InputError(f"{quoted(text)} is too large")
    return number


def _parse_decimal(text: str) -> Decimal:
    base, exponent = map(Decimal, _split_power(text))
    if not (base.is_finite() and exponent.is_finite()):
        raise ValueError(text)
    return (abs(base) ** exponent).copy_sign(base)  # −2^2 is −4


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
