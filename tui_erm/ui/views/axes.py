"""The axes that several views share: along N, and along the sizes of a class."""

import math
from collections.abc import Sequence

from tui_erm.core.live.learning_curve import reach
from tui_erm.core.scenario import stored
from tui_erm.core.theory.size import Size
from tui_erm.ui import phrases
from tui_erm.ui.charts.axes import Axis, LogAxis, Ticks
from tui_erm.ui.charts.chart import Upright
from tui_erm.ui.state.scene import Scene


def n_axis(scene: Scene) -> Axis:
    return LogAxis(1, reach(scene.experiment), "N")


def present_n(scene: Scene, foot: float | None = None) -> Upright:
    return Upright(scene.settings.n, name=f"N = {phrases.setting(scene.settings.n)}", foot=foot)


class _Sizes(Axis, frozen=True):
    """Its ticks are the sizes themselves."""

    sizes: tuple[tuple[float, Size | float], ...] = ()  # each after its place

    def value(self, place: float) -> object:
        return stored(dict(self.sizes)[place])

    def ticks(self, most: float) -> Ticks:
        """Each leaves room for the next one's label. The last always shows, since it may be infinity."""
        column = (self.high - self.low) / max(most - 1, 1) / self.spacing
        named = [(place, phrases.setting(size)) for place, size in self.sizes]
        kept = [named[-1]]
        for place, label in reversed(named[:-1]):
            pushed_in = len(kept[0][1]) / 2 * (len(kept) == 1)
            if kept[-1][0] - place >= column * ((len(label) + len(kept[-1][1])) / 2 + pushed_in + 1.5):
                kept.append((place, label))
        return kept[::-1]


def _axis(sizes: Sequence[Size | float], places: Sequence[float], name: str, margin: float) -> Axis:
    return _Sizes(places[0] - margin, places[-1] + margin, name, sizes=tuple(zip(places, sizes, strict=True)))


def even_axis(sizes: Sequence[Size | float], name: str, margin: float = 0) -> Axis:
    """The sizes stand at 0, 1, 2, …"""
    return _axis(sizes, range(len(sizes)), name, margin if len(sizes) > 1 else 0.5)


def spaced_axis(sizes: Sequence[Size | float], name: str) -> tuple[Axis, list[float]]:
    """A count of rules stands at its logarithm, so that a bound is a straight line. Returns the places too."""
    counts = [size for size in sizes if isinstance(size, Size) and size.finite]
    if len(counts) < 2 or all(size.exponent > 1 for size in counts[1:]):  # not counts, or powers that double
        return even_axis(sizes, name), [*range(len(sizes))]
    places = [size.log for size in counts]
    if len(counts) < len(sizes):
        places.append(places[-1] + math.log(10))
    return _axis(sizes, places, name, 0), places
