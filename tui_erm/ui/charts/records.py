"""Charts as the rows of a CSV file: one for each place along x, with every series that is drawn there."""

import math
import re
from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import ArrayLike

from tui_erm.ui.charts.chart import Band, Chart, Histogram, Layer, Level, Record, Series
from tui_erm.ui.charts.text import bare, to_ascii

BINS = 50


def records(charts: Sequence[Chart]) -> list[Record]:
    """What is hidden or does not exist is None."""
    rows: list[dict[str, object]] = []
    places: dict[tuple[str, object], dict[str, object]] = {}
    for chart in charts:
        new = [dict(row) for row in chart.further()]
        places |= {(chart.key, row.get(chart.key)): row for row in new}
        for column, xs, ys in (each for layer in chart.layers for each in _columns(layer)):
            for x, y in zip(map(chart.x.value, np.ravel(xs).tolist()), np.ravel(ys).tolist(), strict=True):
                if (chart.key, x) not in places:
                    new.append(places.setdefault((chart.key, x), {chart.key: x}))
                places[chart.key, x][column] = y
        if all(isinstance(row.get(chart.key), int) for row in new):
            new.sort(key=lambda row: int(str(row[chart.key])))
        levels = {_column(layer): layer.y for layer in chart.layers if isinstance(layer, Level)}
        for row in new:
            row.update(levels)
        rows += new + [row for layer in chart.layers if isinstance(layer, Histogram) for row in binned(layer, chart)]
    blank = dict.fromkeys(name for chart in charts for name in chart.columns)
    return [blank | {name: None if _is_nan(cell) else cell for name, cell in row.items()} for row in rows]


def binned(histogram: Histogram, chart: Chart) -> Iterator[dict[str, object]]:
    edges, counts = (each.tolist() for each in histogram.bins(chart.x.high, BINS))
    for low, high, count in zip(edges, edges[1:], counts, strict=False):
        yield {"series": histogram.series, f"{chart.key}_from": low, f"{chart.key}_to": high, "trials": count}


def _columns(layer: Layer) -> Iterator[tuple[str, ArrayLike, ArrayLike]]:
    if isinstance(layer, Series) and layer.column is not None:
        yield _column(layer), layer.x, layer.y
    elif isinstance(layer, Band) and layer.column is not None:
        yield f"{_column(layer)}_low", layer.x, layer.low
        yield f"{_column(layer)}_high", layer.x, layer.high


def _column(layer: Series | Level | Band) -> str:
    return layer.column or "_".join(re.findall(r"\w+", to_ascii(bare(layer.name)).lower()))


def _is_nan(cell: object) -> bool:
    return isinstance(cell, float) and math.isnan(cell)
