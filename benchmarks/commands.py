"""Whole commands, from start to exit, over the time to import NumPy and Textual."""

import subprocess
import sys

import tui_erm
from benchmarks.timing import Rows, seconds
from tui_erm.core.learners.trained import warm
from tui_erm.core.studies.chance import chance

COMMANDS = (
    ("--help", "<= 1"),
    ("bound hoeffding --epsilon 0.1 --delta 1e-300 --hypotheses 2^1000", "<= 1"),
    ("bound vc --epsilon 0.05 --delta 0.05 --vc-dimension 10 --format json", "<= 1"),
    ("list", ""),
    ("run threshold", ""),
    ("run threshold -n 1e9 --hypotheses 1e6 --trials 10", ""),
    ("sweep intervals --over k --values 1,2,3,4,5", ""),
    ("proof threshold", ""),
    ("proof realisable", ""),
    ("proof intervals", ""),
    ("proof threshold -n 1e9 --hypotheses 1e6", ""),
    ("snapshot moons --class boosting", "<= 23"),
    ("snapshot tumours --class logistic --view errors", "<= 17"),
    *((f"snapshot threshold --view {view}", "") for view in ("risk", "gap", "proof", "errors", "vc")),
)


def _wall(*arguments: str) -> float:
    def work() -> None:
        subprocess.run([sys.executable, *arguments], check=True, stdout=subprocess.DEVNULL)

    return first if (first := seconds(work)) > 1 else min(first, seconds(work, 4))


def _rare_to_five_percent() -> None:
    scenario = tui_erm.load("threshold", n=5000)
    estimates = filter(None, chance("gap", scenario.experiment, 10**5, 1e10))
    next(each for each in estimates if each.high < 1.05 * each.value)


def measure() -> Rows:
    warm()  # so that no command compiles
    base = _wall("-c", "import numpy, textual.app")
    for command, target in COMMANDS:
        taken = _wall("-m", "tui_erm", *command.split())
        yield f"{command} ({taken:.2f} s)", taken / base, target
    yield (
        "seconds to find a chance of 1e-44 to within 5%",
        seconds(_rare_to_five_percent),
        "<= 1",
    )
