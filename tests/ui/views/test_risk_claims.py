"""Whatever the Risk view says is true of its results. Each check goes back to the sample, the run or the formula."""

import math
from pathlib import Path

import numpy as np
import pytest
from msgspec.structs import replace

import tui_erm
from tests.support.claims import RECORD, Claims, is_other_rows, is_record, random_state, rounds_to
from tests.support.screens import opened, pressed
from tui_erm.core.learners.folds import fold_sizes
from tui_erm.core.live.results import settle
from tui_erm.core.placed.score import placed_score
from tui_erm.core.settings import Settings
from tui_erm.core.theory.size import Size
from tui_erm.ui import phrases
from tui_erm.ui.charts.canvas import Canvas
from tui_erm.ui.charts.inks import Look
from tui_erm.ui.charts.text import bare
from tui_erm.ui.screen import layout
from tui_erm.ui.state.controls import all_controls, value_text
from tui_erm.ui.state.scene import Scene
from tui_erm.ui.state.state import Pace
from tui_erm.ui.views import VIEWS

VIEW = VIEWS["risk"]
claims = Claims()
that = claims.that


def has_cells(scene, text):
    return scene.scenario.value("hypotheses").bits == int(text.replace(",", ""))


def missed(scene):
    return (1 - 1 / scene.scenario.value("cells")) ** scene.settings.n


def floor(scene):
    return missed(scene) / 2 + (1 - missed(scene)) * scene.scenario.value("noise")


def is_small_or(value, text):
    return rounds_to(value, text) if text else value < 1e-4


def errors_counted(scene):
    """The empirical risk, from the points."""
    shown = scene.results.shown
    x, y = shown.sample.x, shown.sample.y
    if len(x) < shown.sample.n or scene.settings.select == "holdout":
        return shown.empirical
    return np.mean(np.square(shown.predictor.predict(x).astype(float) - y))


def true_risk(scene):
    return scene.results.shown.law.true_risk(scene.results.shown.predictor, scene.results.shown.sample)


def is_true_risk(scene, text):
    return rounds_to(true_risk(scene), text)


def bound(scene):
    return scene.results.shown.bound


def number(text):
    return float(text.replace(",", ""))


def own_errors(scene):
    sample = scene.results.shown.sample
    return np.sum(scene.experiment.rule.predict(sample.x) != sample.y), sample.n


def own_risk(scene):
    return scene.results.shown.law.risk(scene.experiment.rule)


def special_bound(scene):
    return placed_score(scene.experiment, scene.results.shown).bound


def broke(scene, *texts):
    return is_record(scene.results.run.bound_broken, scene.results.run.trials, scene.settings.delta, *texts)


def asks(scene, n, claim):
    """The bound's chance first reaches δ at that N."""
    chance, delta = scene.guarantees.chance, scene.settings.delta
    if "e" in n:  # too many digits to write out
        return math.isclose(float(n), scene.guarantees.needed(claim), rel_tol=0.01)
    n = int(number(n))
    return chance(claim, n).log <= math.log(delta) + 1e-9 and (n == 1 or chance(claim, n - 1).log > math.log(delta))


def asks_for_success(scene, n):
    return asks(scene, n, "realisable" if scene.results.facts.best_risk == pytest.approx(0, abs=1e-12) else "agnostic")


def quoted_bound(scene, whose):
    return mean_bound(scene) if whose in ("On average", "Mean") else bound(scene)


def adds_up(scene, whose, score, size, delta, sizes, n, total):
    term = math.sqrt((math.log(2 * int(sizes or 1) / float(delta)) + Size.parse(size).log) / (2 * float(n)))
    return abs(float(score) + term - float(total)) < 0.0011 and rounds_to(quoted_bound(scene, whose), total)


def is_sauers_sum(scene, points, ways):
    total = sum(math.comb(2 * scene.settings.n, i) for i in range(scene.guarantees.capacity.vc_dimension + 1))
    return number(points) == 2 * scene.settings.n and rounds_to(total, ways) and scene.experiment.bound.name == "vc"


def is_the_size_picked(scene, size):
    return size == phrases.setting(scene.experiment.sizes[scene.results.shown.predictor.picked])


def is_chance(chance, under, text):
    return chance.high <= number(text) if under else rounds_to(chance.value, text) or text == "0.999"


