"""A canvas as a self-contained SVG. Text is pinned to its cells, and line glyphs are shapes, so no font can skew it."""

import re
from collections.abc import Iterator
from html import escape

from rich.cells import cell_len
from rich.color import Color

from tui_erm.ui.charts.canvas import Canvas, runs
from tui_erm.ui.charts.inks import SHADE_AS_INK, style
from tui_erm.ui.charts.raster import BRAILLE

WIDTH, HEIGHT, MARGIN = 9, 18, 9
_DOTS = ((0, 0), (0, 1), (0, 2), (1, 0), (1, 1), (1, 2), (0, 3), (1, 3))  # in the order of braille's bits
_ACROSS, _DOWN = (0, 8.5, 9, 1), (4, 0, 1, 18)
_SHAPES: dict[str, list[tuple[float, float, float, float]]] = {  # rectangles within a cell
    "─": [_ACROSS],
    "│": [_DOWN],
    "━": [(0, 7.5, 9, 3)],
    "┃": [(3, 0, 3, 18)],
    "┊": [(4, top, 1, 2.5) for top in (1, 5.5, 10, 14.5)],
    "┤": [_DOWN, (0, 8.5, 4, 1)],
    "┬": [_ACROSS, (4, 9, 1, 9)],
    "└": [(4, 0, 1, 9), (4, 8.5, 5, 1)],
    **{glyph: [(0, 18 - 2.25 * eighths, 9, 2.25 * eighths)] for eighths, glyph in enumerate("▁▂▃▄▅▆▇█", 1)},
}
_PIECES = re.compile(r"[!-~]+(?: [!-~]+)*|\S")


def to_svg(canvas: Canvas, title: str) -> str:
    """Draw with a look that has all its colours."""
    cells, look = canvas.finished(), canvas.look
    width, height = canvas.width * WIDTH + 2 * MARGIN, canvas.height * HEIGHT + 2 * MARGIN
    paper = hex_of(style(look, 0, 0).bgcolor)
    shades: list[str] = []
    marks: list[str] = []
    for row in range(canvas.height):
        for column, text, ink, shade in runs(cells[:, row]):
            x, y, look_here = MARGIN + column * WIDTH, MARGIN + row * HEIGHT, style(look, ink, shade)
            if shade:
                size = f'width="{cell_len(text) * WIDTH}" height="{HEIGHT}"'
                shades.append(f'<rect x="{x}" y="{y}" {size} fill="{hex_of(look_here.bgcolor)}"/>')
            if ink >= SHADE_AS_INK:
                shades.append(f'<g fill="{hex_of(look_here.color)}">{"".join(_draw(text, x, y))}</g>')
            elif text.strip():
                weight = ' font-weight="bold"' if look_here.bold else ""
                marks.append(f'<g fill="{hex_of(look_here.color)}"{weight}>{"".join(_draw(text, x, y))}</g>')
    opening = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}"'
        ' font-family="DejaVu Sans Mono, Menlo, Consolas, monospace" font-size="14.95">',
        f"<title>{_xml(title)}</title>",
        f'<rect width="{width}" height="{height}" rx="6" fill="{paper}"/>',
    )
    return "\n".join([*opening, '<g shape-rendering="crispEdges">', *shades, "</g>", *marks, "</svg>\n"])


def _draw(text: str, left: int, y: int) -> Iterator[str]:
    rectangles: list[tuple[float, float, float, float]] = []
    for piece in _PIECES.finditer(text):
        glyphs, x = piece[0], left + WIDTH * cell_len(text[: piece.start()])
        if 0 <= (bits := ord(glyphs[0]) - BRAILLE) < 256:
            dots = (dot for bit, dot in enumerate(_DOTS) if bits >> bit & 1)
            rectangles += [(x + 1 + 4.5 * across, y + 1 + 4.5 * down, 2.5, 2.5) for across, down in dots]
        elif glyphs in _SHAPES:
            rectangles += [(x + dx, y + dy, w, h) for dx, dy, w, h in _SHAPES[glyphs]]
        else:
            length = f' textLength="{WIDTH * len(glyphs)}"' if len(glyphs) > 1 else ""
            yield f'<text x="{x}" y="{y + 14}"{length}>{_xml(glyphs)}</text>'
    if rectangles:
        yield '<path d="' + "".join(f"M{x:g} {y:g}h{w:g}v{h:g}h-{w:g}z" for x, y, w, h in rectangles) + '"/>'


def _xml(text: str) -> str:
    return escape(re.sub("[\ufffe\uffff]", " ", text), quote=False)


def hex_of(colour: Color | None) -> str:
    assert colour is not None
    return colour.get_truecolor().hex
