"""One table of settings, which drives the command line, the scenario keys, the sliders and their validation."""

import math
from collections.abc import Callable
from functools import partial
from typing import Any, Literal, get_args

from msgspec import Struct

from tui_erm import notation
from tui_erm.core.placed.rule import Placed
from tui_erm.core.theory.size import Size
from tui_erm.errors import InputError, SettingError

Ties = Literal["first", "random", "worst"]
TIES: tuple[Ties, ...] = get_args(Ties)
Select = Literal["srm", "holdout", "cv"]
ViewName = Literal["risk", "gap", "proof", "errors", "vc", "train", "bounds"]
VIEW_NAMES: tuple[ViewName, ...] = get_args(ViewName)
Larger = Literal["richer", "simpler"] | None  # what a larger value of a parameter makes its class
# "auto" and "textbook" stand for whichever suits the class. The rest are those of theory/risk_bounds.py.
BOUNDS = ("auto", "textbook", "hoeffding", "binomial", "vc", "hypergeometric", "rademacher", "test", "srm", "holdout")
Progress = Callable[[float], None]  # called with the share of some work that is done
LARGEST_N = 10**9
MOST_CELLS = 10**5  # of random labels
LAST_SAMPLE = 2**62
DEFAULT_TRIALS = 10_000


class Settings(Struct, frozen=True):
    """What an experiment needs to know besides the distribution and the class."""

    n: int = 100
    epsilon: float = 0.1
    delta: float = 0.05
    ties: Ties = "first"
    seed: int = 0
    repeats: int = 1
    shift: float = 0.0
    claimed: Size | None = None
    select: Select | None = None
    tune: str | None = None
    holdout: float = 0.2
    bound: str = "auto"
    test: int | None = None
    folds: int = 10
    sample: int = 0
    failing: bool = False
    rule: Placed | None = None


DEFAULTS = Settings()


class Setting(Struct, frozen=True):
    """How one setting is named, read and stepped through."""

    name: str
    symbol: str
    help: str
    reader: Callable[[str], Any]
    steps: tuple[Any, ...] = ()
    numeric: bool = True  # whether a file must give it as a number
    larger: Larger = None
    is_size: bool = False
    word: str = ""  # beside its symbol on the screen
    unit: str = ""

    @property
    def is_switch(self) -> bool:
        return self.reader is boolean

    def parse(self, value: object) -> Any:
        """Check a value from any source: a flag, a file, a keyboard or Python."""
        try:
            return self.reader(_spelled(value))
        except InputError as error:
            raise SettingError(f"{self.symbol} (`{self.name}`): {error}.") from None


def _spelled(value: object) -> str:
    if not isinstance(value, int) or value.bit_length() < 10_000:
        return str(value)
    if value < 0 or value.bit_count() > 1:  # Python refuses to write out so many digits
        raise InputError("write a number this large as text, such as '3^10000'")
    return f"2^{value.bit_length() - 1}"


def _within(parse: Callable[[str], Any], low: float, high: float) -> Callable[[str], Any]:
    def read(text: str) -> Any:
        if low <= (number := parse(text)) <= high:
            return number + 0  # which turns −0.0 into 0.0
        least, most = (notation.whole(end) if isinstance(end, int) else notation.real(end) for end in (low, high))
        allowed = f"at least {least}" if high == math.inf else f"{least} to {most}"
        raise InputError(f"{notation.quoted(text)} is out of range; use {allowed}")

    return read


whole_from, real_from = partial(_within, notation.parse_whole), partial(_within, notation.parse_real)


def share_from(low: float) -> Callable[[str], float]:
    def read(text: str) -> float:
        if not low <= (number := notation.parse_real(text)) < 1:
            raise InputError(f"{notation.quoted(text)} is out of range; use at least {notation.real(low)} and below 1")
        return number

    return read


def one_of(*choices: str) -> Callable[[str], str]:
    def read(text: str) -> str:
        if (choice := text.strip().lower()) not in choices:
            raise InputError(f"{notation.quoted(text)} is not one of {', '.join(choices)}")
        return choice

    return read


def _or_none(reader: Callable[[str], Any]) -> Callable[[str], Any]:
    return lambda text: None if text.strip().lower() in ("none", "off") else reader(text)


def _workers(text: str) -> int | str:
    return "auto" if text.strip().lower() == "auto" else whole_from(1, 256)(text)


def _finite_size(text: str) -> Size:
    if not (size := Size.parse(text)).finite:
        raise InputError("a bound needs a finite size, such as 1 or 1000")
    return size


def boolean(text: str) -> bool:
    return one_of("true", "false", "on", "off")(text) in ("true", "on")


def round_numbers(largest: int, leads: tuple[float, ...] = (1, 2, 5)) -> tuple[int, ...]:
    """1, 2, 5, 10, 20, … up to the largest."""
    numbers = {int(lead * 10**power) for power in range(len(str(largest))) for lead in leads}
    return tuple(sorted(number for number in numbers if number <= largest))


