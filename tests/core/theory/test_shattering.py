import math
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.optimize import linprog

from tui_erm.core.theory.shattering import labellings, shapes_named

# A small grid makes points coincide and line up often.
crowded = st.lists(st.tuples(st.integers(0, 3), st.integers(0, 3)), min_size=1, max_size=5).map(tuple)
CUTS = [cut - 0.5 for cut in range(5)]


@pytest.mark.parametrize("n", range(1, 9))
@pytest.mark.parametrize(
    ("name", "k"), [("thresholds", 1), ("intervals", 1), ("intervals", 3), ("half-planes", 1), ("memorizer", 1)]
)
def test_points_in_general_position_reach_the_growth_function(name, k, n):
    shapes = shapes_named(name, k)
    count = len(labellings(shapes, tuple((x, x * x) for x in range(n))))
    assert count == round(math.exp(shapes.log_growth(n))) <= round(math.exp(shapes.log_sauer(n)))
    assert (count == 2**n) == (n <= (shapes.vc_dimension or n))


@given(crowded)
def test_half_planes_agree_with_linear_programming(points):
    def separable(labels):
        rows = [[-x, -y, -1] if label else [x, y, 1] for (x, y), label in zip(points, labels, strict=True)]
        return linprog([0, 0, 0], rows, [-1] * len(rows), bounds=(None, None)).success

    expected = set(filter(separable, product((False, True), repeat=len(points))))
    assert labellings(shapes_named("half-planes"), points) == expected


@given(crowded)
def test_the_other_classes_agree_with_trying_every_member(points):
    spans = list(product(CUTS, repeat=2))
    every = {
        ("thresholds", 1): {tuple(x > cut for x, _ in points) for cut in CUTS},
        ("intervals", 1): {tuple(a < x < b for x, _ in points) for a, b in spans},
        ("intervals", 2): {tuple(a < x < b or c < x < d for x, _ in points) for a, b in spans for c, d in spans},
        ("rectangles", 1): {tuple(a < x < b and c < y < d for x, y in points) for a, b in spans for c, d in spans},
    }
    for (name, k), expected in every.items():
        assert labellings(shapes_named(name, k), points) == expected
    assert len(labellings(shapes_named("memorizer"), points)) == 2 ** len(set(points))


def test_rectangles_shatter_a_diamond_but_not_with_its_centre():
    diamond = ((1, 0), (0, 1), (2, 1), (1, 2))
    assert len(labellings(shapes_named("rectangles"), diamond)) == 16
    assert (True, True, True, True, False) not in labellings(shapes_named("rectangles"), (*diamond, (1, 1)))
