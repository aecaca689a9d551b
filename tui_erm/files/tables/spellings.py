"""Which spellings in a column mean the same value, and which mean none."""

import re
import unicodedata
from collections.abc import Collection, Iterable
from decimal import Decimal

import numpy as np

from tui_erm.core.numerics.arrays import Ints
from tui_erm.files.tables.column import Column

Meaning = Decimal | str

# Each pair is (−1, +1). Spreadsheets translate TRUE and FALSE when they save, hence the other languages.
PAIRS: tuple[tuple[Meaning, Meaning], ...] = (
    (Decimal(0), Decimal(1)),
    (Decimal(-1), Decimal(1)),
    ("false", "true"),
    ("no", "yes"),
    ("negative", "positive"),
    ("neg", "pos"),
    ("f", "t"),
    ("n", "y"),
    ("falsch", "wahr"),
    ("faux", "vrai"),
    ("falso", "verdadero"),
    ("nein", "ja"),
    ("non", "oui"),
)
SPREADSHEET_ERRORS = {"#n/a", "#div/0!", "#value!", "#ref!", "#num!", "#name?", "#null!"}
NULLS = {"null", "\\n", "(null)", "[null]", "<null>"}  # as databases export them
GAPS = {
    "",
    "na",
    "n/a",
    "<na>",
    "nan",
    "-nan",
    "+nan",
    "nat",
    "none",
    "?",
    "-",
    "–",
    "—",
    ".",
    *NULLS,
    *SPREADSHEET_ERRORS,
}
NUMBER = re.compile(r"[-+]?(\d+([.,]\d*)?|[.,]\d+)(e[-+]?\d{1,3})?")
# Where a column holds both Aa and AA, 07 and 7, or 1.1 and 1.10, they are different codes and not careless typing.
CODE = re.compile(r"[^\W\d]{1,2}|0\d+|\d+\.\d*[1-9]0+|\d+,\d{3}")
GAP, STRANGER = -1, -2  # in place of a position among the values


def tidy(text: str) -> str:
    """Drop stray spaces, and the characters that take no room."""
    text = " ".join(unicodedata.normalize("NFC", text).split())
    return text if text.isprintable() else "".join(c for c in text if unicodedata.category(c) not in ("Cc", "Cf"))


def meaning(spelling: str) -> Meaning:
    """What is left of a value without its case, spaces and number format."""
    word = tidy(spelling).casefold().replace("−", "-")
    return Decimal(word.replace(",", ".")) if NUMBER.fullmatch(word) else word


def is_gap(spelling: str) -> bool:
    return spelling.strip().casefold() in GAPS


def is_probability(spelling: str) -> bool:
    """Whether a value lies strictly between 0 and 1, or is a percentage."""
    bare = spelling.strip().removesuffix("%")
    value = meaning(bare)
    return isinstance(value, Decimal) and (0 < value < 1 or bare != spelling.strip())


def usual_pair(values: Collection[Meaning]) -> tuple[Meaning, Meaning] | None:
    """The pair, such as no and yes, that all these values come from."""
    return next((pair for pair in PAIRS if values and all(value in pair for value in values)), None)


def synonyms(values: Collection[Meaning]) -> dict[Meaning, Meaning]:
    """Where the values only say yes or no in several usual ways, such as Y, yes and 1: each as a 0 or a 1."""
    usual: dict[Meaning, Meaning] = {word: Decimal(side) for pair in PAIRS for side, word in enumerate(pair)}
    words = [value for value in values if isinstance(value, str) and len(value) > 1]
    letters = [value for value in values if isinstance(value, str) and len(value) == 1]
    # By itself N may be normal and F faulty, and beside −1 a 0 is a third label.
    in_doubt = {0, -1} <= set(values) or not all(any(word[0] == letter for word in words) for letter in letters)
    return usual if len(values) > 2 and usual.keys() >= set(values) and not in_doubt else {}


class Vocabulary:
    """The distinct values of a column. `kept` are values even if they look like gaps. `merging` joins synonyms."""

    def __init__(self, spellings: Iterable[str], kept: Iterable[str] = (), merging: bool = False) -> None:
        meanings = {spelling: meaning(spelling) for spelling in map(tidy, spellings)}
        present = set(meanings.values())
        self._gaps = GAPS - _gap_words_in_use(present) - (set(map(meaning, kept)) & present - {""})
        filled = {spelling: value for spelling, value in meanings.items() if value not in self._gaps}
        self.synonyms = synonyms(set(filled.values())) if merging else {}
        self.pair = usual_pair({self.synonyms.get(value, value) for value in filled.values()})
        self._literal = not self.pair and _has_lookalike_codes(filled)

        named = {self._key(spelling): spelling for spelling in reversed(filled)}
        # The order must not depend on that of the rows. Of a usual pair, both values exist even if one never occurs.
        keys = self.pair or sorted(named, key=lambda key: (key != "-", isinstance(key, str), key))
        self.names = [named.get(key, str(key)) for key in keys]
        self._positions = {key: position for position, key in enumerate(keys)}

    def find(self, spellings: Iterable[str]) -> list[int]:
        """Each spelling's position in `names`, or GAP, or STRANGER. One usual pair translates into another."""
        keys = [None if meaning(spelling) in self._gaps else self._key(spelling) for spelling in spellings]
        pair = self.pair and usual_pair({key for key in keys if key is not None})
        positions = {pair[0]: 0, pair[1]: 1} if pair else self._positions
        return [GAP if key is None else positions.get(key, STRANGER) for key in keys]

    def positions_in(self, column: Column) -> Ints:
        """The same for each row."""
        return column.spread(np.array(self.find(column.spellings), np.int32))

    def _key(self, spelling: str) -> Meaning:
        value = meaning(spelling)
        return tidy(spelling) if self._literal else self.synonyms.get(value, value)


def _gap_words_in_use(values: set[Meaning]) -> set[Meaning]:
    """None can be a diagnosis, NA a region, and - a test result. Beside numbers, or yes and no, they are gaps."""
    others = values - GAPS
    words = [value for value in others if isinstance(value, str)]
    if not words or (len(others) == 2 and usual_pair(others)):
        return set()
    in_use: set[Meaning] = {"none"}
    if len(others) == 1 or all(len(word) == 2 for word in words):
        in_use.add("na")
    if len(others) == 1:
        in_use |= {"n/a", "null", "-"}
    if "+" in others:
        in_use.add("-")
    return values & in_use


def _has_lookalike_codes(meanings: dict[str, Meaning]) -> bool:
    first: dict[Meaning, str] = {}
    pairs = ((first.setdefault(value, spelling), spelling) for spelling, value in meanings.items())
    return any(one != other and (CODE.fullmatch(one) or CODE.fullmatch(other)) for one, other in pairs)
