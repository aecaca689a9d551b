"""Whatever the Errors view says is true of its results."""

from tests.support.claims import Claims, is_other_rows, rounds_to
from tests.support.view_claims import chance_is, check, number, scenes_of, states
from tui_erm.core.live.tradeoff import sizes_shown, varied
from tui_erm.ui import phrases

claims = Claims()
that = claims.that


def part(run, name):
    if name.startswith("estimation"):
        return run.true_risk.value - run.best_in_class_risk
    if name.startswith("approximation"):
        return run.best_in_class_risk - run.bayes_risk
    if name.endswith("excess"):
        return run.true_risk.value - run.bayes_risk
    return {"bias²": run.squared_bias, "variance": run.variance}.get(name, run.bayes_risk)


def is_largest(scene, name):
    run = scene.results.run
    known = ["bias²", "variance"] if run.variance is not None else ["excess"]
    if run.loss == "zero-one" and run.best_in_class_risk is not None:
        known = ["approximation", "estimation"]
    return part(run, name) >= max(part(run, each) for each in ["Bayes risk", *known]) - 1e-12


def place(scene, text):
    return [phrases.setting(size) for size in sizes_shown(varied(scene.results.question))].index(text)


def risks(scene):
    tradeoff = scene.results.tradeoff
    return tradeoff.medians or {each: run.true_risk.value for each, run in tradeoff.results.items()}


def is_best(scene, size, text):
    """Of sizes that the simulation cannot tell apart, the smallest is taken."""
    risk = risks(scene)[place(scene, size)]
    return rounds_to(risk, text) and risk <= min(risks(scene).values()) + 2e-4


def is_lone_rule(scene, text):
    lone = scene.scenario.changed({"hypotheses": 1}).experiment
    return lone.best_risk <= 1.1 * lone.world.bayes_risk + 1e-9 and rounds_to(lone.best_risk, text)


def adds_up(scene, texts):
    bayes, best, true = scene.experiment.bayes_risk, scene.experiment.best_risk, scene.results.shown.true
    return all(map(rounds_to, (bayes, best - bayes, true - best), texts.split(" + ")))


def is_best_unseen(scene, size, text):
    unseen = {each: run.unseen_risk.value for each, run in scene.results.tradeoff.results.items()}
    return unseen[place(scene, size)] == min(unseen.values()) and rounds_to(min(unseen.values()), text)


def falls(scene, small, large, first, last):
    scores = scene.results.tradeoff.scores
    return all(
        rounds_to(scores[place(scene, size)].empirical_risk.value, text)
        for size, text in ((small, first), (large, last))
    )


def trend(scene, small, large, changes):
    runs = [scene.results.tradeoff.results[place(scene, size)] for size in (small, large)]
    named = [change.rsplit(" ", 3) for change in changes.split("; ")]
    return all(
        rounds_to(part(run, name), text)
        for name, first, _, last in named
        for run, text in zip(runs, (first, last), strict=True)
    )


def key_of(way):
    return way.lower().removeprefix("the ").replace("cross-validation", "cv")


def are_usual(scene, listed):
    usual = dict(each.rsplit(" ", 1) for each in listed.split(", "))
    shares = {way: list(scene.results.choices.scores[key_of(way)].picked.values()) for way in usual}
    return all(shares[way][place(scene, size)] == max(shares[way]) for way, size in usual.items())


def winner(scene, way):
    """The run of the way that is named, or else of the one selected."""
    return scene.results.choices.results[key_of(way or scene.settings.select)]


def score(scene, way):
    scores = scene.results.choices.scores[key_of(way or scene.settings.select)]
    return scores.cv_risk or scores.holdout_risk


def flatters(scene, way):
    is_fair = not scene.settings.shift and scene.settings.repeats == 1 and len(winner(scene, way).picked) > 1
    return is_fair and score(scene, way).high < winner(scene, way).true_risk.low


def picks(scene, way, size, text):
    shares = list(scene.results.choices.scores[key_of(way)].picked.values())
    return shares[place(scene, size)] == max(shares) and rounds_to(max(shares), text)


def way_risk(scene, way, text):
    return rounds_to(winner(scene, way).true_risk.value, text)


def fewest_samples(scene, text):
    return all(each.trials >= number(text) for each in scene.results.tradeoff.scores.values())


