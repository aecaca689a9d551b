"""The perceptron, with a pocket for the best weights that it has seen."""

import numpy as np

from tui_erm.core.learners.trained.loops.compiled import (
    Count,
    Doubles,
    Doubles2,
    Doubles3,
    Labels,
    Labels2,
    Random,
    compiled,
    part,
)
from tui_erm.core.learners.trained.loops.linear import empirical_risks, fill_scores
from tui_erm.core.learners.trained.monomials import Monomials
from tui_erm.core.learners.trained.run import Rule, Run
from tui_erm.core.numerics.arrays import Bools, Numbers


@part
def count_mistakes(terms: Doubles2, y: Labels, w: Doubles, margin: Doubles) -> int:
    """A point's margin is y · w · (1, x), and it is a mistake unless that is above 0."""
    fill_scores(terms, w, margin)
    mistakes = 0
    for i in range(len(y)):
        margin[i] = margin[i] if y[i] else -margin[i]
        mistakes += margin[i] <= 0
    return mistakes


@part
def find_mistake(margin: Doubles, rank: int) -> int:
    """The point that has this many mistakes before it."""
    point = -1
    while rank >= 0:
        point += 1
        rank -= margin[point] <= 0
    return point


@compiled
def train(terms: Doubles2, y: Labels, w: Doubles, pocket: Doubles, steps: Count, rng: Random) -> tuple[int, bool]:
    """Go on from these weights. Returns the steps taken, and whether no mistake is left."""
    margin = np.empty(len(y))
    fewest = count_mistakes(terms, y, pocket, margin)
    mistakes = count_mistakes(terms, y, w, margin)
    step = 0
    while mistakes > 0 and step < steps:
        step += 1
        point = find_mistake(margin, int(rng.random() * mistakes))
        for j in range(len(w)):
            w[j] += terms[j, point] if y[point] else -terms[j, point]
        mistakes = count_mistakes(terms, y, w, margin)
        if mistakes < fewest:
            fewest = mistakes
            for j in range(len(w)):
                pocket[j] = w[j]
    return step, mistakes == 0


@compiled
def train_each(terms: Doubles3, y: Labels2, steps: Count, rng: Random) -> tuple[Doubles2, Doubles, Doubles]:
    """Each trial's weights, their empirical risk, and the steps that it took."""
    w, taken = np.zeros(terms.shape[:2]), np.empty(len(y))
    for trial in range(len(y)):
        taken[trial], _ = train(terms[trial], y[trial], np.zeros(terms.shape[1]), w[trial], steps, rng)
    return w, empirical_risks(terms, y, w), taken


class Pocket(Run):
    def __init__(self, x: Numbers, y: Bools, monomials: Monomials, rng: np.random.Generator) -> None:
        self.monomials, self.rng = monomials, rng
        self.terms, self.y = monomials.of(x), y
        self.w, self.pocket = np.zeros((2, monomials.count))

    def advance(self, steps: int) -> None:
        taken, self.ended = train(self.terms, self.y, self.w, self.pocket, steps, self.rng)
        self.step += taken

    def rule(self) -> Rule:
        return self.monomials.rule(self.pocket.copy())

    def trying(self) -> Rule:
        return self.monomials.rule(self.w.copy())

    def objective(self, margins: Numbers) -> float:
        return float(np.maximum(-margins, 0).mean())
