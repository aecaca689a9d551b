"""The title bar, with a tab for each view, and the footer, with the keys."""

from tui_erm.core.learners.registry import ALL_SETTINGS
from tui_erm.notation import real
from tui_erm.ui.charts.canvas import Canvas
from tui_erm.ui.charts.inks import Ink, Shade
from tui_erm.ui.charts.text import key
from tui_erm.ui.lessons import keys as lesson_keys
from tui_erm.ui.lessons.scope import fills_screen
from tui_erm.ui.state.scene import Scene
from tui_erm.ui.state.state import RESTING_TRIALS
from tui_erm.ui.views import VIEWS, applies, view_of
from tui_erm.ui.views.view import KeyHelp

HIDDEN = "truth hidden"
PAIRS = {"←→": key("←") + key("→"), "↑↓": key("↑") + key("↓")}
ASCII_PAIRS = {"←→": key("<") + key(">"), "↑↓": f"{key('up')}/{key('down')}"}


def _title(scene: Scene) -> str:
    """The board has a class of its own, which the scenario's title would misname."""
    scenario = scene.scenario
    if scene.state.playing and fills_screen(scene.state):
        return scene.state.playing.title
    return scenario.title if view_of(scene.state).uses_scenario else f"Class: {scenario.board.class_name}"


def draw_title(bar: Canvas, scene: Scene) -> None:
    bar.shade(Shade.BAR)
    title, tabs = _title(scene), [f" {number} {view.name} " for number, view in enumerate(VIEWS.values(), 1)]
    if bar.measure(title) + 2 + sum(map(len, tabs)) > bar.width:
        tabs = [tab.lstrip() for tab in tabs]
    x = bar.width - sum(map(len, tabs))
    name = bar.part(width=x - 1)
    if scene.state.truth or bar.measure(title) + 1 + len(HIDDEN) < name.width:  # else the title gives way
        name.write(1, 0, title, Ink.STRONG)
    if not scene.state.truth:
        name.write_right(0, HIDDEN, Ink.TRUE)
    for view, tab in zip(VIEWS.values(), tabs, strict=True):
        part, chosen = bar.part(x, width=len(tab)), view is view_of(scene.state) and not fills_screen(scene.state)
        part.answer("key", tab.lstrip()[0])
        part.write(0, 0, tab, Ink.STRONG if chosen else Ink.DIM)
        if chosen:
            part.shade(Shade.FOCUS)
        x += len(tab)


def _footer_keys(scene: Scene, width: int) -> list[KeyHelp]:
    """Most useful first, since a narrow window drops the last."""
    state, view = scene.state, view_of(scene.state)
    usual = [("←→", f"change {ALL_SETTINGS[state.focus].symbol}"), ("↑↓", "control")]
    if width < view.sidebar_from:  # or else the list of scenarios names its own key
        usual.append(("s", "scenario"))
    of_view = view.footer(scene) if applies(state) else None
    if state.playing:
        return lesson_keys.footer(state, [*(usual[:1] if of_view is None else of_view), ("i", "details")])
    keys = [*(usual if of_view is None else of_view), ("i", "less" if state.detailed else "details"), ("l", "lessons")]
    if state.pace.paused:
        keys.insert(0, ("space", "go on"))
    if view.uses_scenario:
        keys += [
            ("s", "scenario"),
            ("r", "resample"),
            ("space", "pause"),
            ("t", "truth"),
            ("c", "class"),
            ("m", "own rule"),
            ("o", "options"),
        ]
    keys.append(("ctrl+p", "search"))
    first_uses = dict(reversed(keys))
    return [(name, first_uses[name]) for name in dict(keys)]


def draw_footer(bar: Canvas, scene: Scene) -> None:
    bar.shade(Shade.BAR)
    pace, scores = scene.state.pace, scene.results.scores
    resting = scene.results.settled and scores is not None and scores.trials >= RESTING_TRIALS
    speed = "paused" if pace.paused else f"{real(pace.rate)}/s" if pace.rate and not resting else ""
    room = bar.write_right(0, f"{speed} ", Ink.WARN if pace.paused else Ink.DIM) if speed else bar.width

    def text(name: str, what: str) -> str:
        return f"{(ASCII_PAIRS if scene.look.ascii else PAIRS).get(name, key(name))} {what}"

    quits = "ctrl+c" if lesson_keys.typing(scene.state, "q") else "q"
    in_browser = scene.state.downloads  # where ctrl+c copies
    saves = [("x", "save")] if scene.state.can_save and not scene.state.playing else []
    keys, last = _footer_keys(scene, bar.width), [*saves, ("?", "help")]
    last += [] if in_browser and quits != "q" else [(quits, "quit")]
    while keys and sum(bar.measure(text(*each)) + 2 for each in keys + last) - 1 > room:
        keys.pop()
    x = 1
    for name, what in keys + last:
        entry = bar.part(x, width=bar.measure(text(name, what)))
        if name not in PAIRS:  # a pair's words belong to neither arrow, and each arrow answers for itself
            entry.answer("key", name)
        x += entry.write(0, 0, text(name, what), Ink.DIM) + 2
