"""A heading, and the keys that a picture's heading may carry."""

import numpy as np

from tui_erm.ui.charts.canvas import Canvas
from tui_erm.ui.charts.inks import Ink, Shade
from tui_erm.ui.charts.text import NO_BREAK, inked, shaded, unbroken


def panel(canvas: Canvas, title: str, *notes: str) -> Canvas:
    """Draw a heading with a rule, and at its right the first of the notes that fits. Returns the room below."""
    canvas.put(np.s_[:1], "─", Ink.FRAME)
    end = canvas.write(0, 0, f"{title} " if canvas.measure(title) < canvas.width else title, Ink.STRONG)
    for note in notes:
        if note and end + canvas.measure(note) + 2 <= canvas.width:
            canvas.write_right(0, f" {note}", Ink.DIM)
            break
    return canvas.part(y=1)


def mark_key(ink: Ink, glyph: str, name: str) -> str:
    return inked(ink, unbroken(f"{glyph} {name}"))


def shade_key(shade: Shade, name: str) -> str:
    return shaded(shade, NO_BREAK * 2) + inked(Ink.DIM, unbroken(f" {name}"))
