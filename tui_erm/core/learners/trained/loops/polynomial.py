"""Least squares on the powers of x, by polynomials q_0, q_1, … that are orthonormal on the sample's own points.

They obey Forsythe's recurrence, x·q_k = β_(k+1)·q_(k+1) + α_k·q_k + β_k·q_(k−1). Unlike the normal equations, this
keeps its digits where points crowd together and the fit goes wild. Each array's first axis counts the trials.
"""

import math

import numpy as np

from tui_erm.core.learners.trained.loops.compiled import Count, Doubles, Doubles2, Number, compiled, part

FEW_POINTS = 4  # for each q. With fewer, rounding can grow until the q are no longer orthogonal
ASKEW = 1e-13
SINE_SERIES = tuple((-1) ** k * math.pi ** (2 * k + 1) / math.factorial(2 * k + 1) for k in range(10, -1, -1))


@compiled
def sine(points: Doubles2) -> Doubles2:
    """sin(πx), to the last digit. The library's own sine takes only one number at a time."""
    x, y = points.ravel(), np.empty(points.size)
    for i in range(len(x)):
        turn = x[i] - 2 * np.rint(x[i] / 2)
        near = math.copysign(min(abs(turn), 1 - abs(turn)), turn)  # within ±1/2, and with the same sine
        total = 0.0
        for coefficient in SINE_SERIES:
            total = total * (near * near) + coefficient
        y[i] = total * near
    return y.reshape(points.shape)


@part
def dot(rows: Doubles2, first: int, second: int) -> float:
    total = 0.0
    for i in range(rows.shape[1]):
        total += rows[first, i] * rows[second, i]
    return total


@part
def take_away(rows: Doubles2, row: int, amount: float, of: int) -> None:
    for i in range(rows.shape[1]):
        rows[row, i] -= amount * rows[of, i]


@part
def leans(q: Doubles, earlier: Doubles2) -> bool:
    """Whether it has strayed towards q_0, as it does when it strays towards any."""
    overlap = squares = 0.0
    for i in range(len(q)):
        overlap += q[i] * earlier[0, i]
        squares += q[i] * q[i]
    return overlap**2 > ASKEW**2 * squares


@part
def straighten(q: Doubles, earlier: Doubles2, k: int) -> None:
    """Take out of the next q whatever it has of q_0 to q_k."""
    for row in range(k + 1):
        amount = 0.0
        for i in range(len(q)):
            amount += q[i] * earlier[row, i]
        for i in range(len(q)):
            q[i] -= amount * earlier[row, i]


@compiled
def project(x: Doubles2, y: Doubles2, scale: Doubles, lowest: Count, size: Count) -> tuple[Doubles2, ...]:
    """α, β, and the coordinates of y along the first `size` of the q. In y it leaves what they do not explain.

    The points are distinct, and each counts scale² times. The lowest power of x is 0 or 1.
    """
    trials, n = x.shape
    alpha, beta, along = np.empty((trials, size)), np.empty((trials, size)), np.empty((trials, size))
    few = n < FEW_POINTS * size
    q, before, earlier = np.empty(n), np.empty(n), np.empty((size if few else 0, n))
    for trial in range(trials):
        for i in range(n):
            q[i], before[i] = scale[i] * x[trial, i] if lowest else scale[i], 0.0
        strayed = False
        for k in range(size):
            squares = by_x = by_y = 0.0
            for i in range(n):
                squares += q[i] * q[i]
                by_x += q[i] * q[i] * x[trial, i]
                by_y += q[i] * y[trial, i]
            b = math.sqrt(squares)
            a, c = by_x / squares, by_y / b
            for i in range(n):
                unit = q[i] / b
                y[trial, i] -= c * unit
                q[i], before[i] = (x[trial, i] - a) * unit - b * before[i], unit
            if few and k + 1 < size:
                for i in range(n):
                    earlier[k, i] = before[i]
                strayed = strayed or leans(q, earlier)
                if strayed:
                    straighten(q, earlier, k)
            alpha[trial, k], beta[trial, k], along[trial, k] = a, b, c
    return alpha, beta, along


