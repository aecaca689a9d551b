"""Whatever the Proof view says is true of its results, and its arithmetic works out."""

import math
import re
from decimal import Decimal
from itertools import pairwise

from msgspec.structs import replace

from tests.support.claims import Claims, rounds_to
from tests.support.view_claims import chance_is, check, factor_is, log_is, method_is, number, scenes_of, states
from tui_erm.core.theory.bounds import log_sauer
from tui_erm.ui import phrases
from tui_erm.ui.views.proof.ladder import selected

claims = Claims()
that = claims.that


def ladder(scene):
    return scene.results.proofs[selected(scene)[0]].steps


def truth(scene):
    return next(iter(ladder(scene).values()))


def bound(scene):
    return scene.guarantees.chance(selected(scene)[0], scene.settings.n)


DEEDS = {
    "misleading": "the misleading samples",
    "union": "the union bound",
    "bad_power": "taking each risk as ε",
    "bad_exp": "using 1 − ε ≤ e^−ε",
    "bound": "counting good rules too|Hoeffding's bound",
    "vc_bound": "counting labellings",
}


def loses_most(scene, deed):
    logs = [(name, step.log) for name, step in ladder(scene).items() if step]
    losses = {name: after - before for (_, before), (name, after) in pairwise(logs)}
    return deed in DEEDS[max(losses, key=losses.get)].split("|")


def asks(scene, claim, text):
    """The bound first reaches δ at that N."""
    n, log_delta = int(number(text)), math.log(scene.settings.delta)
    at, before = (scene.guarantees.chance(claim, each).log for each in (n, max(n - 1, 1)))
    return at <= log_delta + 1e-9 and (n == 1 or before > log_delta)


def claim_of(scene, event):
    return "uniform" if "gap" in event else "realisable" if scene.realisable else "agnostic"


def found(scene):
    return scene.results.enough[selected(scene)[0]]


def enough_is(needed, text):
    if needed.actual is None:
        return text == ("never" if needed.never else "not known")
    return text == f"{'' if needed.exact else 'about '}{needed.actual:,}"


def grows(scene, small, large, about, times, step):
    name, ends = selected(scene)[0], []
    for text in (small, large):
        each = scene.scenario.changed({scene.scenario.family.control: text})
        here = phrases.setting(scene.scenario.value(scene.scenario.family.control)) == text
        traced = {
            phrases.setting(size): steps for size, steps in (scene.results.proofs_by_size or {name: {}})[name].items()
        }
        steps = ladder(scene) if here else traced.get(text)
        ends.append(
            each.experiment.guarantees.chance(name, scene.settings.n) if step == "bound" else next(iter(steps.values()))
        )
    return factor_is(ends[1].log - ends[0].log, about, times)


def works_out(scene, formula, text):
    """Evaluate the formula as it is written."""
    dimension = scene.guarantees.capacity.vc_dimension
    python = formula.translate(str.maketrans({"·": "*", "−": "-", "^": "**", "²": "**2"}))
    python = "".join(f"D('{piece}')" if piece[:1].isdigit() else piece for piece in NUMBERS.split(python))
    names = {"D": Decimal, "exp": Decimal.exp, "g": lambda n: Decimal(log_sauer(int(n), dimension)).exp()}
    value = eval(python, names)
    return log_is(float(value.ln()), text)


def is_step(scene, formula, relation, text, method):
    step = "union" if formula.startswith("Σ") else "misleading" if "bad rule" in formula else next(iter(ladder(scene)))
    return chance_is(ladder(scene)[step], relation, text) and method_is(ladder(scene)[step], method)


def bad_rules(scene, count, size):
    risks, log_counts = scene.experiment.hypotheses.risk_groups
    bad = sum(
        math.exp(log) for risk, log in zip(risks, log_counts, strict=True) if risk > scene.settings.epsilon + 1e-12
    )
    return math.isclose(bad, number(count), rel_tol=1e-5) and size == str(scene.experiment.hypotheses.size)


