"""The whole screen: the bars, a lesson's step, the controls, the view, and its words."""

from tui_erm.core.live.lab import Question
from tui_erm.ui import phrases
from tui_erm.ui.charts.canvas import Canvas
from tui_erm.ui.charts.inks import Ink
from tui_erm.ui.charts.panel import panel
from tui_erm.ui.charts.text import inked, key
from tui_erm.ui.lessons import panel as lesson_panel
from tui_erm.ui.lessons.scope import fills_screen
from tui_erm.ui.lessons.together import bar as class_bar
from tui_erm.ui.lessons.together import chart as class_chart
from tui_erm.ui.screen import rigging
from tui_erm.ui.screen.bars import draw_footer, draw_title
from tui_erm.ui.screen.sidebar import draw_folded, draw_sidebar
from tui_erm.ui.state.scene import Scene
from tui_erm.ui.state.state import State
from tui_erm.ui.views import applies, view_of

SMALLEST, LARGEST = (80, 24), (500, 200)
WORD_ROWS = 3
DETAILS_FROM = 36  # rows of window from which some details show unasked
LEAST_VIEW_ROWS, SIDEBAR_ROWS = 8, 16


def question(state: State) -> Question:
    """What must be computed for this state's screen."""
    scenario, pace = state.scenario, state.pace
    view = view_of(state)
    parts = {*view.basics(state), *lesson_panel.needs(state), *(view.needs(state) if applies(state) else ())}
    families = scenario.families if "race" in parts else ()
    return Question(scenario.experiment, frozenset(parts), pace.trials, pace.paused, view.mishap, families)


