"""Logistic regression by Newton's method: the least mean log loss + penalty · ‖w‖² / 2, where w[0] goes free."""

import numpy as np

from tui_erm.core.learners.trained.loops.compiled import (
    Count,
    Doubles,
    Doubles2,
    Doubles3,
    Labels,
    Labels2,
    Number,
    compiled,
    part,
)
from tui_erm.core.learners.trained.loops.linear import empirical_risks, fill_scores
from tui_erm.core.learners.trained.monomials import Monomials
from tui_erm.core.learners.trained.run import Rule, Run
from tui_erm.core.numerics.arrays import Bools, Numbers

SETTLED = 0.04  # after a step that moves no score by more, each is within about half its square of its limit
FLAT = 1e-12  # a fall of the objective that is not worth a step; with no minimum, as on one label, this ends it
DEPENDENT = 1e-12  # a term with less of its own than this share is a sum of earlier terms, but for rounding


@part
def exp_of_minus(x: float) -> float:
    """e^−x for x ≥ 0, as (e^(−x/256))^256. The library's own exp takes only one number at a time."""
    t = min(x, 40.0) / -256
    root = 1 + t * (1 + t * (1 / 2 + t * (1 / 6 + t * (1 / 24 + t * (1 / 120)))))
    return root**256


@part
def differentiate(score: Doubles, y: Labels, slope: Doubles, bend: Doubles) -> None:
    """The first and second derivatives of each point's log loss by its score."""
    for i in range(len(y)):
        odds = exp_of_minus(abs(score[i]))
        likelier = 1 / (1 + odds)
        missed = odds * likelier if (score[i] >= 0) == y[i] else likelier  # the chance given to the wrong label
        slope[i] = -missed if y[i] else missed
        bend[i] = odds * likelier * likelier


@part
def sum_derivatives(terms: Doubles2, slope: Doubles, bend: Doubles, gradient: Doubles, hessian: Doubles2) -> None:
    """The same derivatives by the weights, summed over the points. Only the Hessian's upper half is whole."""
    size, n = terms.shape
    for j in range(size):
        gradient[j] = dot(slope, terms[j])
    # Three rows and two columns at once, since fetching the terms takes longer than multiplying them.
    for a in range(0, size, 3):
        b, c = min(a + 1, size - 1), min(a + 2, size - 1)
        for j in range(a, size, 2):
            k = min(j + 1, size - 1)
            aj = bj = cj = ak = bk = ck = 0.0
            for i in range(n):
                bent_j, bent_k = bend[i] * terms[j, i], bend[i] * terms[k, i]
                aj, ak = aj + terms[a, i] * bent_j, ak + terms[a, i] * bent_k
                bj, bk = bj + terms[b, i] * bent_j, bk + terms[b, i] * bent_k
                cj, ck = cj + terms[c, i] * bent_j, ck + terms[c, i] * bent_k
            hessian[a, j], hessian[b, j], hessian[c, j] = aj, bj, cj
            hessian[a, k], hessian[b, k], hessian[c, k] = ak, bk, ck


@part
def solve(matrix: Doubles2, vector: Doubles) -> None:
    """Gaussian elimination, in place, on the upper half of a symmetric matrix. A dependent term gets 0."""
    size = len(vector)
    for j in range(size):
        diagonal = matrix[j, j]
        for row in range(j):
            factor = matrix[row, j] * matrix[row, row]
            vector[j] -= factor * vector[row]
            for k in range(j, size):
                matrix[j, k] -= factor * matrix[row, k]
        matrix[j, j] = 1 / matrix[j, j] if matrix[j, j] > DEPENDENT * diagonal else 0.0  # kept as its inverse
    for j in range(size - 1, -1, -1):
        for k in range(j + 1, size):
            vector[j] -= matrix[j, k] * vector[k]
        vector[j] *= matrix[j, j]


@part
def any_above(values: Doubles, limit: float) -> bool:
    count = 0
    for i in range(len(values)):
        count += abs(values[i]) > limit
    return count > 0


@part
def dot(first: Doubles, second: Doubles) -> float:
    total = 0.0
    for i in range(len(first)):
        total += first[i] * second[i]
    return total


@part
def add(factor: float, values: Doubles, to: Doubles) -> None:
    for i in range(len(values)):
        to[i] += factor * values[i]


