"""A strip of two lanes, for the labels +1 and −1, each with a histogram of its points."""

import numpy as np

from tui_erm.core.numerics.arrays import Bools, Floats, Ints, Numbers
from tui_erm.ui.charts.axes import Axis
from tui_erm.ui.charts.canvas import CHARACTER, SPACE, Canvas
from tui_erm.ui.charts.inks import Glyph, Ink, Look
from tui_erm.ui.charts.panel import mark_key
from tui_erm.ui.charts.plot import Plot
from tui_erm.ui.views.pictures.subject import GLYPHS, INKS, LABELS, Subject

MARGIN = 5  # as wide as that of a chart of percentages, so that the two line up
MOST_POINTS, FEW_POINTS = 20_000, 12
UNCOLOURED_ERRORS = "▒"


def errors_key(look: Look) -> str:
    return mark_key(Ink.WARN, "▄" if look.colours else UNCOLOURED_ERRORS, "errors")


class Lanes:
    def __init__(self, canvas: Canvas, axis: Axis, ruled: bool = True) -> None:
        """Unless `ruled`, it has no axis of its own."""
        self.plot = Plot(canvas.part(x=MARGIN), axis, Axis(0, 1), y_labels=False, axes=ruled)
        self.area = self.plot.area
        upper, lower = self.area.above(self.area.height // 2)
        lower = lower.part(y=lower.height - upper.height)
        self._lanes = [Plot(part, axis, Axis(0, 1), axes=False) for part in (lower, upper)]
        for label, lane in enumerate(self._lanes):
            foot = lane.area.y - canvas.y + lane.area.height - 1
            canvas.write(MARGIN - 3, foot, LABELS[label], INKS[label])
        self.axis_row = canvas.part(MARGIN, self.area.height, height=1)

    def points(self, places: Floats, labels: Bools, wrong: Bools) -> None:
        """A few points that lie apart are drawn one by one."""
        columns, width = self.plot.columns(places), self.area.width
        if len(places) <= FEW_POINTS and len(np.unique(2 * columns + labels)) == len(places):
            for place, label, missed in zip(places.tolist(), labels.tolist(), wrong.tolist(), strict=True):
                self._lanes[label].marks(place, 0, GLYPHS[label], Ink.WARN if missed else INKS[label])
            return
        self.bars(*tallies(columns, labels, wrong, width))

    def bars(self, masses: Numbers, errors: Numbers) -> None:
        """Each is [label, column]. A cell has one ink, so it is red where errors fill at least half of its bar."""
        tallest = masses.max(initial=0) or 1
        for label, lane in enumerate(self._lanes):
            lane.bars(masses[label] / tallest, INKS[label])
            rows = lane.area.height
            floors = np.arange(rows)[::-1, None] / rows
            filled, missed = ((part[label] / tallest - floors).clip(0, 1 / max(rows, 1)) for part in (masses, errors))
            wrong = (missed > 0) & (2 * missed >= filled)
            if lane.area.look.colours:
                lane.area.tint(wrong, Ink.WARN)
            else:
                lane.area.put(wrong, UNCOLOURED_ERRORS, Ink.WARN)

    def cut(self, subject: Subject) -> None:
        """The rule's, if it has one. It passes behind the bars of its column, where enough of it would still show."""
        if not subject.rule or subject.rule.cut is None or not self.area.width:
            return
        column = self.area.part(int(self.plot.columns(subject.rule.cut)), width=1)
        blank = column.cells[CHARACTER] == SPACE
        column.put(blank if blank.sum() >= 2 else np.s_[:], Glyph.CUT, subject.ink)

    def mark_axis(self, columns: Bools, glyph: str, ink: Ink) -> None:
        """Only where it is bare."""
        bare = self.axis_row.cells[CHARACTER] == ord(self.area.spell("─"))
        self.axis_row.put(bare & columns, glyph, ink)


def tallies(bins: Ints, labels: Bools, wrong: Bools, count: int) -> tuple[Ints, Ints]:
    """The points and the errors in each bin, as [label, bin]."""
    keys = labels * count + bins
    masses, errors = (np.bincount(each, minlength=2 * count).reshape(2, count) for each in (keys, keys[wrong]))
    return masses, errors
