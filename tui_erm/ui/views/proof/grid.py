"""What the proof's picture holds at the selected step. Rows are rules, and columns are samples."""

import math
from collections.abc import Iterator, Sequence
from functools import partial

import numpy as np
from msgspec import Struct

from tui_erm.core.studies.ladders import LadderName
from tui_erm.core.studies.marked import SAMPLES, Marked, MarkedRule, why_no_picture
from tui_erm.notation import counted
from tui_erm.ui import steps
from tui_erm.ui.charts.axes import Axis, percent_axis
from tui_erm.ui.charts.chart import Band, Chart, Layer, Marks, Polyline, Record
from tui_erm.ui.charts.inks import Glyph, Ink, Shade
from tui_erm.ui.state.scene import Scene
from tui_erm.ui.views.proof.ladder import ProofScene, selected
from tui_erm.ui.views.swap import wants_picture
from tui_erm.ui.views.words import share

UNIONS: dict[LadderName, str] = {"realisable": "misleading", "uniform": "gap"}  # the steps that count marked columns
MEANINGS: dict[LadderName, str] = {"realisable": "looks perfect", "uniform": "gap over ε"}
FILLING = ("bad_power", "bad_exp", "bound")
FIGURE_ROWS = 15
BRACKET_ROWS = 2  # that a bracket and its words take in a figure


def why_none(scene: Scene) -> str | None:
    if not scene.results.truth:
        return "The picture needs true risks, which a learner cannot see."
    if scene.focus == "delta":
        return "δ has no place in the picture. Press n, and the picture can come back."
    found, name = scene.results.marked or {}, selected(scene)[0]
    if name in found and found[name] is None:
        return "Such samples are too rare to be drawn in time, with this many rules."
    return why_no_picture(scene.experiment)


def is_shown(scene: Scene) -> bool:
    return wants_picture(scene, "samples", usually=True) and not why_none(scene)


def marked(scene: ProofScene) -> Marked | None:
    return (scene.results.marked or {}).get(scene.name)


def _log_union(scene: ProofScene) -> float:
    """Of the chance that a sample has a mark, or −∞ where that is not known to be above zero."""
    chance = scene.values.get(UNIONS[scene.name])
    return chance.log if chance else -math.inf


def samples_words(scene: ProofScene, found: Marked) -> str:
    if not found.rare:
        return f"{SAMPLES} samples, one a column"
    log = _log_union(scene)
    return f"{SAMPLES} rare samples" + (f": 1 in {steps.round_from_log(-log, 2)}" if log > -math.inf else "")


def rows_within(found: Marked, most: int) -> list[MarkedRule]:
    return sorted(found.rows[:most], key=lambda row: row.place)


def risk_labels(rows: Sequence[MarkedRule]) -> list[str]:
    """With a decimal where whole percentages would blur them."""
    whole = all(abs(100 * row.risk - round(100 * row.risk)) < 1e-6 for row in rows)
    return [f"{row.risk:.0%}" if whole else f"{row.risk:.1%}" if row.risk < 0.9995 else share(row.risk) for row in rows]


class Filling(Struct, frozen=True):
    """A late step counts every row alike. Lengths are the marks that the picture's samples should have on average."""

    log_length: float
    log_chance: float  # that the step allows each rule
    good_too: bool

    @property
    def columns(self) -> float:
        """A row that would pass the picture's edge is scaled to end there."""
        return math.exp(min(self.log_length, math.log(SAMPLES)))

    def shares(self, row: MarkedRule) -> tuple[float, float]:
        """Of that length: what the rule's true chance fills, and what the step does."""
        if not row.counted:
            return 0, self.good_too
        return math.exp(min(0, row.log_chance - self.log_chance)), 1


def filling(scene: ProofScene, found: Marked) -> Filling | None:
    """The step's number, shared among the rules that it counts. Rare samples stand for all those passed over."""
    step, log_union = scene.step or "", _log_union(scene) if found.rare else 0
    value = scene.values[step]
    rules = found.rules if step == "bound" else found.counted_rules
    if step not in FILLING or not (value and rules) or log_union == -math.inf:
        return None
    log_chance = value.log - math.log(rules)
    return Filling(math.log(SAMPLES) - log_union + log_chance, log_chance, good_too=step == "bound")