@compiled
def train(terms: Doubles2, y: Labels, w: Doubles, penalty: Number, steps: Count) -> tuple[int, bool]:
    """Go on from these weights. Returns the steps taken, and whether it has reached the minimum."""
    size, n = terms.shape
    ridge = penalty * n  # the sums below are not divided by n
    score, slope, bend, change = np.empty(n), np.empty(n), np.empty(n), np.empty(n)
    hessian, gradient, move = np.empty((size, size)), np.empty(size), np.empty(size)
    fill_scores(terms, w, score)
    differentiate(score, y, slope, bend)
    for step in range(1, steps + 1):
        sum_derivatives(terms, slope, bend, gradient, hessian)
        for j in range(1, size):
            gradient[j] += ridge * w[j]
            hessian[j, j] += ridge
        for j in range(size):
            move[j] = -gradient[j]
        solve(hessian, move)
        if -dot(gradient, move) < FLAT * n:
            return step, True
        add(1.0, move, w)
        fill_scores(terms, move, change)
        if not any_above(change, SETTLED):
            return step, True

        # A move is sure to help if it changes no score by over 1, or if it ends downhill. Otherwise take half back.
        share = 1.0
        add(share, change, score)
        differentiate(score, y, slope, bend)
        while any_above(change, 1 / share) and dot(slope, change) + ridge * dot(w[1:], move[1:]) > 0:
            share /= 2
            add(-share, move, w)
            add(-share, change, score)
            differentiate(score, y, slope, bend)
    return steps, False


@compiled
def train_each(terms: Doubles3, y: Labels2, penalty: Number, steps: Count) -> tuple[Doubles2, Doubles, Doubles]:
    """Each trial's weights, their empirical risk, and the steps that it took."""
    w, taken = np.zeros(terms.shape[:2]), np.empty(len(y))
    for trial in range(len(y)):
        taken[trial], _ = train(terms[trial], y[trial], w[trial], penalty, steps)
    return w, empirical_risks(terms, y, w), taken


@compiled
def find_span(vectors: Doubles2) -> tuple[Doubles2, Doubles2]:
    """Gram and Schmidt's orthonormal basis, with zeros for a dependent vector; and coordinates[axis, vector].

    LAPACK's QR is many times slower whenever its threads have to wait for a core.
    """
    basis, coordinates = vectors.copy(), np.zeros((len(vectors), len(vectors)))
    for i in range(len(vectors)):
        for _ in range(2):  # the second time removes what rounding left
            for axis in range(i):
                along = dot(basis[axis], basis[i])
                add(-along, basis[axis], basis[i])
                coordinates[axis, i] += along
        length = np.sqrt(dot(basis[i], basis[i]))
        is_new = length > DEPENDENT * np.sqrt(dot(vectors[i], vectors[i]))
        coordinates[i, i], scale = (length, 1 / length) if is_new else (0.0, 0.0)
        for j in range(basis.shape[1]):
            basis[i, j] *= scale
    return basis, coordinates


class Newton(Run):
    def __init__(self, x: Numbers, y: Bools, monomials: Monomials, penalty: float) -> None:
        self.monomials, self.penalty = monomials, penalty
        self.terms, self.y = monomials.of(x), y
        self.w = np.zeros(monomials.count)

    def advance(self, steps: int) -> None:
        taken, self.ended = train(self.terms, self.y, self.w, self.penalty, steps)
        self.step += taken

    def rule(self) -> Rule:
        return self.monomials.rule(self.w.copy())

    def objective(self, margins: Numbers) -> float:
        return super().objective(margins) + self.penalty * float(self.w[1:] @ self.w[1:]) / 2


class NewtonInSpan(Newton):
    """The same steps, where the weights far outnumber the points.

    The penalty keeps w[1:] within the span of the points' terms, so it is enough to find its N coordinates there.
    """

    def __init__(self, x: Numbers, y: Bools, monomials: Monomials, penalty: float) -> None:
        super().__init__(x, y, monomials, penalty)
        self.basis, in_basis = find_span(np.ascontiguousarray(self.terms[1:].T))
        self.terms = np.vstack([self.terms[0], in_basis])
        self.w = np.zeros(len(self.terms))

    def rule(self) -> Rule:
        return self.monomials.rule(np.append(self.w[0], self.w[1:] @ self.basis))
