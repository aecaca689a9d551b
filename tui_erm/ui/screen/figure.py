"""A scene as a figure: its view's panels, over a caption that says how they were made."""

from collections.abc import Callable
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

from tui_erm.core.distributions.base import Noise
from tui_erm.core.settings import DEFAULTS, Progress
from tui_erm.errors import InputError
from tui_erm.notation import counted, percent, quoted, whole
from tui_erm.ui.charts.chart import Chart, Histogram, Polyline
from tui_erm.ui.charts.text import bare
from tui_erm.ui.screen import share
from tui_erm.ui.screen.snapshot import Snapshot
from tui_erm.ui.state.controls import all_controls, value_text
from tui_erm.ui.state.scene import Scene
from tui_erm.ui.state.state import State
from tui_erm.ui.views import view_of
from tui_erm.ui.views.names import setting, size_symbol

if TYPE_CHECKING:
    from tui_erm.ui.figures.page import Figure

KINDS = ("pdf", "png", "svg")
SLIDE = (80, 24)
INCHES_A_COLUMN, INCHES_A_ROW = 10 / 80, 5.625 / 24  # so that the smallest window gives a slide of 16:9
# For a reader who has not met the settings' names. A switch has words for off and for on.
SWITCHES = {
    "include_target": ("no rule moved onto the target", "the target among the rules"),
    "intercept": ("no constant term", "a constant term"),
    "population": ("scored on the rows not drawn", "the rows as the whole world"),
    "distinct": ("equal rows kept", "equal rows merged"),
}
SHARES = {"noise": "of labels flipped", "shift": "of new points shifted", "holdout": "held out"}
WAYS = {"srm": "SRM", "holdout": "a holdout", "cv": "cross-validation"}
PHRASES = {
    "bound": "the {} bound",
    "test": "{} test points",
    "claimed": "the bound told that |H| = {}",
    "ties": "the {} of equally good rules",
    "low": "thresholds from {}",
    "high": "thresholds up to {}",
}


def require_matplotlib() -> None:
    if not find_spec("matplotlib"):
        raise InputError('Figures need the figures extra. In the checkout: pip install ".[figures]"')


def kind_of(path: Path) -> str:
    if (kind := path.suffix.lower().removeprefix(".")) not in KINDS:
        raise InputError(f"The name {quoted(path)} must end in .pdf, .png or .svg.")
    return kind


def take(state: State, trials: object, size: object, progress: Progress, workers: object = 1) -> "Figure":
    """Whatever would refuse it does so before the trials are run."""
    require_matplotlib()
    share.require_view(state, on_screen=False)
    shot = Snapshot.take(state, trials, size, progress, workers)
    return draw(shot.scene, shot.size)


def draw(scene: Scene, size: tuple[int, int] = SLIDE) -> "Figure":
    return planned(scene, size)()


def planned(scene: Scene, size: tuple[int, int] = SLIDE) -> Callable[[], "Figure"]:
    """Any refusal comes at once. The function returned does the slow part, and may run on another thread."""
    require_matplotlib()
    share.require_view(scene.state)
    if not (columns := [column for column in view_of(scene.state).panels(scene) if column]):
        raise InputError("There is nothing to draw yet. Try again in a moment.")
    words = caption(scene, [panel for column in columns for panel in column if isinstance(panel, Chart)])

    def composed() -> "Figure":
        from tui_erm.ui.figures.page import compose

        return compose(columns, words, size[0] * INCHES_A_COLUMN, size[1] * INCHES_A_ROW)

    return composed


def caption(scene: Scene, charts: list[Chart]) -> str:
    scenario = share.as_shown(scene)
    if not view_of(scene.state).uses_scenario:
        return f"Class: {scenario.board.class_name}."
    names = [name for name in _settings(scene) if name != "bound" or _draws_quoted_bound(scene, charts)]
    settings = ", ".join([f"class {scenario.family.kind}", *(_in_words(scene, name) for name in names)])
    sample = f"sample {scenario.settings.sample}{_rigging(scene)}"
    parts = [f"{scenario.title}: {settings}", _trials(scene, charts), f"Seed {scenario.settings.seed}, {sample}"]
    return " ".join(f"{part}." for part in parts if part)


def _draws_quoted_bound(scene: Scene, charts: list[Chart]) -> bool:
    lines = (layer for chart in charts for layer in chart.layers if isinstance(layer, Polyline))
    return scene.scenario.display.view == "bounds" or any(line.column == "mean_bound" for line in lines)


def _rigging(scene: Scene) -> str:
    """The search for a failing sample may end with an ordinary one, and a learner cannot tell which it got."""
    if scene.settings.failing and not scene.state.truth:
        return ", asked to be misleading"
    return ", picked to go wrong" if scene.results.shown and scene.results.shown.given else ""


def _in_words(scene: Scene, name: str) -> str:
    value, text = scene.scenario.value(name), value_text(scene.scenario, name)
    if name in SWITCHES:
        return SWITCHES[name][bool(value)]
    if isinstance(value, Noise):
        return f"{percent(value.positive)} of +1 labels and {percent(value.negative)} of −1 labels flipped"
    if name in SHARES and (name != "noise" or scene.bounded):
        return f"{percent(value)} {SHARES[name]}"
    if name == "select":
        return f"{size_symbol(scene)} chosen by {WAYS[value]}"
    if name == "rule":
        return f"a hand-placed rule ({text.replace(':', ' ')})"
    if name in PHRASES and text not in ("none", "n/a"):
        return PHRASES[name].format(text)
    return bare(setting(scene, name))


def _settings(scene: Scene) -> list[str]:
    """The view's controls, the focused one, and any other that is changed or is not as by default."""
    scenario, origin = scene.scenario, scene.state.origin
    shown = [*view_of(scene.state).controls(scenario), scene.state.focus]

    def is_unusual(name: str) -> bool:
        value = scenario.value(name)
        usual = None if name == "noise" else getattr(DEFAULTS, name, value)  # a class's keys go without saying
        return value != origin.value(name) or (bool(value) and value != usual)

    picked = scene.experiment.tuned if scenario.settings.select else None  # on each sample, so it has no one value
    names = (name for name in all_controls(scenario) if name not in ("class", "seed", "tune", picked))
    return [name for name in names if scenario.value(name) is not None and (name in shown or is_unusual(name))]


def _trials(scene: Scene, charts: list[Chart]) -> str:
    """Costly settings get fewer trials, so they may differ along a line."""
    counts = {int(str(row["trials"])) for chart in charts for row in chart.further() if row.get("trials")}
    counts |= {len(layer.values) for chart in charts for layer in chart.layers if isinstance(layer, Histogram)}
    unfinished = "" if share.is_finished(scene) else " so far: the trials are unfinished"
    if len(counts) > 1:
        return f"{whole(min(counts))} to {whole(max(counts))} trials for each value{unfinished}"
    if counts:
        return counted(min(counts), "trial") + unfinished
    estimated = not charts or any("method" in row for chart in charts for row in chart.further())
    scores = scene.results.scores if estimated else None
    return f"{counted(scores.trials, 'trial')} at these settings{unfinished}" if scores else unfinished and "Unfinished"