class Bracket(Struct, frozen=True):
    """Under the first columns."""

    length: int
    versions: Sequence[str]  # of its words, from the longest
    ink: Ink


def brackets(scene: ProofScene, found: Marked) -> list[Bracket]:
    failed, in_union, marks = int(found.failed.sum()), int(found.in_union.sum()), int(found.counts.sum())
    words = [f"{'misleading' if scene.name == 'realisable' else 'some gap > ε'}: {in_union}", str(in_union)]
    if scene.step == "union":
        words = [f"{counted(marks, 'mark')} in {counted(in_union, 'column')}", counted(marks, "mark")]
    union = Bracket(in_union, words, Ink.TEXT)
    return [union] if scene.name == "uniform" else [Bracket(failed, [f"ERM fails: {failed}"], Ink.WARN), union]


def as_chart(scene: ProofScene, found: Marked) -> Chart:
    name, rows, fill = scene.name, rows_within(found, FIGURE_ROWS), filling(scene, found)
    labels = risk_labels(rows)
    under = [] if fill else brackets(scene, found)
    bottom = 0.5 - len(rows) - BRACKET_ROWS * len(under)
    up = Axis(bottom, 0.5, whole=True, label=lambda y: labels[round(-y)] if -len(rows) < y <= 0 else "")
    if fill:
        x, across, layers = percent_axis(0, 1), "share of the chance that this step counts", _bars(rows, fill)
    else:
        x, across, layers = Axis(0, SAMPLES + 1, whole=True), samples_words(scene, found), _marks(name, rows)
        across += _undrawn(rows, found)
    which = "true risk of " + ("each rule" if len(rows) == found.rules else f"{len(rows)} of {found.rules:,} rules")
    further = partial(_records, name, rows)
    drawn = [*layers, *_bracket_lines(under, len(rows))]
    return Chart(steps.TITLES[name], x, up, drawn, across, which, "sample", further=further)


def _undrawn(rows: Sequence[MarkedRule], found: Marked) -> str:
    """So that the marks in sight add up to the bracket's."""
    marks = int(found.counts.sum()) - sum(int(row.marked.sum()) for row in rows if row.counted)
    return f"\n({counted(marks, 'mark')} in other rows)" if marks else ""


def _bracket_lines(under: Sequence[Bracket], rows: int) -> Iterator[Layer]:
    for place, bracket in enumerate(under):
        words, y = bracket.versions[0], -rows - BRACKET_ROWS * place
        end = bracket.length + 0.5
        middle = (0.5 + end) / 2 / (SAMPLES + 1)
        yield Polyline([0.5, 0.5, end, end], [y + 0.3, y, y, y + 0.3], bracket.ink, words, middle, None, "below")


def _marks(name: LadderName, rows: Sequence[MarkedRule]) -> Iterator[Layer]:
    for is_counted, ink in ((False, Ink.DIM), (True, Ink.WARN)):
        y, x = np.nonzero([row.marked & ~row.picked & (row.counted == is_counted) for row in rows])
        if len(x):
            whose = "" if name == "uniform" else "bad rule " if is_counted else "good rule "
            yield Marks(x + 1, -y, Glyph.EVENT, ink, whose + MEANINGS[name])
    y, x = np.nonzero([row.picked for row in rows])
    if len(x):
        yield Marks(x + 1, -y, Glyph.CHOICE, Ink.EMPIRICAL, "ERM's pick")


def _bars(rows: Sequence[MarkedRule], fill: Filling) -> Iterator[Layer]:
    for y, row in enumerate(rows):
        true, filled = fill.shares(row)
        parts = {"true chance": (0, true, Shade.DIFFERS), "added": (true, filled, Shade.MINUS)}
        for name, (start, end, shade) in parts.items():
            yield Band((start, end), [-y - 0.4] * 2, [-y + 0.4] * 2, shade, name * (y == 0), column=None)


def _records(name: LadderName, rows: Sequence[MarkedRule]) -> Iterator[Record]:
    for place, row in enumerate(rows, 1):
        for sample, (is_marked, picked) in enumerate(zip(row.marked.tolist(), row.picked.tolist(), strict=True), 1):
            where = {"ladder": name, "row": place, "true_risk": row.risk, "sample": sample}
            yield where | {"marked": int(is_marked), "picked": int(picked)}
