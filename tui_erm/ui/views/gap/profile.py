"""True and empirical risk across the class, on the sample on screen."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from tui_erm.core.live.gaps import Profile, Standing
from tui_erm.notation import whole
from tui_erm.ui.charts.axes import Axis, percent_axis
from tui_erm.ui.charts.chart import Band, Chart, Layer, Marks, Points, Polyline, Record, Span
from tui_erm.ui.charts.inks import Glyph, Ink, Shade
from tui_erm.ui.state.scene import Scene
from tui_erm.ui.views.gap.histograms import COLUMNS

QUESTION = "How far can one sample mislead?"
PARTS = {
    "true": "each rule's true risk",
    "empirical": "each rule's empirical risk, on the sample on screen",
    "choice": "ERM's pick",
    "best": "the rule with the least true risk",
    "widest": "the largest gap on this sample",
    "tolerance": "the band of ε around the true risks, and the rules outside it",
    "deceptive": "the bad rules that make no error on the sample",
}
CUTS = {"θ": "threshold", "area": "disc's area"}
TOPS = (0.6, 0.7)  # few, so that the axis seldom moves from one sample to the next
NEAR = 0.14  # of the axis: about as long as a name


def risks(scene: Scene) -> Chart:
    profile, shown = scene.results.profile, scene.results.shown
    if not (profile and shown):
        return Chart(QUESTION, Axis(0, 1, label=lambda _: ""), percent_axis(0, TOPS[0]), [], "rules", "risk")
    highest = max(profile.empirical.max(), profile.standing.true.max() if profile.standing else 0)
    x, y = _rules_axis(profile), percent_axis(0, next((top for top in TOPS if highest <= top), 1))
    layers, rows = list(_layers(scene, profile, x, shown.empirical)), partial(_rows, profile)
    return Chart(QUESTION, x, y, layers, x.name, "risk, on one sample", "position", COLUMNS, rows)


def _rows(profile: Profile) -> Iterator[Record]:
    for member, position in enumerate(profile.position.tolist()):
        true, empirical = profile.standing and profile.standing.true[member], profile.empirical[member]
        yield {"series": "member", "position": position, "true_risk": true, "empirical_risk": empirical}


def _layers(scene: Scene, profile: Profile, axis: Axis, score: float) -> Iterator[Layer]:
    x, standing, epsilon = profile.position, profile.standing, scene.settings.epsilon
    banded = scene.shows("tolerance", usually=scene.focus == "epsilon")
    if standing:
        wide, true = [axis.low, *x, axis.high], np.pad(standing.true, 1, "edge")
    if standing and banded:
        yield Band(wide, true - epsilon, true + epsilon, Shade.TOLERANCE, "true risk ± ε", Ink.TOLERANCE, 0.1, None)
    if scene.shows("empirical"):  # neighbouring cuts are alike, and other rules are not
        yield Points(x, profile.empirical, Ink.EMPIRICAL, "empirical risk", 0.2, joined=bool(profile.axis))
    if standing and scene.shows("true"):
        yield Polyline(wide, true, Ink.TRUE, "true risk", 0.8, None)
    if with_choice := scene.shows("choice"):  # named first, so that its name stands nearest
        yield Marks(profile.chosen, score, Glyph.CHOICE, Ink.STRONG, _pick_name(axis, profile))
    if standing and banded:
        yield Marks(x[standing.outside], profile.empirical[standing.outside], Glyph.BEYOND, Ink.WARN)
    elif standing and scene.shows("widest"):
        place = _widest(profile, standing)
        low, high = sorted((profile.empirical[place], standing.true[place]))
        if high > low:
            yield Span(x[place], low, high, Ink.WARN, "largest gap")
    if standing and scene.shows("deceptive"):
        yield Marks(x[standing.deceptive], 0, Glyph.DECEPTIVE, Ink.WARN, "bad, yet perfect")
    if standing and scene.shows("best", usually=False, in_detail=False):
        best = standing.true.argmin()
        yield Marks(x[best], standing.true[best], Glyph.BEST, Ink.TRUE, f"truly best ({Glyph.BEST})")
    if with_choice:
        yield Marks(profile.chosen, score, Glyph.CHOICE, Ink.STRONG)


def extent(scene: Scene) -> str:
    """Which rules are drawn: of a large class, only some."""
    profile, size = scene.results.profile, scene.experiment.learner.capacity.size
    if not (profile and size) or size.count == len(profile.position):
        return "every rule"
    return f"{whole(len(profile.position))} of the {size} rules"


def _rules_axis(profile: Profile) -> Axis:
    x = profile.position
    if profile.axis is None:
        return Axis(x[0] - 0.5, x[-1] + 0.5, "rules, best first" if profile.standing else "rules", whole=True)
    margin = 0.5 * (len(x) == 1)
    return Axis(x[0] - margin, x[-1] + margin, CUTS.get(profile.axis, profile.axis))


def _widest(profile: Profile, standing: Standing) -> int:
    return int(np.abs(profile.empirical - standing.true).argmax())


def _pick_name(axis: Axis, profile: Profile) -> str:
    """Among other marks the name may stand some way off, so there it shows its own."""
    name, standing = "ERM's pick", profile.standing
    if standing is None:
        return name
    apart = abs(axis.unit(profile.position[_widest(profile, standing)]) - axis.unit(profile.chosen))
    return f"{name} ({Glyph.CHOICE})" if apart < NEAR or standing.deceptive.any() else name