@part
def fill_powers(alpha: Doubles2, beta: Doubles2, trial: int, weights: int, rows: Doubles2) -> None:
    """rows[k, j] becomes the coordinate along q_k of the power that has weight j."""
    size = len(rows)
    rows[:] = 0
    rows[0, 0] = beta[trial, 0]
    for j in range(1, weights):
        for k in range(min(j + 1, size)):
            below = beta[trial, k] * rows[k - 1, j - 1] if k else 0.0
            above = beta[trial, k + 1] * rows[k + 1, j - 1] if k + 1 < size else 0.0
            rows[k, j] = below + alpha[trial, k] * rows[k, j - 1] + above


@part
def least_norm(rows: Doubles2, wanted: Doubles2, trial: int, first: int, w: Doubles2) -> None:
    """The shortest w that meets the equations from this row on.

    Householder's reflections, which keep lengths, leave each equation with one unknown. That one is its largest,
    or the high powers of a large x would swamp the low ones. Each row is replaced by the normal of its mirror.
    """
    size, unknowns = rows.shape
    for k in range(first, size):
        pivot = 0
        for j in range(unknowns):
            pivot = j if abs(rows[k, j]) > abs(rows[k, pivot]) else pivot
        length = math.copysign(math.sqrt(dot(rows, k, k)), rows[k, pivot])
        w[trial, pivot] = -wanted[trial, k] / length
        rows[k, pivot] += length
        scale = 1 / math.sqrt(length * rows[k, pivot])
        for j in range(unknowns):
            rows[k, j] *= scale
        for later in range(k + 1, size):
            take_away(rows, later, dot(rows, later, k), k)
            wanted[trial, later] -= rows[later, pivot] * w[trial, pivot]
            rows[later, pivot] = 0
    for k in range(size - 1, first - 1, -1):  # reflect the answer back
        amount = 0.0
        for j in range(unknowns):
            amount += rows[k, j] * w[trial, j]
        for j in range(unknowns):
            w[trial, j] -= amount * rows[k, j]


@compiled
def solve(alpha: Doubles2, beta: Doubles2, along: Doubles2, weights: Count, ridge: Number, free: Count) -> Doubles2:
    """The w with the least sum of squared errors + ridge · ‖w‖², where the first `free` weights cost nothing.

    With no ridge, all must be free. With one, each equation gains an unknown, its error over √ridge, and the shortest
    solution is the one wanted. Those unknowns follow the weights in the answer.
    """
    trials, size = along.shape
    unknowns = weights + size if ridge else weights
    w, rows, wanted = np.zeros((trials, unknowns)), np.empty((size, unknowns)), along.copy()
    for trial in range(trials):
        fill_powers(alpha, beta, trial, weights, rows)
        if ridge:
            for k in range(free, size):
                rows[k, weights + k] = math.sqrt(ridge)
        least_norm(rows, wanted, trial, free, w)
        for k in range(free - 1, -1, -1):
            rest = 0.0
            for j in range(k + 1, weights):
                rest += rows[k, j] * w[trial, j]
            w[trial, k] = (wanted[trial, k] - rest) / rows[k, k]
    return w


@compiled
def interpolate(x: Doubles2, y: Doubles2, weights: Count) -> Doubles2:
    """The shortest w that passes through fewer points than it has weights.

    The equations are Newton's divided differences. The points nearest 0 must come first, and their equations are
    solved last, so that no far point swamps them.
    """
    trials, n = x.shape
    w, rows, wanted = np.zeros((trials, weights)), np.zeros((n, weights)), y.copy()
    for trial in range(trials):
        for k in range(n):
            rows[k, 0] = 0.0 if k else 1.0
            for j in range(1, weights):
                rows[k, j] = x[trial, k] * rows[k, j - 1] + (rows[k - 1, j - 1] if k else 0.0)
            for earlier in range(k):
                wanted[trial, k] = (wanted[trial, k] - wanted[trial, earlier]) / (x[trial, k] - x[trial, earlier])
        least_norm(rows[::-1], wanted[:, ::-1], trial, 0, w)
    return w
