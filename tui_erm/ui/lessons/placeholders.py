"""The live numbers that a lesson's text may name, as {n} or {true_risk}. Filling them in runs nothing of the file's."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from difflib import get_close_matches
from operator import attrgetter
from typing import get_args

from tui_erm.core.experiments.ladders import STEPS, LadderName
from tui_erm.core.experiments.proof import bad_count
from tui_erm.core.live.tradeoff import sizes_shown
from tui_erm.core.settings import SAMPLE_SETTINGS, SETTINGS
from tui_erm.core.theory.guarantees import Claim
from tui_erm.errors import InputError
from tui_erm.notation import percent, plain, risk, whole
from tui_erm.ui import phrases
from tui_erm.ui.charts.inks import Ink
from tui_erm.ui.charts.text import inked, key, unbroken
from tui_erm.ui.state.scene import Scene

_PLACEHOLDER = re.compile(r"\{\{|\}\}|\{([^{}]*)\}")
NOT_APPLICABLE = "n/a"


@dataclass(frozen=True)
class Number:
    """`read` is called once that part of the results exists, and gives None where the number does not apply."""

    part: str
    read: Callable[[Scene], object]
    ink: Ink = Ink.STRONG


def _setting(name: str) -> Number:
    return Number("", lambda s: None if (value := s.scenario.value(name)) is None else phrases.setting(value))


def _risk(part: str, path: str, ink: Ink = Ink.STRONG) -> Number:
    return Number(part, lambda s: risk(attrgetter(path)(getattr(s.results, part))), ink)


def _chance(name: str) -> Number:
    return Number("run", lambda s: phrases.value(getattr(s.results.run, name)), Ink.TRUE)


def _rung(ladder: LadderName, step: str) -> Number:
    def read(scene: Scene) -> str | None:
        proof = (scene.results.proofs or {}).get(ladder)
        return None if not proof or (proof.finished and not proof.steps[step]) else phrases.value(proof.steps[step])

    return Number("proofs", read)


def _asked(claim: Claim) -> Number:
    def read(scene: Scene) -> str | None:
        asked = scene.guarantees.needed(claim)
        applies = claim != "realisable" or scene.realisable
        return whole(asked) if asked and applies else None

    return Number("facts", read, Ink.BOUND)


def _enough(claim: Claim) -> Number:
    def read(scene: Scene) -> str | None:
        applies = claim != "realisable" or scene.realisable
        return phrases.enough((scene.results.enough or {}).get(claim)) if applies else None

    return Number("enough", read, Ink.TRUE)


def _bad(scene: Scene) -> object:
    proof = (scene.results.proofs or {}).get("realisable")
    return proof and (bad_count(proof.log_bad) if proof.finished or proof.log_bad is not None else phrases.PENDING)


def _best_size(scene: Scene) -> str:
    tradeoff = scene.results.tradeoff
    if not tradeoff or tradeoff.best is None:
        return phrases.PENDING
    return phrases.setting(sizes_shown(scene.experiment)[tradeoff.best])


def _srm_size(scene: Scene) -> str | None:
    choices = scene.results.choices
    if not choices or "srm" not in choices.ways:
        return None
    if not (scores := choices.scores.get("srm")):
        return phrases.PENDING
    shares = list((scores.picked or {}).values())
    return phrases.setting(sizes_shown(scene.experiment)[shares.index(max(shares))])


NUMBERS: dict[str, Number] = {
    **{name: _setting(name) for name in SETTINGS if name not in SAMPLE_SETTINGS},
    "confidence": Number("", lambda s: percent(1 - s.settings.delta)),
    "term": Number("", lambda s: (term := s.guarantees.term(s.settings.n)) and risk(term), Ink.BOUND),
    "gap_bound": Number("", lambda s: phrases.bound(s.guarantees.chance("uniform", s.settings.n)), Ink.BOUND),
    "hoeffding": Number("", lambda s: phrases.bound(s.guarantees.hoeffding), Ink.BOUND),
    "empirical_risk": _risk("shown", "empirical", Ink.EMPIRICAL),
    "true_risk": _risk("shown", "true", Ink.TRUE),
    "largest_gap": _risk("shown", "largest_gap"),
    "choice": Number("shown", lambda s: s.results.shown and plain(s.results.shown.predictor.name)),
    "best_member": Number("facts", lambda s: (f := s.results.facts) and f.best and plain(f.best.name)),
    "best_risk": _risk("facts", "best_risk", Ink.TRUE),
    "bayes_risk": _risk("facts", "bayes_risk"),
    "approximation_error": _risk("run", "approximation_error"),
    "estimation_error": _risk("run", "estimation_error.value"),
    "mean_empirical_risk": _risk("run", "empirical_risk.value", Ink.EMPIRICAL),
    "mean_true_risk": _risk("run", "true_risk.value", Ink.TRUE),
    "mean_largest_gap": _risk("run", "largest_gap.value"),
    "p_failure": _chance("p_failure"),
    "p_gap": _chance("p_uniform_gap"),
    "p_perfect": _chance("p_perfect_fit"),
    "p_fixed_gap": Number(
        "spreads", lambda s: s.results.spreads and phrases.value(s.results.spreads[0].beyond), Ink.TRUE
    ),
    "deceptive": Number(
        "shown", lambda s: (p := s.results.profile) and p.standing and p.standing.deceptive_count, Ink.WARN
    ),
    "bad": Number("proofs", _bad),
    **{f"{ladder}.{step}": _rung(ladder, step) for ladder, steps in STEPS.items() for step in steps},
    **{f"asked.{claim}": _asked(claim) for claim in get_args(Claim)},
    **{f"enough.{claim}": _enough(claim) for claim in get_args(Claim)},
    "best_size": Number("tradeoff", _best_size, Ink.TRUE),
    "srm_size": Number("choices", _srm_size, Ink.BOUND),
    "points": Number("", lambda s: len(s.scenario.display.board.points)),
    "labellings": Number("", lambda s: len(s.scenario.display.board.possible), Ink.EMPIRICAL),
    "all_labellings": Number("", lambda s: 2 ** len(s.scenario.display.board.points)),
    "vc_dimension": Number("", lambda s: s.scenario.display.board.shapes.vc_dimension or "∞"),
}


def _names(text: str) -> list[str]:
    return [found[1] for found in _PLACEHOLDER.finditer(text) if found[1] is not None and found[1][:4] != "key "]


def check(text: str) -> None:
    for name in _names(text):
        if name not in NUMBERS:
            near = get_close_matches(name, NUMBERS, 1)
            cure = f"Did you mean {{{near[0]}}}?" if near else "For a plain brace, write it twice."
            raise InputError(f"There is no live number {{{name[:40]}}}. {cure}")


def parts_needed(text: str) -> set[str]:
    names = _names(text)
    return ({NUMBERS[name].part for name in names} | ({"profile"} if "deceptive" in names else set())) - {"", "facts"}


def fill(text: str, scene: Scene) -> str:
    def replacement(found: re.Match[str]) -> str:
        if found[1] is None:
            return found[0][0]
        if found[1].startswith("key "):
            return key(found[1][4:])
        number = NUMBERS[found[1]]
        if number.part and getattr(scene.results, number.part) is None:
            return phrases.PENDING
        value = number.read(scene)
        return inked(number.ink, unbroken(NOT_APPLICABLE if value is None else str(value)))

    return _PLACEHOLDER.sub(replacement, text)
