"""The whole screen."""

from tui_erm.core.live.lab import Question
from tui_erm.notation import from_log, real
from tui_erm.ui import phrases
from tui_erm.ui.charts.canvas import Canvas
from tui_erm.ui.charts.inks import Ink, Shade
from tui_erm.ui.charts.plot import panel
from tui_erm.ui.charts.text import inked, key
from tui_erm.ui.lessons.placeholders import fill, parts_needed
from tui_erm.ui.screen.controls import draw_folded, draw_sidebar
from tui_erm.ui.state.state import RESTING_TRIALS, State
from tui_erm.ui.views import VIEWS
from tui_erm.ui.state.scene import Scene

SMALLEST, LARGEST = (80, 24), (500, 200)
READOUT_ROWS = LESSON_ROWS = 4


def question(state: State) -> Question:
    """What must be computed for this state's screen."""
    scenario, pace = state.scenario, state.pace
    parts = {"shown", "rarity", "run", *VIEWS[scenario.display.view].parts(scenario)}
    if state.playing:
        parts |= parts_needed(state.playing.step.ask + state.playing.step.text)
    return Question(
        scenario.family, scenario.distribution, scenario.settings, frozenset(parts), pace.trials, pace.paused
    )


def draw(scene: Scene, width: int, height: int) -> Canvas:
    state = scene.state
    screen = Canvas(min(max(width, 1), LARGEST[0]), min(max(height, 1), LARGEST[1]), state.look)
    if width < SMALLEST[0] or height < SMALLEST[1]:
        screen.paragraph(
            0, f"tui-erm needs 80x24, and this window is {width}x{height}. Enlarge it, or press q to quit."
        )
        return screen
    view = VIEWS[state.scenario.display.view]
    _draw_title(screen.part(height=1), scene)
    body = screen.part(1, 1, screen.width - 2, screen.height - 2)
    status = _status(scene) or ("" if state.playing else inked(Ink.DIM, view.hint(scene)))
    # A lesson at the smallest size has no row to spare, so a message covers the keys.
    if covering := state.playing is not None and len(body.wrap(status)) == 1:
        body = _draw_lesson(body, scene)
    else:
        body, notice = body.above(-min(len(body.wrap(status)), 4))
        notice.paragraph(0, status)
        body = _draw_lesson(body, scene)
    _draw_keys(screen.part(y=screen.height - 1), scene, status if covering else "")

    if not state.playing or state.playing.step.readout:
        body = _draw_readout(body, view.readout(scene), ruled=height >= 30)
    roomy = body.height >= (18 if state.playing else 15)
    if roomy and view.name != "VC" and (width >= 110 or view.name == "Risk"):
        sidebar, body = body.beside(19 if width < 100 else 26 if width < 150 else 34)
        draw_sidebar(sidebar, state, view.guide)
    else:
        controls, body = body.above(1)
        draw_folded(controls, state)
    view.draw(body, scene)
    return screen


def _draw_readout(body: Canvas, lines: list[str], ruled: bool) -> Canvas:
    body, readout = body.above(-max(READOUT_ROWS, sum(len(body.wrap(line)) for line in lines)) - ruled)
    if ruled:
        readout.put(slice(0, 1), "─", Ink.FRAME)
    row = int(ruled)
    for line in lines:
        row = readout.paragraph(row, line)
    return body


def _draw_title(bar: Canvas, scene: Scene) -> None:
    bar.shade(Shade.BAR)
    tabs = [f" {number} {view.name} " for number, view in enumerate(VIEWS.values(), 1)]
    x = bar.width - sum(map(len, tabs))
    name = bar.part(width=x - 1)
    name.write(name.write(1, 0, "tui-erm  ", Ink.DIM), 0, scene.scenario.title, Ink.STRONG)
    for view, tab in zip(VIEWS, tabs, strict=True):
        part, chosen = bar.part(x, width=len(tab)), view == scene.scenario.display.view
        part.answer("key", tab[1])
        part.write(0, 0, tab, Ink.STRONG if chosen else Ink.DIM)
        if chosen:
            part.shade(Shade.FOCUS)
        x += len(tab)


def _status(scene: Scene) -> str:
    """A message, or else the label that a failing sample must carry."""
    state, shown, rarity = scene.state, scene.results.shown, scene.results.rarity
    if state.message:
        return inked(Ink.WARN if state.warning else Ink.STRONG, state.message)
    if not (scene.settings.failing and scene.scenario.display.shows_sample):
        return ""
    event = "ERM fails" if scene.realisable else "a gap exceeds ε"
    if shown is None:
        return inked(Ink.WARN, f"Looking for a sample where {event}{phrases.PENDING}")
    if shown.given is None:
        return inked(Ink.WARN, f"No sample where {event} turned up: chance {phrases.chance(rarity)}.")
    rare = rarity and not rarity.unseen and rarity.value < 0.5
    odds = f"1 in {from_log(-rarity.log, 2)}" if rarity and rare else f"chance {phrases.value(rarity)}"
    return inked(Ink.WARN, f"Drawn so that {event}: {odds}{f' ({phrases.method(rarity)})' if rarity else ''}. ") + (
        f"{key('r')} draws fairly."
    )


def _draw_lesson(body: Canvas, scene: Scene) -> Canvas:
    if not (playing := scene.state.playing):
        return body
    step = playing.step
    text = fill(step.ask if playing.asking else step.text, scene)
    if playing.asking:
        text += " " + inked(Ink.STRONG, "Predict, then press ") + key("pgdn") + "."
    top, body = body.above(1 + max(LESSON_ROWS, len(body.wrap(text))))
    place = f"{playing.index + 1}/{len(playing.lesson.steps)}"
    changed = f"changed: {key('home')} resets  " if step.differs_from(scene.scenario) else ""
    panel(top, step.title, note=inked(Ink.DIM, changed + place)).paragraph(0, text)
    return body


def _draw_keys(bar: Canvas, scene: Scene, covering: str) -> None:
    bar.shade(Shade.BAR)
    if covering:
        bar.write(1, 0, covering)
        return
    pace, run = scene.state.pace, scene.results.run
    resting = scene.results.settled and run is not None and run.trials >= RESTING_TRIALS
    speed = "paused" if pace.paused else f"{real(pace.rate)}/s" if pace.rate and not resting else ""
    room = bar.write_right(0, f"{speed} ", Ink.WARN if pace.paused else Ink.DIM) if speed else bar.width
    arrows = "<>" if scene.look.ascii else "←→"
    lesson = [("pgdn", "next"), ("pgup", "back"), ("esc", "leave")]
    keys = [*(lesson if scene.state.playing else [("l", "lessons"), ("s", "scenario")]), (arrows, "change")]
    keys += [("space", "go" if pace.paused else "pause"), ("r", "resample"), ("t", "truth"), ("c", "class")]
    keys += [("o", "options"), *([] if scene.state.guest else [("x", "share")]), ("f", "failing sample")]
    keys += [(".", "one trial"), ("+", "faster"), ("-", "slower"), ("enter", "type a value"), ("ctrl+p", "all")]
    last = [("?", "help"), ("q", "quit")]
    while keys and 1 + sum(bar.measure(f"{name} {what}  ") for name, what in keys + last) - 2 > room:
        keys.pop()
    x = 1
    for name, what in keys + last:
        end = bar.write(x, 0, f"{key(name)} {what}", Ink.DIM)
        bar.part(x, width=end - x).answer("key", "right" if name == arrows else name)
        x = end + 2
