"""Empirical risk minimisation, with the truth beside the bound. See docs/python.md."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from tui_erm.api import load, proof, run, sweep
    from tui_erm.core.calculator import Solution
    from tui_erm.core.certify import Certificate, certify
    from tui_erm.core.classes.rules import Rules
    from tui_erm.core.estimate import Estimate, Probability
    from tui_erm.core.experiments.proof import ProofResult
    from tui_erm.core.experiments.run import RunResult
    from tui_erm.errors import InputError
    from tui_erm.files.records import as_json
    from tui_erm.homework import bound
    from tui_erm.scenario import Scenario

__version__ = "0.1.0"
__all__ = [
    "Certificate",
    "Estimate",
    "InputError",
    "Probability",
    "ProofResult",
    "Rules",
    "RunResult",
    "Scenario",
    "Solution",
    "as_json",
    "bound",
    "certify",
    "load",
    "proof",
    "run",
    "sweep",
]

# Each name loads on first use, so that `--help` and `bound` do not wait for NumPy.
_HOMES = {
    "api": ("load", "proof", "run", "sweep"),
    "core.calculator": ("Solution",),
    "core.certify": ("Certificate", "certify"),
    "core.classes.rules": ("Rules",),
    "core.estimate": ("Estimate", "Probability"),
    "core.experiments.proof": ("ProofResult",),
    "core.experiments.run": ("RunResult",),
    "errors": ("InputError",),
    "files.records": ("as_json",),
    "homework": ("bound",),
    "scenario": ("Scenario",),
}


def __getattr__(name: str) -> Any:
    for home, names in _HOMES.items():
        if name in names:
            return getattr(import_module(f"{__name__}.{home}"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