def mean_empirical(scene):
    return scene.results.scores.empirical_risk.value


def mean_bound(scene):
    """The mean score plus the term, where there is one term."""
    scores, terms = scene.results.scores, scene.experiment.terms(scene.settings.n)
    if terms is None or len(terms) > 1:
        return scores.bound
    return (scores.holdout_risk or scores.empirical_risk).value + terms[0]


def is_on_the_line(scene, median, text):
    """The true risk that the words quote is the one that the chart draws at this N."""
    run, curve = scene.results.run, scene.results.curve
    if curve is None:
        return rounds_to(run.true_risk.value, text) and bool(median) == (run.average == "median")
    line = curve.median if median else curve.true
    return bool(median) == np.isnan(curve.true).any() and rounds_to(line[curve.n == scene.settings.n].item(), text)


def half_of_wilson(scene):
    rows = scene.scenario.distribution.rows - math.ceil(scene.settings.n / scene.settings.repeats)
    p, z = scene.results.run.true_risk.value, 1.959964
    return np.ptp(np.roots([1 + z**2 / rows, -2 * p - z**2 / rows, p**2])) / 2


def is_no_better(scene, how_much, baseline):
    noise, run = scene.scenario.value("noise"), scene.results.run
    always, risk = noise + (1 - 2 * noise) * 212 / 569, (run.unseen_risk or run.true_risk).value
    return rounds_to(always, baseline) and (risk >= always if how_much == "no" else 0.9 * always < risk < always)


def is_the_curves_end(scene, trend, largest, after, before, half):
    true = dict(zip(scene.results.curve.n.tolist(), scene.results.curve.true.tolist(), strict=True))
    ends = rounds_to(true[number(largest)], after) and rounds_to(true[number(half)], before)
    return (
        ends and number(largest) == max(true) and (trend != "still falls" or true[number(largest)] < true[number(half)])
    )


def copied_lines(scene):
    lines = Path(scene.scenario.distribution.path).read_text("utf-8").splitlines()
    return len(lines) - len(set(lines))


def is_level(scene, largest, risk):
    *_, (_, before), (n, after) = zip(scene.results.curve.n, scene.results.curve.true, strict=True)
    return n == number(largest) and rounds_to(after, risk) and after == pytest.approx(before, rel=0.03)


def is_named(scene, called):
    return (called or "Hoeffding") == scene.experiment.bound.called


def is_from_errors(scene, total, errors, n, more):
    """The calculator gives the same from that count."""
    experiment, name = scene.experiment, scene.experiment.bound.name
    capacity, givens = experiment.guarantees.capacity, {"errors": errors, "n": n, "delta": scene.settings.delta}
    if name == "rademacher":
        expected = bound(scene)
    elif name == "hypergeometric":
        expected = tui_erm.bound(name, vc_dimension=capacity.vc_dimension, **givens).upper
    else:
        expected = tui_erm.bound("binomial", hypotheses=1 if more else capacity.size.as_json(), **givens).upper
    points = experiment.case.test_points if more else scene.settings.n
    return rounds_to(expected, total) and rounds_to(bound(scene), total) and number(n) == points


