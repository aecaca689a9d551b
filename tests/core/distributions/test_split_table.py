"""By default a sample is N different rows, scored on all the others. Every risk here is recounted row by row."""

from itertools import combinations

import numpy as np
import pandas as pd
import pytest
from scipy import stats
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import ShuffleSplit, learning_curve
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import tui_erm
from tui_erm.core.live.lab import Question
from tui_erm.core.live.results import settle
from tui_erm.core.studies.outcome import ordinary
from tui_erm.core.studies.stream import plain_trials
from tui_erm.files.scenarios import BUILT_IN

SHIFTING = """format = 1
[distribution]
kind = "table"
path = "first.csv"
label = "y"
[shifted]
kind = "table"
path = "later.csv"
label = "y"
[[class]]
kind = "stumps"
[[class]]
kind = "logistic"
[[class]]
kind = "boosting"
rounds = 8
"""


def frame(rows, seed=0, error=0.25):
    rng = np.random.default_rng(seed)
    x = rng.normal(size=rows).round(1)
    flips = rng.random(rows) < error
    return pd.DataFrame({"x": x, "z": rng.integers(0, 4, rows) * 1.5, "y": ((x > 0) ^ flips).astype(int)})


def load(table, **settings):
    return tui_erm.load(table, label="y", population=False, **settings)


@pytest.fixture
def shifting(tmp_path):
    frame(40).to_csv(tmp_path / "first.csv", index=False)
    frame(25, seed=1, error=0.6).to_csv(tmp_path / "later.csv", index=False)
    (tmp_path / "shifting.toml").write_text(SHIFTING)
    return tmp_path / "shifting.toml"


def mean_loss(h, rows, labels, noise):
    wrong = [h.predict(np.array([row]))[0] != labels[row] for row in rows]
    return sum(1 - noise if each else noise for each in wrong) / len(wrong)


@pytest.mark.parametrize("kind", ["stumps", "logistic", "boosting"])
@pytest.mark.parametrize(
    "settings", [{}, {"noise": 0.2}, {"repeats": 4}, {"shift": 0.3}, {"select": "holdout"}, {"select": "srm"}], ids=str
)
def test_the_risks_of_one_sample_are_those_counted_row_by_row(shifting, kind, settings):
    experiment = load(shifting, class_=kind, n=18, **settings).experiment
    outcome = ordinary(experiment)
    h, drawn, labels = outcome.predictor, outcome.sample.x.tolist(), experiment.distribution.data.all_points.labels
    noise, shift = settings.get("noise", 0), settings.get("shift", 0)

    def risk_without(rows):
        on_first = mean_loss(h, set(range(40)) - set(rows), labels, noise)
        return (1 - shift) * on_first + shift * mean_loss(h, range(40, 65), labels, 0)

    assert len(set(drawn)) == (5 if "repeats" in settings else 18)
    assert outcome.trial.true[0] == pytest.approx(risk_without(drawn))
    fitted_on = drawn[:14] if settings.get("select") == "holdout" else []
    assert outcome.trial.covered[0] == pytest.approx(risk_without(fitted_on))


@pytest.mark.parametrize("ties", ["first", "worst"])
def test_the_means_of_stumps_are_those_over_every_possible_sample(ties):
    table, n = frame(11), 4
    stumps = load(table, n=n).experiment.listing
    wrong = np.array([stumps.member(i).predict(np.arange(11)) != table.y.to_numpy() for i in range(stumps.members)])
    true, gaps = [], []
    for drawn in map(list, combinations(range(11), n)):
        empirical, others = wrong[:, drawn].mean(axis=1), np.delete(wrong, drawn, axis=1).mean(axis=1)
        tied = others[empirical == empirical.min()]
        true.append(tied[0] if ties == "first" else tied.max())
        gaps.append(np.abs(others - empirical).max())
    result = tui_erm.run(load(table, n=n, ties=ties, epsilon=0.6), trials=20_000)
    assert result.true_risk.value == pytest.approx(np.mean(true), abs=0.005)
    assert result.largest_gap.value == pytest.approx(np.mean(gaps), abs=0.005)
    assert result.p_uniform_gap.value == pytest.approx(np.mean(np.array(gaps) > 0.6), abs=0.012)


@pytest.mark.parametrize(("rows", "n"), [(60, 40), (3000, 5)], ids=["every member", "bundles"])
def test_a_batch_of_stumps_fares_as_plain_trials_do(rows, n):
    table = frame(rows).assign(fine=np.random.default_rng(3).random(rows))
    scenario = load(table, n=n)
    batched = tui_erm.trials(scenario, trials=1000)
    plain = plain_trials(scenario.experiment, np.random.default_rng(1), 500)
    assert stats.ks_2samp(batched.true.round(12), plain.true.round(12)).pvalue > 0.001


@pytest.mark.parametrize("learner", [KNeighborsClassifier(1), LogisticRegression()], ids=["neighbour", "logistic"])
def test_learning_curves_agree_with_scikit_learn_on_random_splits(learner):
    table, model = pd.read_csv(BUILT_IN / "tumours.csv"), make_pipeline(StandardScaler(), learner)
    x, y = table.drop(columns="diagnosis").to_numpy(), table.diagnosis.to_numpy()
    for n in (40, 500):
        splits = ShuffleSplit(60, train_size=n, test_size=len(y) - n, random_state=0)
        _, _, scores = learning_curve(model, x, y, train_sizes=[n], cv=splits)
        ours = tui_erm.trials("tumours", learner=model, population=False, n=n, trials=60)
        assert stats.ttest_ind(ours.true, 1 - scores[0]).pvalue > 0.001


def test_the_noise_of_few_other_rows_breaks_no_bound():
    labels = np.arange(1000) % 2
    table = pd.DataFrame({"model": np.where(np.arange(1000) < 300, 1 - labels, labels), "y": labels})
    scenario = load(table, class_="predictions", n=900)
    result, each = tui_erm.run(scenario, trials=2000), tui_erm.trials(scenario, trials=2000)
    assert (each.true > each.empirical + result.bounds.term).mean() > 0.1
    assert result.bound_broken == 0


def test_a_holdout_no_longer_rewards_memorising():
    coins = frame(400, error=0.5).assign(fine=np.random.default_rng(3).random(400))
    result = tui_erm.run(load(coins, class_="boosting", select="holdout", n=300), trials=30)
    assert result.true_risk.value > 0.44
    assert result.bound_broken <= 1


@pytest.mark.parametrize("settings", [{}, {"noise": 0.2}, {"repeats": 4}, {"shift": 0.5}], ids=str)
def test_a_fixed_rules_gaps_are_those_on_real_samples(shifting, settings, monkeypatch):
    experiment = load(shifting, n=30, **settings).experiment
    h, world, rng = experiment.listing.member(7), experiment.world, np.random.default_rng(0)
    monkeypatch.setitem(vars(experiment), "rule", h)
    found = settle(Question(experiment, frozenset({"spreads"}), 2000)).spreads.fixed.gaps
    samples = [world.draw(rng, 30) for _ in range(1000)]
    gaps = [abs((h.predict(each.x) != each.y).mean() - world.true_risk(h, each)) for each in samples]
    assert stats.ks_2samp(found.round(9), np.round(gaps, 9)).pvalue > 0.001


def test_a_larger_n_adds_rows_to_the_sample_on_screen():
    small, large = (ordinary(load(frame(50), n=n).experiment).sample.x for n in (10, 45))
    assert small.tolist() == large[:10].tolist()
