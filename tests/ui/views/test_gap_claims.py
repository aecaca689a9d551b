"""Whatever the Gap view says is true of its results."""

import math

import numpy as np

from tests.support.claims import RECORD, Claims, is_other_rows, is_record, rounds_to
from tests.support.view_claims import chance_is, check, log_is, method_is, number, scenes_of, states

claims = Claims()
that = claims.that


def spread(scene, whose):
    spreads, whose = scene.results.spreads, whose.lower()
    return spreads.largest if "largest" in whose else spreads.learned if "learned" in whose else spreads.fixed


def stretch(scene):
    """A gap to the other rows over the same rule's gap to all rows."""
    if scene.scenario.distribution.known:
        return 1
    rows = len(scene.scenario.distribution.data.labels)
    return rows / (rows - math.ceil(scene.settings.n / scene.settings.repeats))


def log_bound(scene, whose):
    n, epsilon = scene.settings.n, scene.settings.epsilon / stretch(scene)
    if "largest" in whose or "learned" in whose:
        return scene.experiment.having(epsilon=epsilon).guarantees.chance("uniform", n).log
    return math.log(2) - 2 * n * epsilon**2


def term(scene):
    on_all = scene.guarantees.term(scene.settings.n)
    return on_all and on_all * stretch(scene)


def passed(scene, whose, *texts):
    gaps = spread(scene, whose).gaps
    return is_record(np.count_nonzero(gaps > term(scene) + 1e-12), len(gaps), scene.settings.delta, *texts)


def every_rule(scene):
    """Both risks of each rule of the class, on the sample on screen."""
    listed, sample = scene.experiment.listing, scene.results.shown.sample
    return listed.errors(listed.count(sample))[:, 0] / sample.n, listed.true_risks(sample)


def strays(scene, count, size):
    empirical, true = every_rule(scene)
    over = np.count_nonzero(np.abs(empirical - true) > scene.settings.epsilon + 1e-12)
    return number(count) == over and size == str(scene.experiment.hypotheses.size)


def deceptive(scene, count):
    empirical, true = every_rule(scene)
    return number(count) == np.count_nonzero((empirical == 0) & (true > scene.settings.epsilon + 1e-12))


def chance_of(scene, whose, relation, text, method=None):
    chance = spread(scene, whose).beyond
    return chance_is(chance, relation, text) and (method is None or method_is(chance, method))


WHOSE = r"(fixed|[Yy]our|largest|learned)"
that(
    r"(?:they are|on the sample\):|errs on(?= \S+ of the sample)|; empirical) #",
    lambda s, text: rounds_to(s.results.shown.empirical, text),
)
that(r"(?:they are \S+ and|, true) #", lambda s, text: rounds_to(s.results.shown.true, text))
that(r"(?:The largest gap here|Its largest gap) is #", lambda s, text: rounds_to(s.results.shown.largest_gap, text))
that(
    WHOSE + r" (?:rule's gap|rule's|of any rule) is #",
    lambda s, whose, text: rounds_to(spread(s, whose).gaps.mean(), text),
)
that(r"[Yy]our (?:rule|own)", lambda s: s.settings.rule and s.results.spreads.rule.name == s.experiment.rule.name)
that(r"δ = #", lambda s, text: rounds_to(s.settings.delta, text))
that(WHOSE + r" .*gap over ε: ([<>] |≈)?#", chance_of)
that(WHOSE + r" .*gap over ε: .* bound(?: on that)?[:,] #", lambda s, whose, text: log_is(log_bound(s, whose), text))
that(WHOSE + r" .* says nothing", lambda s, whose: log_bound(s, whose) >= 0)
that(WHOSE + r" .* is wrong", lambda s, whose: spread(s, whose).beyond.log_low > log_bound(s, whose))
that(r"No bound applies|no bound", lambda s: term(s) is None)
that(r"gap (?:is )?within #", lambda s, text: term(s) < 1 and rounds_to(term(s), text))
that(r"allows gaps of #", lambda s, text: term(s) >= 1 and rounds_to(term(s), text))
that(WHOSE + r" .* passed that" + RECORD, passed)
that(r"invalid|falsely assumes|assumptions fail", lambda s: s.experiment.broken)
# The details
that(
    r"This sample: (.*); empirical", lambda s, name: s.results.shown.predictor.name.startswith(name.removesuffix("..."))
)
that(r"# of (\S+) gaps are over ε", strays)
that(r"bad, yet perfect: #", deceptive)
that(r"P\(" + WHOSE + r"[^)]*\) ([<>] |≈)?# \(([^)]*)\)", chance_of)
that(
    r"P\(" + WHOSE + r".*; (?:invalid )?(?:Hoeffding|\w+ bound) #",
    lambda s, whose, text: log_is(log_bound(s, whose), text),
)
that(
    r"gap averages # (?:± [\d.e?-]+|\(exact\))", lambda s, text: rounds_to(s.results.spreads.largest.gaps.mean(), text)
)
that(
    r"though none is\) ([<>] |≈)?# \([^)]*\)",
    lambda s, *text: not s.realisable and chance_is(s.results.run.p_perfect_fit, *text),
)
that(r"learned from 20 other points", lambda s: s.settings.rule is None)
that(r": ([^:]*); (?:true risk|risk on all rows) #", lambda s, name, text: rounds_to(s.results.spreads.rule.true, text))
that(r"the # other rows are # times", lambda s, rows, times: is_other_rows(s, rows) and rounds_to(stretch(s), times))
that(r"draws every rule", lambda s: len(s.results.profile.position) == s.experiment.hypotheses.size.count)
that(r"draws # of the (\S+) rules", lambda s, count, size: number(count) == len(s.results.profile.position))

CHOSEN = [
    ("coins", {}),
    ("coins", {"claimed": 1}),
    ("threshold", {"rule": "threshold:165", "n": 2}),
    ("threshold", {"shift": 1}),
    ("threshold", {"repeats": 20}),
    ("intervals", {"select": "holdout", "n": 30}),
]


def test_every_sentence_is_true():
    every = states("gap", 24, CHOSEN)
    check(claims, [scene for state in every for scene in scenes_of(state, ["n", "epsilon", "delta", "size"])])