CALLED = "(?:invalid )?(?:(?:binomial|VC|sharp VC|Rademacher|test|SRM|holdout) )?bound"
# Which bound
that(r"Press (\d) for other bounds", lambda s, key: list(VIEWS)[int(key) - 1] == "bounds" and mean_bound(s) >= 1)
that(r"says next to nothing", lambda s: 0.999 < mean_bound(s) < 1)
that(r"(?:[Tt]he|Its|Mean) (?:invalid )?(binomial|VC|sharp VC|Rademacher|test|SRM|holdout) bound(?!\.$)", is_named)
that(
    r"textbook bound",
    lambda s: s.experiment.bound.name not in ("srm", "holdout") and not s.experiment.quotes_textbook,
)
that(
    r"(?:[Ww]ith |on |\()# more point",
    lambda s, points: number(points) == s.results.run.bounds.test_points if s.results.run else True,
)
that(
    r"^test = #(, by default N/4)?",
    lambda s, points, usual: number(points) == s.experiment.case.test_points and bool(usual) == (not s.settings.test),
)
that(r"[Bb]y \|H\| = ([\w^,]*\w)", lambda s, size: size == str(s.guarantees.capacity.size))
that(r"[Bb]y # points? kept", lambda s, held: abs(number(held) - s.settings.holdout * s.settings.n) <= 1)
that(
    r"bound(?: (?:on|for) [a-z ]+)? says nothing: it is 100% or more",
    lambda s: special_bound(s) >= 1 if s.settings.rule and s.scenario.display.placing else mean_bound(s) >= 1,
)
that(r"bound: #(?:, which says nothing)?, from # errors? on # (more )?point", is_from_errors)
that(
    r"coin flips of #",
    lambda s, fit: rounds_to(
        bound(s) - errors_counted(s) - 3 * math.sqrt(math.log(2 / s.settings.delta) / 2 / s.settings.n), fit
    ),
)
that(r"can label (2|5)N points", lambda s, times: s.experiment.bound.name == {"2": "vc", "5": "hypergeometric"}[times])
that(
    r"uses no \|H\|, so claimed changes nothing",
    lambda s: s.settings.claimed and "fixed class" not in s.experiment.broken,
)
# N
that(r"\(ERM\) picks|ERM errs", lambda s: s.experiment.learner.is_erm)
that(r"On average \w+ errs on #", lambda s, risk: rounds_to(mean_empirical(s), risk))
that(r"Squared error averages #", lambda s, risk: rounds_to(mean_empirical(s), risk))
that(r"sample(?: and|; (?:its )?(median)(?: on new points is)?) #", is_on_the_line)
that(r"This time \w+ errs on ● #", lambda s, risk: rounds_to(errors_counted(s), risk))
that(r"(?:and ●|with true risk) #", is_true_risk)
that(
    r"% of (new points|this table's rows)", lambda s, of: ("table" in of) == (s.scenario.distribution.domain == "table")
)
that(r"is hidden", lambda s: not s.state.truth)
that(r"bound(?:,| on [a-z ]+)? averages #", lambda s, text: rounds_to(mean_bound(s), text) and mean_bound(s) < 1)
that(r"Theory's bound says nothing: it is over 100%", lambda s: mean_bound(s) >= 1)
that(rf"Its {CALLED}(?: \(.*\))? is #", lambda s, text: rounds_to(bound(s), text) and bound(s) < 1)
that(rf"Its {CALLED}(?: \(.*\))? says nothing", lambda s: bound(s) >= 1)
that(r"bound(?: \(.*\))?, #, is wrong", lambda s, text: rounds_to(bound(s), text) and true_risk(s) > bound(s))
that(r"No bound(?: applies|:)", lambda s: bound(s) is None)
that(r"can memorise any labels|H fits any labels", lambda s: errors_counted(s) == 0)
that(r"2\^# ways to label # cells?", lambda s, power, cells: power == cells.replace(",", "") and has_cells(s, cells))
that(r"each of # equally likely cells? \+1 or −1: 2\^#", lambda s, *counts: all(has_cells(s, each) for each in counts))
that(r"labels each of # cells?,", lambda s, text: text == f"{s.scenario.value('cells'):,}")
that(r"a sample misses (?:under 0.01%|#)", lambda s, text: is_small_or(missed(s), text))
that(r"the floor is (?:under 0.01%|#)", lambda s, text: is_small_or(floor(s), text))
that(r"(?:ERM|This learner) averages #", lambda s, text: rounds_to(s.results.run.true_risk.value, text))
that(r"That is overfitting", lambda s: s.results.run.true_risk.value > s.results.run.empirical_risk.value + 0.05)
that(r"errs on # of the rows not drawn", lambda s, risk: rounds_to(s.results.run.unseen_risk.value, risk))
that(r"\(width = #", lambda s, width: number(width) == s.scenario.value("width"))
that(r"Press (\d) to watch it train", lambda s, key: list(VIEWS.values())[int(key) - 1].obstacle(s.scenario) is None)
# ε and δ
that(r"ε = #", lambda s, text: rounds_to(s.settings.epsilon, text))
that(r"δ (?:=|allows) #", lambda s, text: rounds_to(s.settings.delta, text))
that(r"the best rule's #", lambda s, text: rounds_to(s.results.run.best_in_class_risk, text))
that(
    r"failed on # of #",
    lambda s, share, trials: rounds_to(s.results.run.p_failure.value, share) and number(trials) == s.results.run.trials,
)
that(RECORD, broke)
that(r"to that(?: on all rows)?, .* asks for N = #", lambda s, n: asks(s, n, "uniform"))
that(r"keep failures .* asks for N = #", asks_for_success)
that(r"band cuts # of", lambda s, text: rounds_to(min(s.settings.delta, 1 - s.settings.delta), text))
# The class
that(r"^(\|H\||k|degree|width|rounds) = ([^ :]+)", lambda s, _, size: size == value_text(s.scenario, s.state.focus))
that(
    r"^(low|high|penalty|steps|rate|depth|neighbours) = # is",
    lambda s, name, text: name == s.state.focus and rounds_to(s.scenario.value(name), text),
)
that(r"^(\w+) = (on|off): when on,", lambda s, name, text: s.scenario.value(name) == (text == "on"))
that(r"√\(ln\(2·(?:\|H\||K)/\(?δ(?:/\d+\))?\)/\(2·[NM]\)\)", lambda s: s.guarantees.finite)
WHOSE = rf"(On average|On this sample|Mean|Its)(?: {CALLED}:| the {CALLED} is) "
that(WHOSE + r"# \+ √\(ln\(2·([\d^]+)/\(?([\de.-]+)(?:/(\d+)\))?\)/\(2·#\)\) = #", adds_up)
that(
    WHOSE + r"# \+ √\(8/#·ln\(4·g\(2·#\)/\S+ = #",
    lambda s, whose, score, n, again, total: (
        n == again and rounds_to(quoted_bound(s, whose), total) and number(n) == s.settings.n
    ),
)
that(
    r"makes (.+), so \|H\| ≤ 2\^(\d+)",
    lambda s, counted, bits: (counted, int(bits)) == (s.guarantees.capacity.counted, s.guarantees.capacity.size.bits),
)
that(r"label 2N = # points in at most g [=≈] #", is_sauers_sum)
that(r"largest of # size", lambda s, count: number(count) == len(s.experiment.sizes))
that(r"scored on # point", lambda s, held: abs(number(held) - s.settings.holdout * s.settings.n) <= 1)
that(r"sample (?:it )?took (\S+)\.$", is_the_size_picked)
that(r"= #(?:: over 1 says nothing|, so useless)", lambda s, total: number(total) >= 1)
that(r"noise = ([\d./]+)", lambda s, noise: noise == value_text(s.scenario, "noise"))
that(r"true risk below #", lambda s, risk: rounds_to(s.experiment.world.bayes_risk, risk))
# The assumptions
that(r"(repeats|shift) = #", lambda s, name, text: rounds_to(getattr(s.settings, name), text))
that(r"claimed = ([\w^,]*\w)", lambda s, size: size == phrases.setting(s.settings.claimed))
that(r"[Ii]nvalid|falsely assumes|assumptions fail", lambda s: s.experiment.broken)
that(r"until you reach (\w+)", lambda s, name: getattr(s.settings, name) != getattr(Settings, name))
that(r"N = # holds only #", lambda s, n, draws: number(draws) == math.ceil(number(n) / s.settings.repeats))
that(r"# of new points come", lambda s, text: rounds_to(s.settings.shift, text))
that(r"bound that \|H\| = #", lambda s, size: number(size) == s.settings.claimed.count)
that(r"searched (\S+)\.", lambda s, size: size == phrases.setting(s.experiment.learner.capacity.size))
that(r"it took (?:\S+ = )?([\w^,.∞-]*[\w∞])", is_the_size_picked)
that(r"# of the # points are kept", lambda s, held, n: abs(number(held) - s.settings.holdout * number(n)) <= 1)
# Being the learner
that(r"gets # of # points? wrong", lambda s, errors, n: (number(errors), number(n)) == own_errors(s))
that(r"of your \w+ is #", lambda s, risk: rounds_to(own_risk(s), risk))
that(r"(?:ERM|learner)'s is #", is_true_risk)
that(
    r"promised at most #: it", lambda s, text: rounds_to(special_bound(s), text) and own_risk(s) <= special_bound(s) < 1
)
that(
    r"said at most #, and was wrong",
    lambda s, text: rounds_to(special_bound(s), text) and own_risk(s) > special_bound(s),
)
that(
    r"#, and happened to be right",
    lambda s, text: rounds_to(special_bound(s), text) and own_risk(s) <= special_bound(s),
)
that(
    r"nothing at this N: it is 100% or more|hidden\. The (?:invalid )?bound says nothing",
    lambda s: special_bound(s) >= 1,
)
that(r"(?:Theory's bound: at most|hidden\. The invalid bound is) #", lambda s, text: rounds_to(special_bound(s), text))
that(r"or (\d) to see your rule's gap", lambda s, key: list(VIEWS)[int(key) - 1] == "gap")
# The details
INTERVAL = r"(?: ± [\d.e?-]+| \(exact\)| \(up to [\d.e-]+\))"
HOW = r" \([^)]*\)"
that(r"^This sample: (.*); empirical #", lambda s, _, risk: rounds_to(errors_counted(s), risk))
that(r", true # \((\w+)\)", lambda s, risk, how: is_true_risk(s, risk) and how == s.experiment.scoring)
that(r"= #, which says nothing", lambda s, total: number(total) >= 1)
that(r"VC dimension #", lambda s, dimension: number(dimension) == s.guarantees.capacity.vc_dimension)
that(r"; from (.+)\.$", lambda s, counted: counted == s.guarantees.capacity.counted)
that(r"Mean empirical risk #" + INTERVAL, lambda s, risk: rounds_to(mean_empirical(s), risk))
that(
    r"; (median )?true #" + INTERVAL,
    lambda s, median, risk: (
        rounds_to(s.results.run.true_risk.value, risk) and bool(median) == (s.results.run.average == "median")
    ),
)
that(r"± is a 95% interval|with chance 1 − δ|gaps within ε/2", lambda s: True)
that(r"best \+ ε: (<)? ?(?:> )?#" + HOW, lambda s, under, text: is_chance(s.results.run.p_failure, under, text))
that(r"; (?:invalid )?bound ([^;]+)\.$", lambda s, text: text == phrases.bound(s.results.run.bounds.p_failure))
that(r"N = # for every gap", lambda s, n: asks(s, n, "uniform"))
that(r"N = # for ERM", asks_for_success)
that(r"No rule beats true risk #", lambda s, risk: rounds_to(s.experiment.world.bayes_risk, risk))
that(r"best in H has #(?: \(.*\))?", lambda s, risk: rounds_to(s.results.run.best_in_class_risk, risk))
that(r"rows not drawn #" + INTERVAL, lambda s, risk: rounds_to(s.results.run.unseen_risk.value, risk))
that(r"holdout error #" + INTERVAL, lambda s, risk: rounds_to(s.results.scores.holdout_risk.value, risk))
that(r"realisable bound", lambda s: s.experiment.best_risk == 0)
that(r"realisable bound is #", lambda s, text: rounds_to(s.guarantees.term(s.settings.n, "realisable"), text))
that(r", true # \(on the other rows\)", lambda s, risk: is_true_risk(s, risk) and not s.scenario.value("population"))
that(r"On all the rows, the best in H has risk #(?: \(.*\))?", lambda s, risk: rounds_to(s.experiment.least_risk, risk))
# A table
that(r"the # other rows", is_other_rows)
that(r"rests on (?:only )?# rows", is_other_rows)
that(r"rows: ± #", lambda s, text: rounds_to(half_of_wilson(s), text))
that(r"give or take #", lambda s, text: rounds_to(half_of_wilson(s), text))
that(r"has # copied rows", lambda s, count: number(count) == copied_lines(s))
that(r"whole world", lambda s: s.scenario.value("population"))
that(r"(no|hardly) better than always saying −1, which errs on #", is_no_better)
that(r"(still falls|shows no clear fall) at the largest N, #: #, from # at #", is_the_curves_end)
that(r"levelled off by the largest N, #, at #", is_level)
that(r"^# rows, # features?;.*", lambda s, rows, _: number(rows) == len(s.scenario.distribution.data.labels))
that(
    r"cuts the # points into # folds(: leave-one-out)?",
    lambda s, n, folds, alone: (
        (number(n), number(folds), bool(alone))
        == (s.settings.n, len(fold_sizes(s.settings.n, s.settings.folds)), folds == n)
    ),
)
that(r"Mean cross-validation score #(?: ± [\d.e?-]+)?", lambda s, text: rounds_to(s.results.scores.cv_risk.value, text))

