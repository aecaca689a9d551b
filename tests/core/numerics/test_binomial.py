import math
from itertools import product

import mpmath
import numpy as np
import pytest
from scipy import stats

from tui_erm.core.numerics import binomial
from tui_erm.core.numerics.occupancy import log_unseen
from tui_erm.core.numerics.sampling import generator
from tui_erm.core.numerics.strict import counts_outside, exceeds


def naive_log_tail(k, n, p):
    with mpmath.workdps(40):
        p = mpmath.mpf(p)
        term = total = mpmath.binomial(n, k) * p**k * (1 - p) ** (n - k)
        while k < n and term > total * 1e-25:
            term *= (n - k) * p / ((k + 1) * (1 - p))
            total, k = total + term, k + 1
        return float(mpmath.log(total))


@pytest.mark.parametrize(
    ("n", "p", "gap"), list(product([10, 390, 40_000, 10**7], [1e-6, 0.185, 0.5], [0.003, 0.1, 0.45]))
)
def test_tails_match_a_high_precision_sum(n, p, gap):
    k = math.floor(n * (p + gap)) + 1
    found = binomial.log_tail(np.array([k], float), n, np.array([p]))[0]
    assert found == pytest.approx(naive_log_tail(k, n, p), abs=1e-6)


def test_impossible_tails_have_no_chance():
    assert binomial.log_tail(np.array([11.0, 1.0]), 10, np.array([0.5, 0])).tolist() == [-math.inf] * 2


def test_draws_from_a_tail_follow_it():
    drawn = binomial.draw_tail(generator(0), np.full(50_000, 24.0), 40, np.full(50_000, 0.5))
    expected = stats.binom.pmf(np.arange(24, 32), 40, 0.5) / stats.binom.sf(23, 40, 0.5)
    seen = np.bincount(drawn.astype(int).clip(max=32))[24:]
    assert stats.chisquare(seen, 50_000 * np.append(expected, 1 - expected.sum())).pvalue > 1e-3


@pytest.mark.parametrize(("cells", "watched", "n"), [(4, 4, 5), (5, 3, 6), (6, 6, 2), (3, 2, 9)])
def test_unseen_cells_match_enumeration(cells, watched, n):
    missed = np.array([len(set(range(watched)) - set(sample)) for sample in product(range(cells), repeat=n)])
    for at_least in range(1, watched + 2):
        assert math.exp(log_unseen(at_least, watched, cells, n)) == pytest.approx(np.mean(missed >= at_least))


def test_a_value_that_equals_epsilon_does_not_exceed_it():
    assert 0.8 - 0.5 > 0.3
    assert not exceeds(0.8 - 0.5, 0.3)
    assert exceeds(0.3 + 1e-9, 0.3)
    assert [side.tolist() for side in counts_outside(np.array([0.5]), 10, 0.3)] == [[1], [9]]


@pytest.mark.parametrize("n", [1, 10, 390, 40_000, 10**9])
@pytest.mark.parametrize("p", [1e-4, 0.2, 0.5, 0.99])
@pytest.mark.parametrize("beyond", [1e-9, 1e-4, 0.1])
def test_one_tail_summed_term_by_term_agrees(n, p, beyond):
    k = int(n * (p + beyond)) + 1
    expected = binomial.log_tail(np.array([float(k)]), n, np.array([p]))[0]
    assert binomial.log_one_tail(k, n, p) == pytest.approx(expected, rel=1e-9, abs=1e-4)
