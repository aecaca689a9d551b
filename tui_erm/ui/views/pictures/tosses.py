"""Coin tosses, over the calls that the chosen coin made."""

import numpy as np

from tui_erm.ui.charts.canvas import Canvas
from tui_erm.ui.charts.inks import Ink
from tui_erm.ui.charts.panel import panel
from tui_erm.ui.charts.text import inked
from tui_erm.ui.views.pictures.subject import GLYPHS, INKS, LABEL_KEYS, Subject

MARGIN = 14


def draw(canvas: Canvas, subject: Subject) -> None:
    room = max(1, (canvas.width - MARGIN) // 2)
    drawn = min(room, len(subject.sample.x)) if subject.sample else room
    area = panel(canvas, subject.titled(drawn), LABEL_KEYS)
    if not subject.sample:
        return
    _, labels, wrong = subject.first_points(drawn)
    area.write(0, 0, "tosses", Ink.DIM)
    area.write(MARGIN, 0, " ".join(inked(INKS[label], GLYPHS[label]) for label in labels.tolist()))
    if subject.rule:
        calls = zip(np.not_equal(labels, wrong).tolist(), wrong.tolist(), strict=True)
        area.write(0, 1, "its guesses", Ink.DIM)
        guesses = [inked(Ink.WARN if missed else INKS[call], GLYPHS[call]) for call, missed in calls]
        area.write(MARGIN, 1, " ".join(guesses))
        errors = inked(Ink.WARN, f"{wrong.sum()} wrong") if wrong.any() else "none wrong"
        area.write(0, 2, f"Rules are coins. ERM took {inked(subject.ink, subject.rule.name)}: {errors} here", Ink.DIM)