RARE = [
    ("threshold", {"bound": "binomial"}),
    ("threshold", {"bound": "rademacher", "claimed": 1}),
    ("threshold", {"bound": "vc", "rule": "threshold:170"}),
    ("threshold", {"bound": "test", "test": 30, "failing": True, "n": 20}),
    ("rectangle", {"bound": "textbook"}),
    ("rectangle", {"n": 2}),
    ("coins", {"n": 1, "bound": "binomial", "hypotheses": 200, "delta": 0.01}),
    ("moons", {"class": "network", "n": 10, "bound": "hoeffding"}),
    ("circle", {"bound": "rademacher"}),
    ("tumours", {"class": "logistic", "population": True}),
    ("tumours", {"n": 500, "hypotheses": 20}),
    ("tumours", {"n": 1}),
    ("moons", {"class": "network", "n": 10}),
    ("coins", {"n": 100, "claimed": 1}),
    ("threshold", {"shift": 1, "n": 10_000, "rule": "threshold:172"}),
    ("threshold", {"repeats": 20}),
    ("realisable", {"repeats": 2, "n": 200}),
    ("threshold", {"repeats": 10, "shift": 0.25, "claimed": 1, "select": "holdout", "hypotheses": 7}),
    ("threshold", {"hypotheses": "inf"}),
    ("memorizer", {"noise": 1}),
    ("intervals", {"select": "holdout", "n": 40}),
    ("tradeoff", {"select": "srm"}),
    ("sine", {"select": "cv", "tune": "penalty", "folds": 3}),
    ("intervals", {"select": "cv", "n": 6}),
    ("threshold", {"failing": True, "n": 20}),
    ("threshold", {"failing": True, "n": 3}),
    ("coins", {"failing": True, "n": 100, "claimed": 1, "epsilon": 0.2}),
    ("coins", {"n": 100, "claimed": 1, "select": "holdout"}),
    ("intervals", {"n": 200, "claimed": 1, "select": "srm"}),
]


