"""A linear predictor: the sign of w · (1, x₁, x₂, …). `terms[j, i]` is the j-th of those numbers for point i."""

import numpy as np

from tui_erm.core.learners.trained.loops.compiled import Doubles, Doubles2, Doubles3, Labels2, part


@part
def fill_scores(terms: Doubles2, w: Doubles, score: Doubles) -> None:
    for i in range(len(score)):
        score[i] = w[0]
    for j in range(1, len(w)):
        weight = w[j]
        for i in range(len(score)):
            score[i] += weight * terms[j, i]


@part
def empirical_risks(terms: Doubles3, y: Labels2, w: Doubles2) -> Doubles:
    """Of each trial's weights, on its own sample."""
    trials, n = y.shape
    risks, score = np.empty(trials), np.empty(n)
    for trial in range(trials):
        fill_scores(terms[trial], w[trial], score)
        errors = 0
        for i in range(n):
            errors += (score[i] >= 0) != y[trial, i]
        risks[trial] = errors / n
    return risks