def draw(scene: Scene, width: int, height: int) -> Canvas:
    screen = Canvas(min(max(width, 1), LARGEST[0]), min(max(height, 1), LARGEST[1]), scene.look)
    if width < SMALLEST[0] or height < SMALLEST[1]:
        words = f"tui-erm needs 80x24, and this window is {width}x{height}. Enlarge it, or press q to quit."
        screen.paragraph(0, words)
        return screen
    draw_title(screen.part(height=1), scene)
    draw_footer(screen.part(y=screen.height - 1), scene)
    body = class_bar.draw(screen.part(1, 1, screen.width - 2, screen.height - 2), scene)
    body = lesson_panel.draw_step(body, scene)
    if class_chart.is_shown(scene.state):
        class_chart.draw(_draw_notice(body, scene), scene)
        return screen
    if fills_screen(scene.state):
        _draw_notice(body, scene)
        return screen
    view = view_of(scene.state)
    if obstacle := view.obstacle(scene.scenario):
        body = _draw_controls(_draw_notice(body, scene, WORD_ROWS), scene, width)
        panel(body, f"The {view.name} view does not apply").paragraph(1, obstacle)
        return screen
    if scene.state.detailed:
        body = _draw_all_details(_draw_notice(body, scene), scene)
    else:
        if height >= DETAILS_FROM and not scene.state.playing:
            body = _draw_some_details(body, scene, rows=min(height // 5, 10))
        body = _draw_words(body, scene)
    body = _draw_controls(body, scene, width)
    if body.height >= LEAST_VIEW_ROWS - 1:
        view.draw(body, scene)
    return screen


def _draw_controls(body: Canvas, scene: Scene, width: int) -> Canvas:
    """Returns the room that is left, as do all the functions below that take a body."""
    state, view = scene.state, view_of(scene.state)
    if not (view.shows_controls(state) and body.height):
        return body
    if width >= view.sidebar_from and body.height >= SIDEBAR_ROWS and not state.playing:
        sidebar, body = body.beside(19 if width < 100 else 24 if width < 150 else 32)
        draw_sidebar(sidebar, state)
        return body
    only_focused = not scene.shows("controls")
    if only_focused and state.focus == "n" and not (state.step and state.step.focus):
        return body
    line, body = body.above(1)
    draw_folded(line, state, only_focused)
    return body


def _draw_notice(body: Canvas, scene: Scene, least: int = 0) -> Canvas:
    return body.write_at_foot(_notice_rows(body, scene), least)


def _draw_words(body: Canvas, scene: Scene) -> Canvas:
    """The sentences, and under them a notice or the hint. A blank row above them takes any overflow."""
    view, lesson = view_of(scene.state), scene.state.playing
    notice = _notice_rows(body, scene)
    if scene.state.captioned or not _has_sentences(scene.state):
        return body.write_at_foot(notice)
    rows = _sentence_rows(body, view.sentences(scene))
    if lesson:
        return body.write_at_foot(rows + notice, WORD_ROWS - 1)
    if not notice and (hint := view.hint(scene)):
        if len(rows) < WORD_ROWS:
            notice = list(body.wrap(inked(Ink.DIM, hint)))
        elif body.measure(ended := f"{rows[-1]} {inked(Ink.DIM, hint)}") <= body.width:
            rows[-1] = ended
    rows += notice
    return body.write_at_foot([""] * (len(rows) <= WORD_ROWS) + rows, WORD_ROWS + 1)


def _has_sentences(state: State) -> bool:
    return state.step is None or state.step.words


def readout(scene: Scene) -> list[str]:
    """The words under the view, for a page that shows them itself."""
    state = scene.state
    if class_chart.is_shown(state):
        return [class_chart.sentence(scene), _notice(scene)]
    if not fills_screen(state) and (obstacle := view_of(state).obstacle(state.scenario)):
        return [obstacle, _notice(scene), class_bar.way_back(state)]
    in_words = _has_sentences(state) and not (state.detailed or fills_screen(state))
    return [*(view_of(state).sentences(scene) if in_words else ()), _notice(scene), class_bar.way_back(state)]


def _sentence_rows(body: Canvas, sentences: list[str]) -> list[str]:
    """Each starts a row, unless running them together saves one that is needed."""
    apart = [row for sentence in sentences if sentence for row in body.wrap(sentence)]
    together = list(body.wrap(" ".join(sentences))) if apart else []
    return apart if len(apart) <= max(len(together), WORD_ROWS - 1) else together


def _detail_rows(body: Canvas, scene: Scene) -> list[tuple[str, ...]]:
    return [body.wrap(entry) for entry in view_of(scene.state).details(scene) if entry]


def _draw_all_details(body: Canvas, scene: Scene) -> Canvas:
    """They take the place of the sentences, and of the chart too if they leave it no room."""
    rows = [row for entry in _detail_rows(body, scene) for row in entry]
    room = body.height - 1 - (len(rows) + len(rows) % 2)  # in steps of two, so that the chart seldom moves
    body, foot = body.above(room if room >= LEAST_VIEW_ROWS else 1)
    panel(foot, "Details", f"{key('i')} closes").write_rows(rows)
    return body


def _draw_some_details(body: Canvas, scene: Scene, rows: int) -> Canvas:
    """As many whole entries as fit in a fixed number of rows."""
    if not (entries := _detail_rows(body, scene)):
        return body
    body, foot = body.above(-rows - 1)
    kept: list[str] = []
    for entry in entries:
        if len(kept) + len(entry) > rows:
            break
        kept += entry
    panel(foot, "Details", f"{key('i')} shows everything").write_rows(kept)
    return body


def _notice_rows(body: Canvas, scene: Scene) -> list[str]:
    notice = "" if scene.state.captioned else _notice(scene)
    return list(body.wrap(notice)[:4]) if notice else []


def _notice(scene: Scene) -> str:
    """A message, or else the label that a failing sample must carry."""
    state = scene.state
    if not (scene.results.settled or state.warning or scene.experiment.learner.ready):
        return inked(Ink.STRONG, f"Loading this learner, and compiling it if this is its first use{phrases.PENDING}")
    if state.message:
        return inked(Ink.WARN if state.warning else Ink.STRONG, state.message)
    if state.introducing and scene.scenario.notes and not view_of(state).shows_notes:
        note = scene.scenario.unasked.why or scene.scenario.notes[0]
        return f"{note.removesuffix('.')}. {key('?')} says more."
    return rigging.label(scene) if scene.settings.failing and view_of(state).shows_sample else ""
