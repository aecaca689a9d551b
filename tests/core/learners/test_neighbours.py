import numpy as np
import pytest

import tui_erm
from tui_erm.core.numerics.sampling import generator
from tui_erm.errors import InputError


def naive(seen, y, asked, count):
    mean, sd = seen.mean(axis=0), seen.std(axis=0)
    said = []
    for row in (asked - mean) / sd:
        votes = y[np.argsort(np.linalg.norm((seen - mean) / sd - row, axis=1))[:count]]
        said.append(votes[0] if 2 * votes.sum() == len(votes) else votes.mean() > 0.5)
    return said


@pytest.mark.parametrize("count", [1, 2, 3, 16, 25])
@pytest.mark.parametrize(
    ("name", "n"),
    [
        ("threshold", 40),
        ("threshold", 1200),
        ("moons", 8),
        ("circle", 90),
        ("moons", 1200),
        ("tumours", 90),
        ("tumours", 401),
    ],
)
def test_a_label_is_the_vote_of_the_nearest(name, n, count):
    experiment = tui_erm.load(name, class_="neighbours", neighbours=count, noise=0.2).experiment
    law, rng = experiment.distribution, generator(count)
    sample, asked = law.draw(rng, n), law.draw(rng, 200).x
    h = experiment.learner.fit(sample, rng)
    assert h.predict(asked).tolist() == naive(law.features(sample.x), sample.y, law.features(asked), count)
    assert law.scoring(h) == experiment.scoring


@pytest.mark.parametrize(("count", "vote_is_wrong"), [(1, 0.2), (3, 0.2**3 + 3 * 0.2**2 * 0.8)])
def test_its_risk_is_that_of_a_noisy_vote(count, vote_is_wrong):
    result = tui_erm.run("memorizer", class_="neighbors", neighbors=count, noise=0.2, n=900, trials=60)
    assert result.true_risk.value == pytest.approx(0.2 + 0.6 * vote_is_wrong, abs=0.006)
    assert (result.empirical_risk.value == 0) == (count == 1)


def test_one_point_or_copies_of_it_label_everything():
    for name in ("threshold", "moons", "tumours"):
        assert tui_erm.run(name, class_="neighbours", neighbours=3, n=4, repeats=4, trials=5).empirical_risk.value == 0


def test_a_holdout_can_choose_the_number_and_srm_cannot():
    result = tui_erm.run("threshold", class_="neighbours", neighbours=15, select="holdout", trials=5)
    assert list(result.picked) == [15, 25, 51, 101]
    with pytest.raises(InputError, match="no size of 'neighbours' has one"):
        tui_erm.load("moons", class_="neighbours", select="srm")