NUMBERS = re.compile(r"(\d[\d.]*(?:e-?\d+)?)")
that(r"With chance ([<>] |≈)?#", lambda s, relation, text: chance_is(truth(s), relation, text))
that(r"ERM(?: picks a rule whose|'s) true risk is over", lambda s: selected(s)[0] == "realisable" and s.realisable)
that(r"some rule's", lambda s: selected(s)[0] == "uniform")
that(r"over ε = #", lambda s, text: rounds_to(s.settings.epsilon, text))
that(r"δ = #", lambda s, text: rounds_to(s.settings.delta, text))
that(r"says at most #", lambda s, text: bound(s).log < 0 and log_is(bound(s).log, text))
that(r"that chance is #\. No chance is over 1", lambda s, text: bound(s).log >= 0 and log_is(bound(s).log, text))
that(r"which is wrong", lambda s: truth(s).log_low > bound(s).log and s.experiment.broken)
that(r"(about )?# times (?:the truth|that)", lambda s, *text: factor_is(bound(s).log - truth(s).log, *text))
that(r"(?::| is) (about )?(?=\S+ times th)", lambda s, about: bool(about) == (truth(s).method != "exact"))
that(r"Worst step: (.*)\.$", loses_most)
that(r"bound, #, says nothing", lambda s, text: bound(s).log >= 0 and log_is(bound(s).log, text))
that(r"bound, #, is", lambda s, text: log_is(bound(s).log, text))
that(r"No bound applies", lambda s: bound(s) is None)
that(r"invalid|falsely assumes|assumptions fail", lambda s: s.experiment.broken)
that(r"With # points?,", lambda s, n: number(n) == s.settings.n)
that(r"at ε = #", lambda s, text: rounds_to(s.guarantees.term(s.settings.n, selected(s)[0]), text))
that(
    r"at every ε below 100%",
    lambda s: s.guarantees.bound(selected(s)[0]).log_delta(s.settings.n, 1) >= math.log(s.settings.delta),
)
that(r"= (\S+) to (\S+) the (?:invalid )?bound grows (≈)?×#", lambda s, *texts: grows(s, *texts, "bound"))
that(r"= (\S+) to (\S+) the (?:invalid )?bound .* the truth (≈)?×#", lambda s, *texts: grows(s, *texts, "truth"))
that(r"N = #\s\(▲\)", lambda s, text: asks(s, selected(s)[0], text))
that(r"failure it asks for N = #(?:, as that takes gaps within ε/2)?", lambda s, text: asks(s, "agnostic", text))
that(r"In truth (about )?N = #\s\(△\)", lambda s, about, text: enough_is(found(s), (about or "") + text))
that(r"no N is enough", lambda s: found(s).never)
that(r"enough is not known", lambda s: found(s).actual is None and not found(s).never)
# The details
that(r"^([PΣ].*?) = ([<>] |≈)?# \((.*)\)$", is_step)
that(
    r"^(\d.*) = ([<>] |≈)?# \((?:exact|invalid)",
    lambda s, formula, relation, text: relation or works_out(s, formula, text),
)
that(r"# \([^(]*; over 1, so it says nothing", lambda s, text: Decimal(text.replace(",", "")) >= 1)
that(r"\) ≤ # ", lambda s, text: number(text) == s.settings.delta)
that(r"For P\((.*)\) ≤ \S+ the (?:invalid )?bound asks N = #", lambda s, event, text: asks(s, claim_of(s, event), text))
that(
    r"For P\((.*)\) ≤ .*; enough: (.*)\.", lambda s, event, text: enough_is(s.results.enough[claim_of(s, event)], text)
)
that(r"over ε: # of (.*)\.", bad_rules)
that(r"the best risk is # > 0", lambda s, text: not s.realisable and rounds_to(s.results.facts.best_risk, text))

CHOSEN = [
    ("realisable", {}),
    ("realisable", {"hypotheses": "inf", "n": 3}),
    ("memorizer", {}),
    ("threshold", {"hypotheses": 3, "n": 100}),
    ("coins", {"claimed": 1, "hypotheses": 100}),
    ("threshold", {"repeats": 50, "hypotheses": 7}),
]


def test_every_sentence_is_true():
    scenes, every = [], states("proof", 14, CHOSEN)
    for state in every:
        if state.scenario.experiment.cost(state.scenario.settings.n) > 1e4:  # a ladder takes 10,000 trials
            continue
        searched = state in every[-len(CHOSEN) :]  # the search for the N that is enough is slow
        focuses = ["n", "epsilon", *["size", "delta"] * searched]
        for scene in scenes_of(state, focuses, without=["proofs_by_n", "proofs_by_epsilon"]):
            last = replace(scene.state, scenario=scene.scenario.showing(step=8))
            scenes += [scene, replace(scene, state=last)]
    check(claims, scenes)
