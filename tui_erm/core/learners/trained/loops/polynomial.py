"""Least squares on the powers of x, by polynomials q_0, q_1, … that are orthonormal on the sample's own points.

They obey Forsythe's recurrence, x·q_k = β_(k+1)·q_(k+1) + α_k·q_k + β_k·q_(k−1). Unlike the normal equations, this
keeps its digits where points crowd together and the fit goes wild. Points are x[trial, point]; in every other array,
the last axis counts the trials.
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
def sums(q: Doubles, x: Doubles2, y: Doubles2, trial: int) -> tuple[float, float, float]:
    """Of q², of x·q², and of y·q."""
    squares = by_x = by_y = 0.0
    for i in range(len(q)):
        squares += q[i] * q[i]
        by_x += q[i] * q[i] * x[trial, i]
        by_y += q[i] * y[trial, i]
    return squares, by_x, by_y


@part
def leans(q: Doubles, squares: float, earlier: Doubles2) -> bool:
    """Whether it has strayed towards q_0, as it does when it strays towards any."""
    overlap = 0.0
    for i in range(len(q)):
        overlap += q[i] * earlier[0, i]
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
    alpha, beta, along = np.empty((size, trials)), np.empty((size, trials)), np.empty((size, trials))
    few = n < FEW_POINTS * size
    q, before, earlier = np.empty(n), np.empty(n), np.empty((size if few else 0, n))
    for trial in range(trials):
        for i in range(n):
            q[i], before[i] = scale[i] * x[trial, i] if lowest else scale[i], 0.0
        strayed = False
        squares, by_x, by_y = sums(q, x, y, trial)
        for k in range(size):
            b = math.sqrt(squares)
            shrink = 1 / b
            a, c = by_x / squares, by_y * shrink
            alpha[k, trial], beta[k, trial], along[k, trial] = a, b, c
            squares = by_x = by_y = 0.0  # the next q's sums are taken as it is made, which saves a pass
            for i in range(n):
                place, unit = x[trial, i], q[i] * shrink
                left = y[trial, i] - c * unit
                next_q = (place - a) * unit - b * before[i]
                y[trial, i], q[i], before[i] = left, next_q, unit
                squares += next_q * next_q
                by_x += next_q * next_q * place
                by_y += next_q * left
            if few and k + 1 < size:
                for i in range(n):
                    earlier[k, i] = before[i]
                strayed = strayed or leans(q, squares, earlier)
                if strayed:
                    straighten(q, earlier, k)
                    squares, by_x, by_y = sums(q, x, y, trial)
    return alpha, beta, along


@compiled
def lengths(rows: Doubles2) -> Doubles:
    """NumPy spends longer on starting each short row than on adding it up."""
    result = np.empty(len(rows))
    for row in range(len(rows)):
        result[row] = math.sqrt(dot(rows, row, row))
    return result


@compiled
def unpenalised(alpha: Doubles2, beta: Doubles2, along: Doubles2) -> Doubles2:
    """The weights of the sum of along_k · q_k. The recurrence gives those of each q from the two before it."""
    size, trials = along.shape
    w, q, before = np.zeros((size, trials)), np.zeros((size + 1, trials)), np.zeros((size + 1, trials))
    q[0] = 1
    for k in range(size):
        shrink = 1 / beta[k]
        for j in range(k, -1, -1):
            for trial in range(trials):
                unit = q[j, trial] * shrink[trial]
                w[j, trial] += along[k, trial] * unit
                q[j, trial] = -alpha[k, trial] * unit - beta[k, trial] * before[j, trial]
                before[j, trial] = unit
            for trial in range(trials):
                q[j + 1, trial] += before[j, trial]  # times x
    return w


@part
def fill_powers(alpha: Doubles2, beta: Doubles2, trial: int, weights: int, rows: Doubles2) -> None:
    """rows[k, j] becomes the coordinate along q_k of the power that has weight j."""
    size = len(rows)
    rows[:] = 0
    rows[0, 0] = beta[0, trial]
    for j in range(1, weights):
        for k in range(min(j + 1, size)):
            below = beta[k, trial] * rows[k - 1, j - 1] if k else 0.0
            above = beta[k + 1, trial] * rows[k + 1, j - 1] if k + 1 < size else 0.0
            rows[k, j] = below + alpha[k, trial] * rows[k, j - 1] + above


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
        w[pivot, trial] = -wanted[k, trial] / length
        rows[k, pivot] += length
        scale = 1 / math.sqrt(length * rows[k, pivot])
        for j in range(unknowns):
            rows[k, j] *= scale
        for later in range(k + 1, size):
            take_away(rows, later, dot(rows, later, k), k)
            wanted[later, trial] -= rows[later, pivot] * w[pivot, trial]
            rows[later, pivot] = 0
    for k in range(size - 1, first - 1, -1):  # reflect the answer back
        amount = 0.0
        for j in range(unknowns):
            amount += rows[k, j] * w[j, trial]
        for j in range(unknowns):
            w[j, trial] -= amount * rows[k, j]


@compiled
def penalised(alpha: Doubles2, beta: Doubles2, along: Doubles2, weights: Count, ridge: Number, free: Count) -> Doubles2:
    """The w with the least sum of squared errors + ridge · ‖w‖². If `free` is 1, the first weight costs nothing.

    Each equation gains an unknown, its error over √ridge, and the shortest solution is the one wanted. Those unknowns
    follow the weights in the answer.
    """
    size, trials = along.shape
    w, rows, wanted = np.zeros((weights + size, trials)), np.empty((size, weights + size)), along.copy()
    for trial in range(trials):
        fill_powers(alpha, beta, trial, weights, rows)
        for k in range(free, size):
            rows[k, weights + k] = math.sqrt(ridge)
        least_norm(rows, wanted, trial, free, w)
        if free:
            rest = 0.0
            for j in range(1, weights):
                rest += rows[0, j] * w[j, trial]
            w[0, trial] = (wanted[0, trial] - rest) / rows[0, 0]
    return w


@compiled
def interpolate(x: Doubles2, y: Doubles2, weights: Count) -> Doubles2:
    """The shortest w that passes through fewer points than it has weights.

    The equations are Newton's divided differences. The points nearest 0 must come first, and their equations are
    solved last, so that no far point swamps them.
    """
    trials, n = x.shape
    w, rows, wanted = np.zeros((weights, trials)), np.zeros((n, weights)), y.T.copy()
    for trial in range(trials):
        for k in range(n):
            rows[k, 0] = 0.0 if k else 1.0
            for j in range(1, weights):
                rows[k, j] = x[trial, k] * rows[k, j - 1] + (rows[k - 1, j - 1] if k else 0.0)
            for earlier in range(k):
                wanted[k, trial] = (wanted[k, trial] - wanted[earlier, trial]) / (x[trial, k] - x[trial, earlier])
        least_norm(rows[::-1], wanted[::-1], trial, 0, w)
    return w