_N_STEPS = round_numbers(10**4, (1, 1.5, 2, 3, 4, 5, 7)) + round_numbers(LARGEST_N)[13:]
_EPSILON_STEPS = (0.001, 0.002, 0.005, 0.01, 0.02, 0.03, 0.05, 0.07, 0.1, 0.15, 0.2, 0.25, 0.3, 0.4, 0.5)
_DELTA_STEPS = (1e-9, 1e-6, 1e-4, 0.001, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.3, 0.5)
_CELLS_STEPS = round_numbers(MOST_CELLS)
_NOISE_STEPS = (0.0, 0.01, 0.02, 0.05, 0.1, 0.15, 0.2, 0.3, 0.4, 0.5)
_REPEATS_STEPS = (1, 2, 3, 5, 10, 20, 50, 100, 200, 500, 1000)
_SHIFT_STEPS = (0.0, 0.1, 0.25, 0.5, 0.75, 1.0)
_CLAIMED_STEPS = (*(Size(10**power) for power in range(4)), None)
_FOLDS_STEPS = (2, 3, 5, 10, 20, 50, 100)
_HOLDOUT_STEPS = (0.05, 0.1, 0.2, 0.3, 0.4, 0.5, 0.7)

# The controls come in this order. A class adds its parameters, which it declares itself.
SETTINGS = {
    setting.name: setting
    for setting in (
        Setting("class", "class", "The scenario's first class of this kind, or a new one.", str.strip, numeric=False),
        Setting("n", "N", "Points in a sample.", whole_from(1, LARGEST_N), _N_STEPS, word="points"),
        Setting("epsilon", "ε", "Accuracy: the error we tolerate.", share_from(1e-9), _EPSILON_STEPS, word="tolerance"),
        Setting(
            "delta", "δ", "The chance of a miss that we tolerate.", share_from(1e-307), _DELTA_STEPS, word="bad luck"
        ),
        Setting(
            "hypotheses",
            "|H|",
            "Size of the class: a number, 2^K or inf.",
            Size.parse,
            numeric=False,
            larger="richer",
            is_size=True,
            word="rules",
        ),
        Setting("bound", "bound", f"The bound to quote: {', '.join(BOUNDS[:-2])}.", one_of(*BOUNDS), BOUNDS, False),
        Setting(
            "test",
            "test",
            "The further points that the test bound uses, or none for a quarter of N.",
            _or_none(whole_from(1, LARGEST_N)),
            round_numbers(10**5),
            numeric=False,
        ),
        Setting("cells", "cells", "The cells that each get a random label.", whole_from(1, MOST_CELLS), _CELLS_STEPS),
        Setting("noise", "noise", "The chance that a label is flipped.", real_from(0, 1), _NOISE_STEPS),
        Setting("repeats", "repeats", "Copies of each point among the N.", whole_from(1, LARGEST_N), _REPEATS_STEPS),
        Setting("shift", "shift", "The share of new points from a shifted world.", real_from(0, 1), _SHIFT_STEPS),
        Setting(
            "claimed",
            "claimed",
            "The |H| that the bounds are told, or none.",
            _or_none(_finite_size),
            _CLAIMED_STEPS,
            numeric=False,
        ),
        Setting(
            "select",
            "select",
            "Pick the size on each sample: srm, holdout, cv or none.",
            _or_none(one_of(*get_args(Select))),
            (None, *get_args(Select)),
            numeric=False,
        ),
        Setting(
            "tune",
            "tune",
            "The parameter that select picks; none is the size.",
            _or_none(notation.our_spelling),
            numeric=False,
        ),
        Setting(
            "holdout",
            "holdout",
            "The share of the points that a holdout keeps aside.",
            share_from(1e-9),
            _HOLDOUT_STEPS,
        ),
        Setting(
            "folds",
            "folds",
            "The parts that cross-validation cuts a sample into.",
            whole_from(2, LARGEST_N),
            _FOLDS_STEPS,
        ),
        Setting("ties", "ties", "ERM's pick among equals: first, random or worst.", one_of(*TIES), TIES, False),
        Setting("seed", "seed", "Seed of every random draw.", whole_from(0, 2**63 - 1)),
        Setting(
            "population",
            "population",
            "Treat a table's rows as the whole world, and draw them with repeats.",
            boolean,
            (False, True),
            numeric=False,
        ),
        Setting(
            "distinct", "distinct", "Keep one of a table's rows that are equal.", boolean, (False, True), numeric=False
        ),
        Setting("sample", "sample", "Which sample is on screen.", whole_from(0, LAST_SAMPLE)),
        Setting("failing", "failing", "Show a sample on which things go wrong.", boolean, numeric=False),
        Setting(
            "rule", "rule", "A rule of your own, such as threshold:170, or none.", _or_none(Placed.parse), numeric=False
        ),
    )
}
SAMPLE_SETTINGS = ("sample", "failing", "rule")  # they are about the sample on screen, and change no summary
BOUND_SETTINGS = ("delta", "claimed", "bound", "test")  # they change the bound that is quoted, and no sample
JUDGING_SETTINGS = ("epsilon", *BOUND_SETTINGS, "rule")  # they judge trials, so changing them needs no new ones
TRIALS = Setting("trials", "trials", "Samples to simulate.", whole_from(1, 10**10))
WORKERS = Setting(
    "workers", "workers", "Processes to use; auto is all cores for long work. Results stay the same.", _workers
)
