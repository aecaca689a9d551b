"""What free cores add for a trained learner: to a curve that fills in, as in the app, and to a snapshot."""

import sys
from functools import partial

import tui_erm
from benchmarks.timing import Rows, seconds
from tui_erm.core.learners.trained import warm
from tui_erm.core.live.crew import Crew
from tui_erm.core.live.lab import Lab, Question
from tui_erm.core.live.results import settle

CURVES = (("moons", "network"), ("moons", "boosting"), ("tumours", "network"), ("tumours", "boosting"))


def _fill_in(question: Question, crew: Crew) -> None:
    settle(question, lab=Lab(crew.help_with))


def measure() -> Rows:
    warm()
    sys.setswitchinterval(0.0005)  # as the app does
    for name, kind in CURVES:
        question = Question(tui_erm.load(name, class_=kind).experiment, frozenset({"curve"}), trials=2000)
        alone, crew = seconds(partial(_fill_in, question, Crew(0)), 2), Crew()
        starting, helped = seconds(partial(_fill_in, question, crew)), seconds(partial(_fill_in, question, crew), 2)
        crew.dismiss()
        in_workers = seconds(partial(settle, question, workers="auto"), 2)
        yield f"the curve of {kind} on {name} ({helped:.1f} s): times one core", alone / helped, ">= 1.6"
        yield f"the same while the other process starts ({starting:.1f} s)", alone / starting, ""
        yield f"the same in a snapshot's workers ({in_workers:.1f} s)", alone / in_workers, ">= 1.7"