def said(scene):
    """Each control's words, with the truth and without it; and those for a rule of the user's own."""
    for truth in (True, False):
        for control in all_controls(scene.scenario):
            state = replace(scene.state, scenario=scene.scenario.showing(truth=truth, placing=False), focus=control)
            yield Scene(state, scene.results)
    placing = pressed(replace(scene.state, scenario=scene.scenario.showing(placing=False)), "m")
    if placing.scenario.settings.rule:
        yield from (Scene(state, scene.results) for state in (placing, pressed(placing, "t")))


def settled(state):
    """Without the curve where each of its points would train a learner, since no number is quoted from it."""
    state = replace(state, pace=Pace(20))
    question = layout.question(state)
    costly = {"curve"} if state.scenario.experiment.learner.trains or state.scenario.settings.select else set()
    return Scene(state, settle(replace(question, parts=question.parts - costly)))


def long_table(folder):
    """So many rows, and so easy a rule, that the curve is seen to level off."""
    rng = np.random.default_rng(0)
    x = rng.integers(2, size=40_000)
    y = x ^ (rng.random(len(x)) < 0.4)
    np.savetxt(path := folder / "long.csv", np.column_stack([x, y]), "%d", ",", header="x,y", comments="")
    return path


@pytest.fixture(scope="module")
def scenes(tmp_path_factory):
    states = [
        opened(long_table(tmp_path_factory.mktemp("tables")), label="y", n=100),
        *(opened(name, **settings) for name, settings in RARE),
        *(random_state("risk", seed) for seed in range(60)),
    ]
    return [each for state in states for each in said(settled(state))]


def test_every_sentence_is_true(scenes):
    for scene in scenes:
        claims.hold_in(scene, [*VIEW.sentences(scene), VIEW.hint(scene), *VIEW.details(scene)])
    assert claims.unmet == []


@pytest.mark.parametrize("ascii_only", [False, True])
def test_the_words_fit_in_three_rows(scenes, ascii_only):
    row = Canvas(78, 1, Look(ascii=ascii_only))
    for scene in scenes:
        words = " ".join(VIEW.sentences(scene))
        assert len(row.wrap(words)) <= 3, bare(words)
        assert len(row.wrap(VIEW.hint(scene))) == 1, bare(VIEW.hint(scene))
