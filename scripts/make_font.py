"""Makes the web page's font: part of DejaVu Sans Mono, and braille whose dots are evenly spaced across cells.

`make font` runs it. Give it the path of DejaVuSansMono.ttf.
"""

import sys
from pathlib import Path

from fontTools import subset
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib import TTFont
from fontTools.ttLib.tables._g_l_y_f import Glyph

TARGET = Path(__file__).parent.parent / "tui_erm" / "serve" / "page" / "font.woff2"
NAME = "tui-erm Mono"  # the licence asks that a changed font be renamed
# Latin, accents, Greek and Cyrillic; small letters; punctuation to mathematics; boxes, blocks and shapes; ticks.
KEPT = "20-17F,2B0-4FF,1D00-1DBF,2000-22FF,2308-230B,2500-25FF,2605-2606,2713-2718,27E8-27E9,FFFD"
BRAILLE = 0x2800
DOTS = [(0, 0), (0, 1), (0, 2), (1, 0), (1, 1), (1, 2), (0, 3), (1, 3)]  # each bit's column and row
DOT_SIZE = 0.4  # of a cell's width


def braille_glyph(bits: int, width: int, top: int, bottom: int) -> Glyph:
    pen, radius = TTGlyphPen(None), round(DOT_SIZE * width / 2)
    for bit, (column, row) in enumerate(DOTS):
        if bits >> bit & 1:
            x = round(width * (column + 0.5) / 2)
            y = round(top - (top - bottom) * (row + 0.5) / 4)
            corners = [(x + across * radius, y + up * radius) for across, up in ((-1, 1), (1, 1), (1, -1), (-1, -1))]
            pen.qCurveTo(*corners, None)
            pen.closePath()
    return pen.glyph()


def add_braille(font: TTFont) -> None:
    width, _ = font["hmtx"]["space"]
    for bits in range(256):
        name, glyph = f"braille{bits}", braille_glyph(bits, width, font["hhea"].ascent, font["hhea"].descent)
        font["glyf"][name] = glyph
        glyph.recalcBounds(font["glyf"])
        font["hmtx"][name] = width, glyph.xMin
        for table in font["cmap"].tables:
            table.cmap[BRAILLE + bits] = name
    font.setGlyphOrder(font["glyf"].glyphOrder)


def main(source: str) -> None:
    font = TTFont(source, recalcTimestamp=False)
    cutter = subset.Subsetter(subset.Options(hinting=False, name_IDs=[0, 1, 2, 4, 13, 14], drop_tables=["FFTM"]))
    cutter.populate(unicodes=subset.parse_unicodes(KEPT))
    cutter.subset(font)
    add_braille(font)
    for record in font["name"].names:
        if record.nameID in (1, 4):
            record.string = NAME
    font.flavor = "woff2"
    font.save(TARGET)


if __name__ == "__main__":
    main(sys.argv[1])
