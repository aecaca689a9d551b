import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tui_erm import InputError, bound
from tui_erm.core.theory.bounds import log_sauer
from tui_erm.core.theory.vc_forms import FORMS

epsilons, deltas = st.floats(0.01, 0.9), st.floats(-250, -0.1).map(lambda power: 10**power)
kinds = st.sampled_from(["hoeffding", "realisable", "agnostic"])


@given(kinds, epsilons, deltas, st.integers(1, 10**9))
def test_a_bound_solved_for_n_solves_back(kind, epsilon, delta, size):
    n = bound(kind, epsilon=epsilon, delta=delta, hypotheses=size).n
    assert bound(kind, n=n, delta=delta, hypotheses=size).epsilon <= epsilon * (1 + 1e-12)
    assert bound(kind, n=n, epsilon=epsilon, hypotheses=size).delta <= delta * (1 + 1e-9)
    assert bound(kind, n=n, epsilon=epsilon, delta=delta).hypotheses >= size
    if n > 1:
        assert bound(kind, n=n - 1, epsilon=epsilon, delta=delta).hypotheses < size


@given(kinds, st.integers(2000, 10**9), deltas, st.integers(1, 10**6))
def test_an_exact_epsilon_gives_back_the_same_whole_numbers(kind, n, delta, size):
    epsilon = bound(kind, n=n, delta=delta, hypotheses=size).epsilon
    assert bound(kind, epsilon=epsilon, delta=delta, hypotheses=size).n == n
    assert bound(kind, n=n, epsilon=epsilon, delta=delta).hypotheses == size


@given(epsilons, deltas, st.integers(1, 500), st.sampled_from(["sauer", "power"]), st.sampled_from(list(FORMS)))
def test_the_vc_bound_solves_back(epsilon, delta, dimension, growth, form):
    class_of = {"vc_dimension": dimension, "growth": growth, "form": form}
    n = bound("vc", epsilon=epsilon, delta=delta, **class_of).n
    around = [bound("vc", n=each, delta=delta, **class_of).epsilon for each in (n, n - 1)]
    assert around[0] <= epsilon * (1 + 1e-12) < around[1] * (1 + 2e-12)
    assert bound("vc", n=n, epsilon=epsilon, **class_of).log10_delta <= math.log10(delta) + 1e-6


@given(st.integers(1, 300) | st.integers(10**5, 10**22), st.integers(1, 200))
def test_sauers_bound_is_the_sum_of_binomials(n, dimension):
    exact = math.log(sum(math.comb(n, i) for i in range(dimension + 1)))
    assert log_sauer(n, dimension) == pytest.approx(exact, rel=1e-9)


@pytest.mark.parametrize(
    ("form", "epsilon"),
    [("original", 0.632175), ("rademacher", 0.331309), ("parrondo", 0.223698), ("devroye", 0.215228)],
)
def test_the_four_forms_give_the_homework_answers(form, epsilon):
    class_of = {"vc_dimension": 50, "growth": "power", "form": form}
    found = bound("vc", n=10**4, delta=0.05, **class_of).epsilon
    assert found == pytest.approx(epsilon, abs=1e-6)
    assert bound("vc", n=10**4, epsilon=found, **class_of).delta == pytest.approx(0.05)
    assert bound("vc", epsilon=1e-100, delta=0.05, vc_dimension=50, form=form).n > 1e200


def test_huge_classes_and_tiny_chances_stay_finite():
    expected = (1001 * math.log(2) + 300 * math.log(10)) / 0.02
    assert bound("hoeffding", epsilon=0.1, delta=1e-300, hypotheses="2^1000").n_unrounded == pytest.approx(expected)
    overflowing = bound("hoeffding", n=10, epsilon=0.1, hypotheses="2^5000")
    assert (overflowing.delta, overflowing.vacuous) == (None, True)
    assert bound("realisable", n=10**6, epsilon=0.1, hypotheses=1).log10_delta == pytest.approx(-1e5 / math.log(10))
    assert bound("realisable", n=10**4, epsilon=0.1, delta=0.5).hypotheses == "2^1441"


def test_one_sided_drops_the_two_inside_the_logarithm():
    assert bound("hoeffding", epsilon=0.1, delta=0.05, hypotheses=2, one_sided=True).n == 185


def test_vacuous_answers_are_marked():
    assert bound("hoeffding", n=1, delta=0.05, hypotheses=61).vacuous
    assert bound("hoeffding", n=10, epsilon=0.1, delta=0.05).vacuous
    assert bound("vc", n=100, epsilon=0.01, vc_dimension=5, form="rademacher").vacuous
    assert bound("binomial", n=5, errors=5, delta=0.05, hypotheses=1).vacuous
    assert not bound("hoeffding", n=390, epsilon=0.1, delta=0.05).vacuous


@pytest.mark.parametrize(
    ("kind", "givens", "message"),
    [
        ("hoeffding", {"n": 5, "epsilon": 0.1}, "add one of `delta`, `hypotheses`"),
        ("agnostic", {}, "add three of"),
        ("hoeffding", {"n": 5, "epsilon": 0.1, "delta": 0.1, "hypotheses": 2}, "drop one of `n`"),
        ("vc", {"n": 5, "epsilon": 0.1}, "add `vc_dimension`"),
        ("vc", {"n": 5, "hypotheses": 2, "vc_dimension": 2}, "drop `hypotheses`"),
        ("realisable", {"n": 5, "epsilon": 0.1, "vc_dimension": 2}, "Only the vc bound"),
        ("realisable", {"n": 5, "epsilon": 0.1, "hypotheses": "inf"}, "needs a finite"),
        ("hoeffding", {"n": 5, "epsilon": 0.1, "delta": 0.1, "form": "devroye"}, "Only the vc bound uses `form`"),
        ("hoeffding", {"n": 5, "epsilon": 0.1, "delta": 0.1, "errors": 0}, "use `errors`: drop it"),
        ("vc", {"n": 2, "delta": 0.1, "vc_dimension": 1, "form": "devroye"}, "use at least 3"),
        ("binomial", {"n": 5, "errors": 1, "delta": 0.1}, "add `hypotheses`"),
        ("binomial", {"n": 5, "errors": 6, "delta": 0.1, "hypotheses": 1}, "5 points cannot hold 6 errors"),
        ("binomial", {"n": 5, "errors": 1, "delta": 0.1, "hypotheses": "inf"}, "needs a finite"),
        ("binomial", {"n": 5, "errors": 1, "delta": 0.1, "hypotheses": 1, "epsilon": 0.1}, "does not use `epsilon`"),
        ("hypergeometric", {"n": 5, "delta": 0.1}, "add `errors`, `vc_dimension`"),
        ("hypergeometric", {"n": "1e7", "errors": 0, "delta": 0.1, "vc_dimension": 1}, "at most 1,000,000"),
    ],
)
def test_wrong_givens_say_what_to_add_or_drop(kind, givens, message):
    with pytest.raises(InputError, match=message):
        bound(kind, **givens)


def test_large_answers_still_round_the_safe_way():
    assert bound("hoeffding", epsilon=1e-7, delta=0.05, hypotheses=61).n == 389_987_665_914_363
    assert bound("realisable", n=350, epsilon=0.1, delta=0.05).hypotheses == 79_300_672_615_671
    assert bound("realisable", epsilon=0.1, delta=0.05, hypotheses=2**20_000).hypotheses == "2^20000"