INTERVAL = r"(?: ± [\d.e?-]+| \(exact\)| \(up to [\d.e-]+\))?"
WAY = r"(SRM|[Hh]oldout|[Cc]ross-validation)"
WINNER = rf"(?:{WAY}'s|Its) winner"
PART = r"(Bayes risk|noise|approximation|estimation|bias²|variance|(?:median )?excess)"
that(
    r"(?:errs on|squared error on .* is|; \w+ true) #" + INTERVAL,
    lambda s, text: rounds_to(s.results.run.true_risk.value, text),
)
that(r"The (mean|median) squared", lambda s, average: s.results.run.average == average)
that(r"(?:largest part is|Largest part:) " + PART, is_largest)
that(r"★ \S+ = (\S+) does best, with (?:a .* of )?#", is_best)
that(
    r"s shown all get # to #",
    lambda s, low, high: rounds_to(min(risks(s).values()), low) and rounds_to(max(risks(s).values()), high),
)
that(r"s shown all have the same .*: #", lambda s, text: all(rounds_to(risk, text) for risk in risks(s).values()))
that(r"From \S+ = (\S+) to (\S+), the empirical risk .*from # to #", falls)
that(
    r"(?:the empirical risk is|Mean empirical risk) #" + INTERVAL,
    lambda s, text: rounds_to(s.results.scores.empirical_risk.value, text),
)
that(r"\|H\| = 1 does best, with #, as its one rule is already good", is_lone_rule)
that(r"even \|H\| = 1, whose one rule is good", lambda s: is_lone_rule(s, f"{risks(s)[0]:.9f}"))
that(r"On rows not drawn, \S+ = (\S+) is best: #", is_best_unseen)
that(r"one sample's rule, #", lambda s, text: rounds_to(s.results.shown.true, text))
that(r"sample's rule, \S+ = (.*)\.$", adds_up)
that(r"the # other rows", is_other_rows)
that(r"^shift = #: the world changed", lambda s, text: rounds_to(s.settings.shift, text) and s.settings.shift > 0)
that(r"ε = #", lambda s, text: rounds_to(s.settings.epsilon, text))
that(r"δ = #", lambda s, text: rounds_to(s.settings.delta, text))
that(r"Its chance is ([<>] |≈)?#", lambda s, *text: chance_is(s.results.run.p_failure, *text))
that(r"averages #", lambda s, text: rounds_to(s.results.scores.bound, text))
that(r"No bound applies", lambda s: s.results.scores.bound is None)
that(r"invalid|falsely assumes", lambda s: s.experiment.broken)
that(r"says nothing", lambda s: s.results.scores.bound >= 1)
that(WAY + r" picks \S+ = (\S+) most often \(# of samples\)", picks)
that(WAY + r" picks .*\)[.:] (?:.*risk (?:is )?)?#", way_risk)
that(r"sizes up to (\S+)\. ", lambda s, size: phrases.setting(s.experiment.sizes[-1]) == size)
that(r"(?:picked most often|^Usual \S+): (.*)\.$", are_usual)
that(WINNER + r" scores #", lambda s, way, text: rounds_to(score(s, way).value, text))
that(WINNER + r" .* (?:risk is|risk|truly) #", way_risk)
that(WINNER + r" .*, but", flatters)
that(WINNER + r" .*; (?:its true|truly)", lambda s, way: not flatters(s, way))
that("shift changed the world", lambda s: s.settings.shift)
that(WINNER + r" .*median", lambda s, way: winner(s, way).average == "median")
that(r"^(penalty) = # is", lambda s, name, text: rounds_to(s.scenario.value(name), text))
# The details
that(WAY + r": .*winner's score #" + INTERVAL, lambda s, way, text: rounds_to(score(s, way).value, text))
that(r"\(± is 95%\)", lambda s: True)
that(r"(?:In parts:|\+) " + PART + " #", lambda s, name, text: rounds_to(part(s.results.run, name), text))
that(WAY + r": \w+ true risk #" + INTERVAL, way_risk)
that(
    WAY + r": .*, from # sample",
    lambda s, way, text: s.results.choices.results[key_of(way)].trials == number(text),
)
that(r"^Bayes risk #", lambda s, text: rounds_to(s.experiment.world.bayes_risk, text))
that(r"the best rule(?:, .*,)? has #", lambda s, text: rounds_to(s.experiment.best_risk, text))
that(r"Best \w+ shown: \S+ = (\S+), with .*risk #" + INTERVAL, is_best)
that(r"From \S+ = (\S+) to (\S+): (.*)\.", trend)
that(r"at least # sample", fewest_samples)


def is_quick(scenario):
    """Every size is simulated, and so is each way of choosing among them."""
    experiment = scenario.experiment
    return sum(experiment.at_size(size).cost(scenario.settings.n) for size in sizes_shown(experiment)) < 1.5e6


def test_every_sentence_is_true():
    chosen = [("threshold", {"hypotheses": 13}), ("intervals", {"n": 30, "select": "srm"}), ("tradeoff", {"n": 3})]
    chosen += [("threshold", {"hypotheses": 2, "noise": 0.45}), ("realisable", {}), ("threshold", {"shift": 1})]
    chosen += [("sine", {"n": 12, "degree": degree}) for degree in (1, 5)]
    chosen += [("tradeoff", {"n": 20, "select": "cv"}), ("coins", {"n": 10, "hypotheses": 4, "select": "holdout"})]
    chosen += [("sine", {"n": 12, "degree": 7, "tune": "penalty", "select": select}) for select in ("none", "cv")]
    cheap = [state for state in states("errors", 14, chosen) if is_quick(state.scenario)]
    cheap.append(states("errors", 0, [("tumours", {"population": True, "class": "logistic", "n": 12})])[0])
    cheap.append(states("errors", 0, [("tumours", {"class": "neighbours", "n": 12})])[0])
    focuses = ["n", "size", "epsilon", "delta", "select"]
    scenes = [scene for state in cheap for scene in scenes_of(state, focuses, without=["curve"])]
    for state in states("errors", 0, [("sine", {"n": 12, "degree": 9}), ("moons", {"n": 12, "penalty": 0.3})]):
        scenes += scenes_of(state, ["penalty"])
    check(claims, scenes)


def test_along_the_penalty_bias_rises_as_variance_falls():
    [state] = states("errors", 0, [("sine", {"n": 12, "degree": 9, "penalty": 1e-4})])
    scene = next(scenes_of(state, ["penalty"]))
    light, heavy = (scene.results.tradeoff.results[place(scene, penalty)] for penalty in ("0.001", "10"))
    assert light.squared_bias < heavy.squared_bias / 2
    assert light.variance > heavy.variance
