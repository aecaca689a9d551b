"""What every distribution must do, checked against large samples of its own points."""

import pickle
from typing import get_args

import numpy as np
import pytest
from msgspec.structs import replace

from tests.support.laws import ARCS, PLANES, RECTANGLE, TWO_BLOBS
from tui_erm.core.distributions import AnyDistribution
from tui_erm.core.distributions.base import Noise
from tui_erm.core.distributions.circle import Circle
from tui_erm.core.distributions.coins import Tosses
from tui_erm.core.distributions.curve import Curve
from tui_erm.core.distributions.dataset import Dataset
from tui_erm.core.distributions.gaussians import Gaussians, Normal
from tui_erm.core.distributions.random_labels import RandomLabels
from tui_erm.core.distributions.table import Table
from tui_erm.core.distributions.uniform import Uniform
from tui_erm.core.numerics.quadrature import TOLERANCE
from tui_erm.core.numerics.sampling import generator
from tui_erm.core.predictor import Predictor

ROWS = Dataset("y", ("no", "yes"), np.arange(40) % 3 == 0, {"a": np.arange(40.0) % 7 / 7, "b": np.arange(40.0) % 2})
LAWS = {
    "uniform": Uniform(-1, 2, ((-0.5, 0.3), (1, 1.2)), noise=Noise(positive=0.2, negative=0.1)),
    "gaussians": Gaussians(Normal(0, 1), Normal(1, 0.4), 0.3, noise=0.05),
    "coins": Tosses(),
    "random labels": RandomLabels(7, noise=0.1),
    "table": Table("", "y", data=ROWS, noise=0.1),
    "sine": Curve(-1, 2, "sine", 0.3),
    "cubic": Curve(0, 1.5, (1, 0, -2, 0.5), 0.1),
    **PLANES,
}
SHIFTS = {
    "uniform": (LAWS["uniform"], Uniform(0, 3, ((0.1, 1.1),))),
    "gaussians": (LAWS["gaussians"], Gaussians(Normal(2, 1), Normal(0, 1))),
    "curves": (LAWS["sine"], LAWS["cubic"]),
    "curves apart": (LAWS["cubic"], Curve(2, 3, "sine", 0.5)),
    "rectangle to line": (RECTANGLE, PLANES["noisy line"]),
    "line to rectangle": (PLANES["noisy line"], replace(RECTANGLE, noise=0.3)),
    "blobs": (replace(ARCS, noise=Noise(positive=0.2)), TWO_BLOBS),
    "circle": (PLANES["circle"], Circle(2, 1.5)),
}
each_law = pytest.mark.parametrize("name", LAWS)
each_shift = pytest.mark.parametrize(("first", "second"), SHIFTS.values(), ids=SHIFTS)


def instance(name):
    return LAWS[name].instance(generator(0))


def wavy(law, frequency):
    """A predictor that no distribution knows the shape of."""

    def predict(x):
        wave = np.sin(frequency * law.features(x).sum(axis=1) + 1)
        return wave > 0.2 if law.loss.bounded else np.round(wave, 1)

    return Predictor("wavy", predict)


def assert_is_mean(value, losses, allowing=0.0):
    assert value == pytest.approx(losses.mean(), abs=allowing + 3.5 * losses.std() / len(losses) ** 0.5 + 1e-9)


def likeliest(law, x):
    """The Bayes rule's predictions, from what each domain tells its pictures."""
    if law.domain == "curve":
        return law.target_at(x)
    if law.domain == "table":
        return law.p.argmax(axis=0)[law.cells[1][x]] == 1
    if law.domain == "tosses":
        return np.ones(len(x), bool)
    return (law.chance_at(x) if law.domain == "plane" else law.positive_chance(x)) > 0.5


def test_every_kind_is_here():
    assert {law.kind for law in LAWS.values()} == {kind.__struct_config__.tag for kind in get_args(AnyDistribution)}


@each_law
def test_a_larger_sample_begins_with_the_smaller_one(name):
    law = instance(name)
    small, large = (law.draw_points(generator(1), generator(2), n) for n in (5, 50))
    for few, many in zip(small, large, strict=True):
        assert len(many) == 50 and np.array_equal(few, many[:5])


@each_law
def test_points_can_be_given_to_any_learner_and_exported(name):
    law = instance(name)
    sample = law.draw(generator(1), 7)
    assert sample.y.dtype == (bool if law.loss.bounded else float)
    assert law.features(sample.x).shape[0] == 7 and law.features(sample.x).ndim == 2
    assert {len(values) for _, values in law.columns(sample.x)} == {7}


@each_law
@pytest.mark.parametrize("frequency", [2, 40, 10**6])
def test_a_true_risk_is_the_mean_loss_on_many_points(name, frequency):
    law = instance(name)
    h, sample = wavy(law, frequency), law.draw(generator(3), 300_000)
    assert_is_mean(law.risk(h), law.loss.of(sample.y, h.predict(sample.x)), TOLERANCE * (law.scoring(h) != "exact"))


@each_law
def test_the_bayes_risk_is_that_of_the_likeliest_label(name):
    law = instance(name)
    sample = law.draw(generator(4), 200_000)
    assert_is_mean(law.bayes_risk, law.loss.of(sample.y, likeliest(law, sample.x)))
    assert law.risk(Predictor("Bayes", lambda x: likeliest(law, x))) == pytest.approx(law.bayes_risk, abs=1e-12)
    assert LAWS[name].bayes_risk == pytest.approx(law.bayes_risk)


@each_law
def test_a_worker_gets_the_same_law(name):
    ours, theirs = (law.draw(generator(5), 9) for law in (instance(name), pickle.loads(pickle.dumps(instance(name)))))
    assert np.array_equal(ours.x, theirs.x) and np.array_equal(ours.y, theirs.y)


def mixed_sample(first, second):
    """Three tenths from the second."""
    parts = first.draw(generator(6), 210_000), second.draw(generator(7), 90_000)
    return np.concatenate([part.x for part in parts]), np.concatenate([part.y for part in parts])


@each_shift
def test_a_mixture_scores_as_a_mixed_sample_does(first, second):
    h, (x, y) = wavy(first, 3), mixed_sample(first, second)
    assert_is_mean(first.mixed_with(second, 0.3).risk(h), first.loss.of(y, h.predict(x)), TOLERANCE)


@each_shift
def test_the_bayes_risk_of_a_mixture_is_that_of_a_fine_histogram(first, second):
    x, y = mixed_sample(first, second)
    inputs = first.features(x)
    bins = 60 if inputs.shape[1] == 2 else 600
    cells = np.ravel_multi_index(
        ((inputs - inputs.min()) / np.ptp(inputs) * (bins - 1e-9)).astype(int).T, [bins] * inputs.shape[1]
    )
    means = (np.bincount(cells, y) / np.maximum(np.bincount(cells), 1))[cells]
    losses = first.loss.of(y, means > 0.5 if first.loss.bounded else means)
    assert first.mixed_with(second, 0.3).bayes_risk == pytest.approx(losses.mean(), abs=0.008)


@each_shift
def test_a_whole_shift_is_the_second_law(first, second):
    whole, h = first.mixed_with(second, 1.0), wavy(first, 3)
    assert whole.bayes_risk == pytest.approx(second.bayes_risk, abs=1e-6)
    assert whole.risk(h) == pytest.approx(second.risk(h), abs=TOLERANCE)
