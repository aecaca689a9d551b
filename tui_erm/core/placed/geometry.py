"""Where a rule can be placed, and what it then predicts."""

import math

import numpy as np

from tui_erm.core.distributions.base import Distribution
from tui_erm.core.distributions.circle import Circle
from tui_erm.core.distributions.line import Line
from tui_erm.core.distributions.plane import Plane
from tui_erm.core.learners.exact.base import HypothesisClass
from tui_erm.core.learners.exact.cut_grid import CutGrid
from tui_erm.core.learners.exact.cuts import Cuts
from tui_erm.core.placed.rule import Placed
from tui_erm.core.predictor import Predictor
from tui_erm.core.shapes import Boxes, HalfPlane


def kinds_on(distribution: Distribution) -> tuple[str, ...]:
    """The rules that can be placed here, the most natural first."""
    if isinstance(distribution, Circle):
        return "disc", "rectangle", "line"
    if isinstance(distribution, Plane):
        return "line", "rectangle"
    return ("threshold",) if isinstance(distribution, Line) else ()


def starting_rule(kind: str, distribution: Distribution) -> Placed:
    """Off the middle of the picture, where a target often is, so that it gives nothing away."""
    if kind in ("threshold", "disc"):
        assert isinstance(distribution, Line)
        return Placed(kind, (_part_way(*distribution.span, 0.25),))
    assert isinstance(distribution, Plane)
    left, right, bottom, top = distribution.frame
    if kind == "line":
        return Placed(kind, (0.0, _part_way(left, right, 0.25)))
    across = _part_way(left, right, 0.4), _part_way(left, right, 0.6)
    up = _part_way(bottom, top, 0.4), _part_way(bottom, top, 0.6)
    return Placed(kind, (*across, *up))


def _part_way(low: float, high: float, share: float) -> float:
    return round(low + share * (high - low), 2 - math.floor(math.log10(high - low)))


def as_predictor(rule: Placed, distribution: Distribution) -> Predictor:
    if rule.kind in ("threshold", "disc"):
        assert isinstance(distribution, Line)
        below, symbol = (1, "area") if rule.kind == "disc" else (0, "θ")
        return Cuts(distribution, *distribution.span, below, symbol).member(rule.numbers[0])
    if rule.kind == "rectangle":
        box = Boxes.rectangle(*rule.numbers)
        return Predictor("your rectangle", box.at, box)
    degrees, offset = rule.numbers
    side = HalfPlane(np.array([math.cos(math.radians(degrees)), math.sin(math.radians(degrees)), -offset]))
    return Predictor("your line", side.at, side)


def nearest_member(rule: Placed, hypotheses: HypothesisClass | None, steps: int = 0) -> Placed | None:
    """Where the class is a grid of such rules: its member nearest to this one, or the one so many steps from that."""
    if not (isinstance(hypotheses, CutGrid) and rule.kind in ("threshold", "disc")):
        return None
    spacing = hypotheses.spacing
    index = np.clip(round(spacing.position(rule.numbers[0])), 0, spacing.count - 1)
    moved = np.clip([index + steps], 0, spacing.count - 1)
    return Placed(rule.kind, (float(spacing.at(moved)[0]),))
