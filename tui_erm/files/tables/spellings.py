"""How people spell the two labels, in files and in arrays."""

import math
import unicodedata
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from tui_erm.notation import quoted

Meaning = float | str

# Each pair is (−1, +1). Spreadsheets translate TRUE and FALSE when they save, hence the other languages.
PAIRS: tuple[tuple[Meaning, Meaning], ...] = (
    (0.0, 1.0),
    (-1.0, 1.0),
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
USUAL = {word: word == pair[1] for pair in PAIRS for word in pair}
GAPS = frozenset({"", "na", "n/a", "#n/a", "<na>", "nan", "nat", "null", "none", "?", "–", "—", "."})


class SpellingError(Exception):
    """A value is not a label; the caller knows where it stands, and adds that to the message."""

    def __init__(self, spelling: str, problem: str) -> None:
        super().__init__(problem)
        self.spelling = spelling


def tidy(text: str) -> str:
    """Drop stray spaces and the characters that do not print."""
    text = " ".join(unicodedata.normalize("NFC", text).split())
    return text if text.isprintable() else "".join(filter(str.isprintable, text))


def meaning(spelling: str) -> Meaning | None:
    """What is left of a value without its case, spaces and number format, or None for a gap."""
    word = tidy(spelling).casefold()
    if word in GAPS:
        return None
    try:
        number = float(word.replace(",", ".").replace("−", "-"))
    except ValueError:
        return word
    return number if math.isfinite(number) else None


def is_probability(value: Meaning | None) -> bool:
    """Whether a value lies strictly between 0 and 1, or is a percentage."""
    if isinstance(value, str):
        return value.endswith("%") and isinstance(meaning(value[:-1]), float)
    return value is not None and 0 < value < 1


@dataclass(frozen=True)
class Vocabulary:
    """The values that count as labels in one table, and which of them are +1."""

    names: tuple[str, str]
    signs: Mapping[Meaning, bool]

    def read(self, counts: Mapping[str, int]) -> list[bool]:
        """Whether each of a column's spellings is +1."""
        values = {spelling: _checked(spelling) for spelling in counts}
        for spelling, value in values.items():
            if value not in self.signs:
                choice = " or ".join(map(quoted, self.names))
                raise SpellingError(spelling, f"{quoted(spelling)} is not a label. Write {choice}")
        if self.signs is USUAL and {0.0, -1.0} <= set(values.values()):
            # Beside −1, a 0 is more likely a tie or an abstention than a second way to say no.
            rarer = min((spelling for spelling in counts if values[spelling] in (0, -1)), key=counts.__getitem__)
            raise SpellingError(rarer, f"{quoted(rarer)} makes the column mix 0 and -1. Write either 0/1 or -1/1")
        return [self.signs[value] for value in values.values()]


def find_vocabulary(counts: Mapping[str, int]) -> Vocabulary:
    """Learn the two labels from how often each spelling occurs among the true ones."""
    totals: Counter[Meaning] = Counter()
    spelled: dict[Meaning, str] = {}
    for spelling, count in counts.items():
        value = _checked(spelling)
        totals[value] += count
        spelled.setdefault(value, spelling)
    if totals.keys() <= USUAL.keys() and totals.keys() != {0.0, -1.0}:
        return Vocabulary(_usual_names(spelled), USUAL)
    ranked = [value for value, _ in totals.most_common()]
    if len(ranked) == 1:
        only = spelled[ranked[0]]
        raise SpellingError(only, f"every label is {quoted(only)}. Add examples of the other label, or write 0/1")
    if len(ranked) > 2:
        first, second, third = (spelled[value] for value in ranked[:3])
        problem = f"{quoted(third)} is a third label, after {quoted(first)} and {quoted(second)}. Use two labels only"
        raise SpellingError(third, problem)
    # Sorting makes the choice of +1 independent of the order of the rows. A lone minus goes before a plus.
    low, high = sorted(ranked, key=lambda value: (value != "-", isinstance(value, str), value))
    return Vocabulary((tidy(spelled[low]), tidy(spelled[high])), {low: False, high: True})


def listing(names: Iterable[str], limit: int = 12) -> str:
    """The first few names, for a message."""
    shown = [quoted(name) for name in names]
    return ", ".join(shown[:limit]) + (f" and {len(shown) - limit:,} more" if len(shown) > limit else "")


def _checked(spelling: str) -> Meaning:
    value = meaning(spelling)
    if value is None:
        shown = f" ({quoted(spelling)})" if tidy(spelling) else ""
        raise SpellingError(spelling, f"the label is missing{shown}. Fill it in, or remove that example")
    if is_probability(value):
        problem = f"{quoted(spelling)} looks like a probability, not a label. Apply a threshold first, such as p >= 0.5"
        raise SpellingError(spelling, problem)
    return value


def _usual_names(spelled: Mapping[Meaning, str]) -> tuple[str, str]:
    first = next(iter(spelled))
    # A label that never occurs is named after its partner.
    names = [word if isinstance(word, str) else f"{word:g}" for word in next(pair for pair in PAIRS if first in pair)]
    for value, spelling in reversed(list(spelled.items())):
        names[USUAL[value]] = tidy(spelling)
    return names[0], names[1]
