"""Small cases of every exact class, on which naive ERM is quick."""

from msgspec.structs import replace

import tui_erm
from tui_erm.core.distributions.circle import Circle
from tui_erm.core.distributions.gaussians import Gaussians, Normal
from tui_erm.core.distributions.uniform import Uniform
from tui_erm.core.learners.exact.intervals import Intervals
from tui_erm.core.learners.exact.memorizer import Memorizer

CASES = {
    "thresholds": ("threshold", None, {"hypotheses": 13, "n": 12}),
    "one threshold": ("threshold", None, {"hypotheses": 1, "n": 9}),
    "noisy thresholds": ("threshold", None, {"hypotheses": 7, "n": 15, "noise": 0.7}),
    "far more thresholds than points": ("threshold", None, {"hypotheses": 601, "n": 3}),
    "a fine grid with its target": ("realisable", None, {"hypotheses": 600, "n": 4, "noise": 0.2}),
    "all thresholds": ("threshold", None, {"hypotheses": "inf", "n": 9}),
    "discs": ("circle", None, {"class_": "discs", "hypotheses": 10, "n": 8}),
    "far more discs than points": ("circle", None, {"class_": "discs", "hypotheses": 601, "n": 3, "noise": 0.1}),
    "all discs": ("circle", None, {"class_": "discs", "hypotheses": "inf", "n": 8, "noise": 0.2}),
    "memorizer": ("tradeoff", None, {"hypotheses": "2^5", "n": 11}),
    "sparse memorizer": ("tradeoff", None, {"hypotheses": "2^9", "n": 2}),
    "memorizer of rings": ("circle", None, {"hypotheses": "2^3", "n": 4}),
    "memorizer on gaussians": ("threshold", Memorizer("2^4"), {"n": 7}),
    "one interval": ("intervals", None, {"k": 1, "n": 7}),
    "two intervals": ("intervals", None, {"k": 2, "n": 4}),
    "an interval on gaussians": ("threshold", Intervals(1), {"n": 6}),
    "stumps": ("table", None, {"class_": "stumps", "n": 9, "population": True}),
    "predictions": ("table", None, {"class_": "predictions", "n": 6, "noise": 0.1, "population": True}),
}
# Naive ERM cannot list the members of these.
UNLISTED = {
    "coins": ("coins", None, {"hypotheses": 20}),
    "every function": ("circle", None, {"n": 10, "noise": 0.2}),
}
SHIFTED = {
    "gaussians": Gaussians(Normal(180, 3), Normal(172, 12), prior=0.6),
    "uniform": Uniform(0.3, 1.4, ((0.5, 0.9),), noise=0.05),
    "circle": Circle(3, 0.4, noise=0.1),
}


def case(name, small_table):
    source, family, settings = (CASES | UNLISTED)[name]
    opened = tui_erm.load(small_table, label="sick") if source == "table" else tui_erm.load(source)
    return tui_erm.load(replace(opened, families=(family,)) if family else opened, **settings)
