import numpy as np
import pytest

from tui_erm.core.distributions.gaussians import Gaussians, Normal
from tui_erm.core.distributions.uniform import Uniform
from tui_erm.core.numerics.quadrature import TOLERANCE
from tui_erm.core.numerics.sampling import generator
from tui_erm.core.predictor import Predictor, Stretches


@pytest.mark.parametrize("line", [Uniform(0, 1, ((0.3, 0.6),), noise=0.15), Gaussians(Normal(0, 1), Normal(2, 0.5))])
@pytest.mark.parametrize("n", [1, 30, 1000, 100_000])
def test_quadrature_of_the_nearest_neighbour_rule_is_within_its_tolerance(line, n):
    for seed in range(12):
        sample = line.draw(generator(seed), n)
        order = np.argsort(sample.x)
        x = sample.x[order]
        nearest = Stretches((x[1:] + x[:-1]) / 2, sample.y[order]).merged()
        exact = line.risk(line.predictor("known", nearest))
        assert line.risk(Predictor("unknown", nearest.at)) == pytest.approx(exact, abs=TOLERANCE)
