"""A lesson as one page to print: each step's words and figure, and room for the answers, or the answers themselves."""

from base64 import b64encode
from collections.abc import Iterator, Sequence
from html import escape

from msgspec.structs import replace

from tui_erm.core.experiment import Experiment
from tui_erm.core.live.lab import Lab
from tui_erm.core.live.results import settle
from tui_erm.core.settings import Progress
from tui_erm.ui.charts.chart import Layer, Level, Marks, Polyline, Upright
from tui_erm.ui.charts.inks import Ink
from tui_erm.ui.charts.text import spans
from tui_erm.ui.lessons import placeholders, touring
from tui_erm.ui.lessons.marking import LETTERS
from tui_erm.ui.screen import figure, spoilers
from tui_erm.ui.screen.layout import question
from tui_erm.ui.screen.spoilers import OF_ONE_SAMPLE, Page, Spoilers
from tui_erm.ui.state.lesson import Lesson, Step
from tui_erm.ui.state.scene import Scene
from tui_erm.ui.state.state import RESTING_TRIALS, Pace, State
from tui_erm.ui.views import applies, view_of

FEW_TRIALS = 2000  # enough for a figure, where the screen's would take minutes for each student
ANSWER_BUDGET = 1e10  # rough nanoseconds
FIGURE_COLUMNS, FIGURE_ROWS = 68, 17
ROWS_A_PANEL, ROWS_OF_A_GRID = 8, 24
BLANK = "____"
PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<style>
@page {{ margin: 16mm 18mm }}
body {{ max-width: 44em; margin: 2em auto; padding: 0 1em; font: 11pt/1.45 Georgia, serif }}
@media print {{ body {{ max-width: none; margin: 0; padding: 0 }} }}
h1, h2 {{ font-family: system-ui, sans-serif; margin: 0 0 .3em }}
h2 {{ font-size: 1.1em }}
p, ol {{ margin: .4em 0 }}
section {{ break-inside: avoid; padding-top: 1.2em }}
img {{ display: block; width: 40em; max-width: 100%; margin: .4em auto }}
pre {{ font: 8.5pt/1.15 "DejaVu Sans Mono", Menlo, Consolas, monospace; width: fit-content; margin: 1em auto }}
kbd {{ font: .85em system-ui, sans-serif; border: 1px solid #888; border-radius: 3px; padding: 0 .3em }}
.note {{ color: #555; font-size: .9em }}
.answer {{ border: 1px solid #888; padding: .3em .6em }}
.room {{ height: 4.5em; color: #555 }}
</style>
<h1>{title}</h1>
{body}
</html>
"""


def page(lesson: Lesson, command: str, with_key: bool, progress: Progress) -> str:
    """`command` plays the same lesson, on the same samples."""
    figure.require_matplotlib()
    sheets = _sheets(lesson, lambda share: progress(share / 2))
    name = "" if with_key else f"<p>Name: {BLANK * 10}</p>"
    note = f'<p class="note">The keys are those of the playground: <code>{escape(command)}</code></p>'
    parts = [f"<p>{escape(lesson.description)}</p>", note, name]
    for sheet in sheets:
        secrets = Spoilers() if with_key else spoilers.find(sheet, sheets)
        body = _with_answer(sheet) if with_key and sheet.step.ask else _without_answer(sheet, secrets)
        parts += [f"<section><h2>{sheet.number}. {escape(sheet.step.title)}</h2>", *body, "</section>"]
        progress((1 + sheet.number / len(sheets)) / 2)
    return PAGE.format(title=escape(lesson.title) + ": answers" * with_key, body="\n".join(filter(None, parts)))


def _sheets(lesson: Lesson, progress: Progress) -> list[Page]:
    lab = Lab()  # which remembers the trials that steps have in common, while the scenario stays the same
    averaged = [step for step in lesson.steps if placeholders.parts_needed(step.answer) - OF_ONE_SAMPLE]
    sheets = []
    for index, step in sorted(enumerate(lesson.steps), key=lambda each: each[1].scenario.name):
        gives_answer = any(step.scenario.experiment == each.scenario.experiment for each in averaged)
        trials = _trials_for_answer(step.scenario.experiment) if gives_answer else FEW_TRIALS
        asked = replace(touring.opening(lesson, index), pace=Pace(trials))
        states = asked, touring.forward(asked) if step.ask else asked
        scenes = (Scene.unanswered(state) if step.alone else _settled(state, lab) for state in states)
        sheets.append(Page(index + 1, step, *scenes))
        progress(len(sheets) / len(lesson.steps))
    return sorted(sheets, key=lambda sheet: sheet.number)


def _trials_for_answer(experiment: Experiment) -> int:
    """As many as the screen rests at, unless those would take minutes."""
    affordable = round(int(ANSWER_BUDGET / experiment.cost(experiment.settings.n)), -3)
    return max(FEW_TRIALS, min(affordable, RESTING_TRIALS))


def _settled(state: State, lab: Lab) -> Scene:
    """The question names every class, so that the lab keeps its trials when the next step takes another."""
    asked = replace(question(state), families=state.scenario.families)
    return Scene(state, settle(asked, lab=lab, workers="auto"))


def _without_answer(sheet: Page, secrets: Spoilers) -> Iterator[str]:
    step, scene = sheet.step, sheet.asked
    yield f"<p>{_words(_blanked(step.ask or step.text, secrets), scene)}</p>"
    yield _choices([_blanked(choice, secrets) for choice in step.choices], scene)
    hides_truth = secrets.truth and scene.state.truth
    if hides_truth:
        scene = Scene(scene.state.showing(truth=False), scene.results)
    left_out = secrets.figure or (hides_truth and _is_bare(scene))
    if left_out:
        yield '<p class="note">Its figure is left out, since it could answer a question.</p>'
    else:
        yield _figure(step, scene)
    if hides_truth and not left_out and step.show != frozenset({"sample"}):
        yield '<p class="note">This figure shows only what a learner sees, since the truth could answer a question.</p>'
    if step.ask:
        yield '<p class="answer room">Your answer, and why:</p>'
    elif step.readout and not (step.alone or left_out) and applies(scene.state):
        yield f"<p>{_html(' '.join(view_of(scene.state).sentences(scene)))}</p>"


def _blanked(words: str, secrets: Spoilers) -> str:
    for name in secrets.numbers:
        words = words.replace(f"{{{name}}}", BLANK)
    return words


def _is_bare(scene: Scene) -> bool:
    """Whether a chart is left with nothing to show."""
    return any(all(map(_is_guide, chart.layers)) for chart in spoilers.charts_of(scene))


def _is_guide(layer: Layer) -> bool:
    on_the_axis = isinstance(layer, Marks) and layer.y is None
    is_tolerance = isinstance(layer, Polyline) and layer.ink == Ink.TOLERANCE
    return on_the_axis or is_tolerance or isinstance(layer, Level | Upright)


def _with_answer(sheet: Page) -> Iterator[str]:
    step = sheet.step
    yield f"<p>{_words(step.ask, sheet.asked)}</p>"
    yield _choices(step.choices, sheet.asked)
    yield _figure(step, sheet.answered)
    lead = "The answer, before any key is pressed" if placeholders.keys_in(step.ask) else "The answer"
    answer = f"<b>{lead}: {_words(step.answer, sheet.answered)}</b><br>" if step.answer else ""
    yield f'<p class="answer">{answer}{_words(step.text, sheet.answered)}</p>'


def _choices(choices: Sequence[str], scene: Scene) -> str:
    items = "".join(f"<li>{_words(choice, scene)}</li>" for choice in choices)
    return items and f'<ol type="{LETTERS[0]}">{items}</ol>'


def _words(text: str, scene: Scene) -> str:
    return _html(placeholders.fill(text, scene))


def _html(text: str) -> str:
    pieces = ((escape(piece), ink) for piece, ink, _ in spans(text, Ink.TEXT))
    return "".join(f"<kbd>{piece}</kbd>" if ink == Ink.KEY else piece for piece, ink in pieces)


def _size(scene: Scene) -> tuple[int, int]:
    """Taller for a stack of charts, or for a grid with a row for each rule."""
    stacked = max(map(len, view_of(scene.state).panels(scene)))
    has_grid = any(chart.key == "sample" for chart in spoilers.charts_of(scene))
    return FIGURE_COLUMNS, max(FIGURE_ROWS, ROWS_A_PANEL * stacked, ROWS_OF_A_GRID * has_grid)


def _figure(step: Step, scene: Scene) -> str:
    if step.diagram:
        return "<pre>" + escape("\n".join(step.diagram)) + "</pre>"
    if step.alone or not (applies(scene.state) and any(view_of(scene.state).panels(scene))):
        return ""
    picture = b64encode(figure.draw(scene, _size(scene)).as_bytes("svg")).decode()
    return f'<img alt="The {view_of(scene.state).name} view" src="data:image/svg+xml;base64,{picture}">'
