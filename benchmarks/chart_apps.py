"""Two apps that update the same chart in a terminal, and write their CPU seconds an update to a file.

python chart_apps.py ours|theirs lines|points FILE
"""

import asyncio
import sys
import time
from pathlib import Path

import numpy as np
from textual.app import App, ComposeResult

WHO, WORK, REPORT = sys.argv[1:]
UPDATES, RNG = 60, np.random.default_rng(0)


def series() -> list[tuple[np.ndarray, np.ndarray]]:
    """Every series changes at every update, so that no cache helps."""
    if WORK == "points":
        return [(RNG.random(5000), RNG.random(5000))]
    x = np.linspace(0, 1, 100)
    return [(x, (line + 1) / 6 + 0.1 * np.sin(6 * x + 6 * RNG.random())) for line in range(5)]


class Charting(App[None]):
    def compose(self) -> ComposeResult:
        if WHO == "ours":
            from tui_erm.ui.app.surface import Surface as Chart
        else:
            from textual_plotext import PlotextPlot as Chart
        self.chart = Chart()
        self.chart.styles.width = self.chart.styles.height = "100%"
        yield self.chart

    def draw_ours(self) -> None:
        from tui_erm.ui.charts.axes import Axis
        from tui_erm.ui.charts.canvas import Canvas
        from tui_erm.ui.charts.inks import Ink, Look
        from tui_erm.ui.charts.plot import Plot

        canvas = Canvas(*self.size, Look())
        plot = Plot(canvas, Axis(0, 1), Axis(0, 1))
        for index, (x, y) in enumerate(series()):
            (plot.dots if WORK == "points" else plot.line)(x, y, Ink(Ink.TRUE + index))
        self.chart.show(canvas)

    def draw_theirs(self) -> None:
        plt = self.chart.plt
        plt.clear_data()
        plt.xlim(0, 1)
        plt.ylim(0, 1)
        for x, y in series():
            (plt.scatter if WORK == "points" else plt.plot)(x.tolist(), y.tolist(), marker="braille")
        self.chart.refresh()

    async def stream(self) -> None:
        for update in range(-5, UPDATES):
            if update == 0:
                start = time.process_time()
            (self.draw_ours if WHO == "ours" else self.draw_theirs)()
            await asyncio.sleep(0.1)
        Path(REPORT).write_text(str((time.process_time() - start) / UPDATES))
        self.exit()

    def on_mount(self) -> None:
        self.run_worker(self.stream())


if __name__ == "__main__":
    Charting().run()
