"""Empirical risk minimisation, with the truth beside the bound. See docs/python.md."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from tui_erm.api import compare, figure, load, play, proof, run, snapshot, sweep, trials
    from tui_erm.core.homework import bound
    from tui_erm.core.learners.exact.rules import Rules
    from tui_erm.core.numerics.estimate import Estimate, Probability
    from tui_erm.core.ranking import Ranking
    from tui_erm.core.scenario import Scenario
    from tui_erm.core.studies.proof import ProofResult
    from tui_erm.core.studies.summary import Risks, RunResult
    from tui_erm.core.theory.calculator import Solution
    from tui_erm.core.theory.certify import Certificate
    from tui_erm.core.theory.upper_limit import UpperLimit
    from tui_erm.errors import InputError
    from tui_erm.files.records import as_json
    from tui_erm.files.tables.certify import certify

__version__ = "0.3.0"
__all__ = [
    "Certificate",
    "Estimate",
    "InputError",
    "Probability",
    "ProofResult",
    "Ranking",
    "Risks",
    "Rules",
    "RunResult",
    "Scenario",
    "Solution",
    "UpperLimit",
    "as_json",
    "bound",
    "certify",
    "compare",
    "figure",
    "load",
    "play",
    "proof",
    "run",
    "snapshot",
    "sweep",
    "trials",
]

# Each name loads on first use, so that `--help` and `bound` do not wait for NumPy.
_HOMES = {
    "api": ("compare", "figure", "load", "play", "proof", "run", "snapshot", "sweep", "trials"),
    "core.theory.calculator": ("Solution",),
    "core.theory.certify": ("Certificate",),
    "core.theory.upper_limit": ("UpperLimit",),
    "files.tables.certify": ("certify",),
    "core.learners.exact.rules": ("Rules",),
    "core.numerics.estimate": ("Estimate", "Probability"),
    "core.studies.proof": ("ProofResult",),
    "core.studies.summary": ("Risks", "RunResult"),
    "errors": ("InputError",),
    "files.records": ("as_json",),
    "core.homework": ("bound",),
    "core.ranking": ("Ranking",),
    "core.scenario": ("Scenario",),
}


def __getattr__(name: str) -> Any:
    for home, names in _HOMES.items():
        if name in names:
            return getattr(import_module(f"{__name__}.{home}"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
