"""A network with one layer of tanh units, trained by full-batch Adam on the mean log loss.

`x[k, i]` is input k of point i. The first two inputs, which are all that the plane has, share one loop.
"""

from functools import lru_cache, partial

import numpy as np

from tui_erm.core.learners.trained.loops.compiled import (
    Count,
    FixedDoubles2,
    Labels,
    Number,
    Singles,
    Singles2,
    compiled,
    part,
    sigmoid,
    single,
    tanh_within_reach,
    within_reach,
)
from tui_erm.core.learners.trained.run import Rule, Run
from tui_erm.core.numerics.arrays import Bools, Numbers
from tui_erm.errors import InputError
from tui_erm.notation import real

BLOCK = 256  # points scored at once, so that the units' outputs stay in the processor's cache
LANES = 16  # points that the processor takes in one turn of a loop; blank points fill up the last turn
LARGEST_INPUT = 1e15  # so that no sum overflows 32 bits


Layers = tuple[Singles2, Singles, Singles]


@part
def as_layers(w: Singles, inputs: int) -> Layers:
    """All the weights lie in one row: each unit's weights, the units' biases, their outer weights, and a last bias."""
    width = len(w) // (inputs + 2)
    inner = width * inputs
    return w[:inner].reshape((width, inputs)), w[inner : inner + width], w[inner + width :]


@part
def forward(x: Singles2, layers: Layers, hidden: Singles2, score: Singles) -> None:
    """Each unit's sum, and then its output. The processor overlaps two short loops better than one long one."""
    inputs, n = x.shape
    inner, biases, outer = layers
    for j in range(len(inner)):
        for k in range(2, inputs):
            weight = inner[j, k]
            for i in range(n):
                hidden[j, i] = weight * x[k, i] + (hidden[j, i] if k > 2 else single(0))
        bias, first, second = biases[j], inner[j, 0], inner[j, 1]
        for i in range(n):
            further = hidden[j, i] if inputs > 2 else single(0)
            hidden[j, i] = within_reach(bias + first * x[0, i] + second * x[1, i] + further)
    for i in range(n):
        score[i] = outer[-1]
    for j in range(len(inner)):
        weight = outer[j]
        for i in range(n):
            output = tanh_within_reach(hidden[j, i])
            hidden[j, i] = output
            score[i] += weight * output


@part
def backward(x: Singles2, layers: Layers, hidden: Singles2, slope: Singles, gradient: Layers) -> None:
    """The chain rule, from the loss's slope by each point's score. The derivative of tanh is 1 − tanh²."""
    inputs, n = x.shape
    outer = layers[2]
    by_inner, by_biases, by_outer = gradient
    total = single(0)
    for i in range(n):
        total += slope[i]
    by_outer[-1] = total
    for j in range(len(by_inner)):
        total = bias = first = second = single(0)
        for i in range(n):
            total += slope[i] * hidden[j, i]
            passed = slope[i] * (single(1) - hidden[j, i] * hidden[j, i])
            bias += passed
            first += passed * x[0, i]
            second += passed * x[1, i]
        by_outer[j] = total
        by_biases[j], by_inner[j, 0], by_inner[j, 1] = outer[j] * bias, outer[j] * first, outer[j] * second
        for k in range(2, inputs):
            total = single(0)
            for i in range(n):
                total += slope[i] * (single(1) - hidden[j, i] * hidden[j, i]) * x[k, i]
            by_inner[j, k] = outer[j] * total


@compiled
def train(
    x: Singles2, y: Labels, w: Singles, mean: Singles, square: Singles, rate: Number, done: Count, steps: Count
) -> None:
    """Go on after `done` steps. Adam keeps a running mean of each weight's gradient, and of its square."""
    inputs, n = len(x), len(y)
    gradient = np.empty(len(w), single)
    layers, gradient_layers = as_layers(w, inputs), as_layers(gradient, inputs)
    hidden = np.empty((len(layers[0]), x.shape[1]), single)
    score, slope = np.empty(x.shape[1], single), np.zeros(x.shape[1], single)  # a blank point has no slope
    mean_lag, square_lag = 0.9**done, 0.999**done  # the share of each running mean that is still its first 0
    for _ in range(steps):
        forward(x, layers, hidden, score)
        for i in range(n):
            slope[i] = (sigmoid(score[i]) - single(y[i])) / single(n)
        backward(x, layers, hidden, slope, gradient_layers)
        mean_lag, square_lag = 0.9 * mean_lag, 0.999 * square_lag
        pace, scale = single(rate / (1 - mean_lag)), single(1 / (1 - square_lag))
        for p in range(len(w)):
            mean[p] += single(0.1) * (gradient[p] - mean[p])
            square[p] += single(0.001) * (gradient[p] * gradient[p] - square[p])
            w[p] -= pace * mean[p] / (np.sqrt(square[p] * scale) + single(1e-8))


@compiled
def padded(x: FixedDoubles2, start: Count, n: Count) -> Singles2:
    """n points in 32 bits, with blank ones to fill the lanes, and with zeros as a second input if there is only one."""
    inputs = len(x)
    result = np.zeros((max(inputs, 2), -(-n // LANES) * LANES), single)
    for k in range(inputs):
        values = x[k, start:]
        for i in range(n):
            result[k, i] = min(max(values[i], -LARGEST_INPUT), LARGEST_INPUT)
    return result


@compiled
def score_all(x: FixedDoubles2, w: Singles) -> Singles:
    inputs, n = x.shape
    layers, scores = as_layers(w, max(inputs, 2)), np.empty(n + LANES, single)
    hidden = np.empty((len(layers[0]), BLOCK), single)
    for start in range(0, n, BLOCK):
        forward(padded(x, start, min(BLOCK, n - start)), layers, hidden, scores[start:])
    return scores[:n]


def _scores(w: Singles, x: Numbers) -> Singles:
    return score_all(np.ascontiguousarray(x, float), w)


def first_weights(inputs: int, width: int, rng: np.random.Generator) -> Singles:
    """Glorot's rule: uniform within ±√(6 / (ins + outs)) of each layer."""
    reach = _reaches(inputs, width)
    return rng.uniform(-1, 1, len(reach)).astype(single) * reach


@lru_cache
def _reaches(inputs: int, width: int) -> Singles:
    ends = np.repeat([inputs + width, width + 1], [width * (inputs + 1), width + 1])
    return np.sqrt(6 / ends, dtype=single)


class Adam(Run):
    def __init__(self, x: Numbers, y: Bools, width: int, rate: float, rng: np.random.Generator) -> None:
        self.x, self.y, self.rate = padded(np.ascontiguousarray(x, float), 0, len(y)), y, rate
        self.w = first_weights(len(self.x), width, rng)
        self.mean, self.square = np.zeros((2, len(self.w)), single)

    def advance(self, steps: int) -> None:
        train(self.x, self.y, self.w, self.mean, self.square, self.rate, self.step, steps)
        self.step += steps
        if not np.isfinite(self.w).all():
            raise InputError(
                f"The network diverged: its weights overflowed at rate = {real(self.rate)}. Lower the rate."
            )

    def rule(self) -> Rule:
        return Rule(partial(_scores, self.w.copy()))
