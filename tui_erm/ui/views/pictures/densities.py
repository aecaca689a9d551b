"""On a line: the two groups' densities, under which a rule's true risk is the area where it is wrong."""

from collections.abc import Callable, Iterator, Sequence
from typing import cast

import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from tui_erm.core.distributions import line
from tui_erm.core.numerics.arrays import Floats
from tui_erm.core.numerics.strict import ROUNDING
from tui_erm.core.predictor import Predictor
from tui_erm.ui.charts.axes import Axis
from tui_erm.ui.charts.chart import Chart, Layer, Marks, Polyline, Region, Upright
from tui_erm.ui.charts.inks import Glyph, Ink
from tui_erm.ui.state.scene import Scene
from tui_erm.ui.views.pictures.subject import GLYPHS, INKS, LABELS

SLICES = 1200
HEADROOM = 1.25  # over the highest density, for the names of the rules
MOST_CUTS = 2  # of one rule that are marked


class Densities(Struct, frozen=True):
    """Of new points with each label. Together they have area 1."""

    x: Floats
    negative: Floats
    positive: Floats

    @classmethod
    def of(cls, law: line.Line, tail: float = 0) -> "Densities":
        edges = np.linspace(*law.span, SLICES + 1)
        masses = law.table(edges)
        below = masses.sum(axis=0).cumsum()
        kept = (below[1:-1] >= tail) & (below[:-2] <= 1 - tail + ROUNDING)
        negative, positive = masses[:, 1:-1][:, kept] / (edges[1] - edges[0])
        return cls(((edges[1:] + edges[:-1]) / 2)[kept], negative, positive)

    @property
    def overlap(self) -> Floats:
        """Even the Bayes rule is wrong on the less likely label."""
        return np.minimum(self.negative, self.positive)

    @property
    def bayes_cuts(self) -> list[float]:
        likelier = self.positive > self.negative
        return [float(self.x[at : at + 2].mean()) for at in np.flatnonzero(likelier[1:] != likelier[:-1])]

    def wrong(self, h: Predictor) -> Floats:
        return np.where(h.predict(self.x), self.negative, self.positive)

    def approximation(self, learned: Predictor, best: Predictor) -> Floats:
        """As much of the learned rule's excess as the best rule has: first where both err, then where it costs least.

        The two may err on opposite sides of the Bayes rule, and the parts must still add up to the learned rule's risk.
        """
        excess, of_best = self.wrong(learned) - self.overlap, self.wrong(best) - self.overlap
        order = np.lexsort((excess, of_best == 0))
        before = np.empty_like(excess)
        before[order] = excess[order].cumsum() - excess[order]
        return np.clip(of_best.sum() - before, 0, excess)


Shaded = tuple[list[Region], list[Marks]]  # the areas where the learned rule is wrong, and the cuts of other rules


def why_none(scene: Scene) -> str | None:
    if scene.distribution.domain != "line":
        return "Densities are drawn only where the points lie on a line."
    return None if scene.results.truth else "A learner cannot see the densities."


def cut_of(h: Predictor, glyph: Glyph, ink: Ink, name: str) -> Marks:
    """Where a rule changes its label. The chart gives the mark its height."""
    return Marks([] if h.cut is None else [h.cut], None, glyph, ink, name)


def chart(scene: Scene, title: str, shading: Callable[[Densities, Predictor], Shaded], tail: float = 0) -> Chart:
    """Until the truth arrives, only the axes."""
    shown, x_name = scene.results.shown, scene.scenario.x_name
    x, y, layers = Axis(*cast(line.Line, scene.distribution).span, x_name), Axis(0, 1), []
    if shown and shown.law:
        found = Densities.of(cast(line.Line, shown.law.in_use), tail)
        x, y = (
            Axis(found.x[0], found.x[-1], x_name),
            Axis(0, HEADROOM * max(found.negative.max(), found.positive.max())),
        )
        areas, cuts = shading(found, shown.predictor)
        learned = cut_of(shown.predictor, Glyph.CHOICE, Ink.EMPIRICAL, "learned rule")
        layers = [*areas, *_groups(found), *_pointers(found, [*cuts, learned], y.high)]
    return Chart(title, x, y, layers, x_name, "density of new points", "x")


def _groups(found: Densities) -> Iterator[Layer]:
    """Each is named at its peak, since flat densities leave no room beside their lines."""
    densities = found.negative, found.positive
    for label, column in enumerate(("negative_density", "positive_density")):
        yield Polyline(found.x, densities[label], INKS[label], column=column)
    for label, density in enumerate(densities):
        highest = np.flatnonzero(density >= 0.999 * density.max())
        peak = highest[len(highest) // (2 if label else 8)]
        yield Marks(found.x[peak], density[peak], GLYPHS[label], INKS[label], f"group {LABELS[label]}")


def _pointers(found: Densities, cuts: Sequence[Marks], top: float) -> Iterator[Layer]:
    """Each rule's mark has a height to itself, since the rules may lie a hair apart."""
    marked = [cut for cut in cuts if 0 < np.size(cut.x) <= MOST_CUTS]
    highest = np.maximum(found.negative, found.positive)
    for place in (place for cut in marked for place in np.ravel(cut.x).tolist()):
        yield Upright(place, foot=float(np.interp(place, found.x, highest)))
    for step, cut in enumerate(marked):
        yield replace(cut, y=top * (0.99 - 0.1 * step))
