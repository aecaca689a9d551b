import gc
import tracemalloc
import weakref

import numpy as np
import pytest
from msgspec.structs import asdict, replace

import tui_erm
from tui_erm.core.distributions.curve import Curve
from tui_erm.core.learners.trained.polynomial import Polynomial
from tui_erm.core.live.lab import Lab, Question
from tui_erm.core.live.results import PARTS, ask, settle
from tui_erm.core.live.tradeoff import sizes_shown
from tui_erm.core.numerics.dropping import drop_if_unwanted
from tui_erm.core.studies.outcome import ordinary


def question(name="threshold", trials=3000, parts=("run", "shown", "curve"), **settings):
    scenario = tui_erm.load(name, **settings)
    return Question(scenario.experiment, frozenset(parts), trials)


def steps_for(lab, asked):
    ask(lab, asked)
    return len(list(lab.work()))


@pytest.mark.parametrize("name", ["threshold", "tradeoff", "intervals", "coins"])
def test_the_screen_and_the_command_give_the_same_numbers(name):
    live, printed = settle(question(name, parts=["run"], seed=5)).run, tui_erm.run(name, trials=3000, seed=5)
    assert (live.p_uniform_gap, live.bound_broken) == (printed.p_uniform_gap, printed.bound_broken)
    assert live.true_risk.value == pytest.approx(printed.true_risk.value, abs=1e-12)


def test_the_errors_view_and_a_sweep_over_k_give_the_same_numbers():
    live = settle(question("intervals", 500, ["tradeoff", "choices"]))
    printed = tui_erm.sweep("intervals", "k", range(1, 11), trials=500)
    assert [r.true_risk.value for r in live.tradeoff.results.values()] == [r.true_risk.value for r in printed]
    assert list(live.choices.scores["srm"].picked.values()) == [r.srm.share for r in printed]
    assert printed[live.tradeoff.best].srm.truly_best


def test_only_a_change_to_what_is_simulated_restarts_the_trials():
    lab = Lab()
    everything = steps_for(lab, question())
    assert steps_for(lab, question(delta=0.2)) == steps_for(lab, question(epsilon=0.2)) == 0
    assert 0 < steps_for(lab, question(n=391)) < everything / 5
    assert steps_for(lab, question(seed=1)) == everything


def test_a_reused_lab_gives_what_a_fresh_one_does():
    lab = Lab()
    settle(question(trials=9000, n=100), lab=lab)
    reused, fresh = settle(question(delta=0.2), lab=lab), settle(question(delta=0.2))
    assert reused.run == fresh.run
    assert np.array_equal(reused.curve.high, fresh.curve.high)


def test_the_first_trials_are_the_samples_that_were_shown():
    risks = [settle(question(trials=1, sample=index)).shown.true for index in range(5)]
    assert settle(question(trials=5, sample=4)).run.true_risk.value == pytest.approx(np.mean(risks))


def test_the_band_runs_between_the_delta_quantiles():
    """For all real thresholds, `first` errs by the distance to the nearest −1 point: P(R > r) = (1 − r)^N."""
    curve = settle(question("realisable", 100_000, hypotheses="inf", n=50, delta=0.1)).curve
    at = curve.n.tolist().index(50)
    assert (curve.low[at], curve.high[at]) == pytest.approx((1 - 0.9 ** (1 / 50), 1 - 0.1 ** (1 / 50)), rel=0.04)


@pytest.mark.parametrize("name", ["circle", "threshold", "tumours"])
def test_raising_n_adds_to_the_sample(name):
    scenario = tui_erm.load(name)
    small, large = (ordinary(scenario.experiment.having(n=n)).sample for n in (51, 200))
    assert np.array_equal(small.x, large.x[:51])
    assert np.array_equal(small.y, large.y[:51])


def test_results_do_not_carry_over_to_settings_they_do_not_belong_to():
    results = settle(question())
    for changed in (
        {"n": 100},
        {"epsilon": 0.2},
        {"delta": 0.1},
        {"hypotheses": 13},
        {"seed": 1},
        {"noise": 0.1},
        {"repeats": 2},
    ):
        carried = results.carried_to(question(**changed))
        assert (carried.run, carried.shown) == (None, None)
        assert (carried.curve is not None) == (changed.keys() <= {"n", "epsilon"})


def test_any_number_of_workers_gives_the_same_result():
    assert tui_erm.run("threshold", trials=60_000, workers=2) == tui_erm.run("threshold", trials=60_000)


def test_memory_stays_flat_as_trials_grow():
    def peak(trials):
        tracemalloc.start()
        tui_erm.run("threshold", trials=trials)
        return tracemalloc.get_traced_memory()[1], tracemalloc.stop()

    assert peak(400_000)[0] < 1.1 * peak(40_000)[0]


def test_the_errors_view_gives_one_figure_for_the_present_class():
    results = settle(question("tradeoff", 30_000, ["run", "tradeoff"]))
    assert results.tradeoff.results[results.tradeoff.best].true_risk == results.run.true_risk


def test_rounding_does_not_choose_among_degrees_that_fit_exactly():
    line = tui_erm.Scenario(Curve(target=(0, 1)), (Polynomial(),))
    asked = question(line, 200, ["tradeoff"], n=30)
    assert sizes_shown(asked.experiment)[settle(asked).tradeoff.best] == 1


def test_a_wide_interval_does_not_make_a_small_class_the_best():
    asked = question("tradeoff", 3, ["tradeoff"], n=10**6)
    assert sizes_shown(asked.experiment)[settle(asked).tradeoff.best].bits >= 2048


@pytest.mark.parametrize(("name", "size"), [("threshold", 4321), ("tradeoff", "2^4321")])
def test_a_large_class_is_freed_as_soon_as_nothing_uses_it(name, size):
    """A reference cycle would keep hundreds of megabytes until the next full collection."""
    gc.disable()
    try:
        scenario = tui_erm.load(name, hypotheses=size)
        tui_erm.run(scenario, trials=1)
        watched = weakref.ref(scenario.experiment.hypotheses)
        del scenario
        assert watched() is None
    finally:
        gc.enable()


def test_every_job_keeps_every_setting_that_it_does_not_name_as_ignored():
    lab = Lab()
    ask(lab, question(parts=PARTS, repeats=3, shift=0.5, ties="worst", seed=9, failing=True))
    keys = [(key.experiment,) if hasattr(key, "experiment") else key[1] for key in lab._jobs]
    settings = [each.settings for key in keys for each in key if hasattr(each, "settings")]
    assert len(settings) == len(keys) > 40
    assert {(each.repeats, each.shift, each.ties, each.seed) for each in settings} == {(3, 0.5, "worst", 9)}


def test_the_learners_results_are_the_same_whatever_the_truth_behind_the_sample():
    """A shift changes every true risk, and no sample."""

    def seen(shift):
        results = settle(question(trials=40, parts=PARTS.keys() - {"enough"}, hypotheses=7, shift=shift))
        blind = results.without_truth()
        return repr(
            replace(blind, question=None, shown=asdict(blind.shown) | {"predictor": blind.shown.predictor.name})
        )

    assert seen(0.3) == seen(1)


def test_the_learners_profile_is_not_sorted_by_true_risk():
    results = settle(question("tumours", 1, ["profile", "shown"], hypotheses=60))
    blind, hypotheses = results.without_truth().profile, results.question.experiment.hypotheses
    sample = results.shown.sample
    assert blind.standing is None
    assert blind.empirical.tolist() == [np.mean(hypotheses.member(i).predict(sample.x) != sample.y) for i in range(60)]


def test_a_long_step_is_dropped_and_begun_again_when_next_asked_for():
    def long_step():
        drop_if_unwanted()
        yield "done"

    lab = Lab()
    for unwanted, value in ((True, None), (False, "done")):
        lab.begin(question())
        job = lab.refine(long_step)
        list(lab.work(lambda unwanted=unwanted: unwanted))
        assert job.value == value


def test_the_line_of_the_bound_is_the_empirical_risk_plus_the_term():
    curve = settle(question(trials=50)).curve
    terms = np.sqrt(np.log(2 * 61 / 0.05) / (2 * curve.n))
    assert curve.empirical.max() > 0.1
    assert curve.bound == pytest.approx(curve.empirical + terms)


def test_srm_picks_by_the_delta_that_is_set():
    """On screen and in a run alike. A smaller δ brings the sizes' terms closer, so larger sizes win."""
    for delta in (0.5, 1e-100):
        asked = question("tradeoff", 200, ["run", "shown"], select="srm", delta=delta, n=60)
        experiment, results = asked.experiment, settle(asked)
        sample, sizes = results.shown.sample, experiment.sizes
        sums = []
        for size in sizes:
            h = experiment.at_size(size).learner.fit(sample, None)
            term = np.sqrt((np.log(2 * len(sizes) / delta) + size.log) / (2 * sample.n))
            sums.append(np.mean(h.predict(sample.x) != sample.y) + term)
        assert results.shown.predictor.picked == np.argmin(sums)
        largest_share = results.run.picked[sizes[-1].as_json()]
        assert largest_share > 0.5 if delta < 0.5 else largest_share < 0.5
