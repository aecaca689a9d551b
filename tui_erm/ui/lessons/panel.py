"""A lesson's step, above the view."""

from tui_erm.ui.charts.canvas import Canvas
from tui_erm.ui.charts.inks import Ink, Shade
from tui_erm.ui.charts.panel import panel
from tui_erm.ui.charts.text import NO_BREAK, bare, inked, key, shaded, unbroken, width
from tui_erm.ui.lessons.keys import NEXT, RESET, takes_guess
from tui_erm.ui.lessons.marking import LETTERS, marked
from tui_erm.ui.lessons.placeholders import fill, parts_needed
from tui_erm.ui.lessons.scope import fills_screen, why_not_as_asked, why_outside
from tui_erm.ui.lessons.together import chart as class_chart
from tui_erm.ui.state.lesson import Guess, Playing
from tui_erm.ui.state.scene import Scene
from tui_erm.ui.state.state import State
from tui_erm.ui.views import applies, view_of

TEXT_ROWS, FIELD_COLUMNS = 4, 8
VERDICTS = {"right": "Right.", "low": "Too low.", "high": "Too high.", "wrong": "Not so."}
_ONE_CELL_ARROWS = str.maketrans("←→↑↓⇐⇒⇔", "<>^v<>=")  # spelled out, they would bend a diagram


def needs(state: State) -> set[str]:
    """The parts of the results that the step quotes. The answer's are worked out while the question waits."""
    if not (playing := state.playing):
        return set()
    step = playing.step
    return parts_needed(" ".join([step.ask, *step.choices, step.answer, step.text, step.each]))


def draw_step(body: Canvas, scene: Scene) -> Canvas:
    """Returns the room that is left."""
    if not (playing := scene.state.playing):
        return body
    step = playing.step
    words = [] if scene.state.captioned else paragraphs(playing, scene)
    rows = [row for paragraph in words if paragraph for row in body.wrap(paragraph)]
    if fills_screen(scene.state) and step.diagram and not class_chart.is_shown(scene.state):
        rows += ["", *_centred(step.diagram, body)]
    top, body = body.above(1 + max(TEXT_ROWS + bool(step.ask) if words else 0, len(rows)))
    panel(top, step.title, progress(playing)).write_rows(rows)
    return body


def progress(playing: Playing) -> str:
    return f"step {playing.index + 1} of {len(playing.lesson.steps)}"


def paragraphs(playing: Playing, scene: Scene) -> list[str]:
    return _question(playing, scene) if playing.asking else _text(playing, scene)


def _text(playing: Playing, scene: Scene) -> list[str]:
    """Outside the states that the text was written for, the view's own sentences stand in: they hold in any."""
    state, outcome = scene.state, _outcome(playing, scene)
    if not (written_for := why_outside(state)):
        return [outcome, fill(playing.step.text, scene)]
    if playing.step.alone:
        return [outcome, f"You have left this step's page. Press {key(RESET)} to go back to it."]
    notice = inked(Ink.STRONG, f"This step was written for {written_for}.") + f" Press {key(RESET)} to go back."
    are_hidden = state.step is not None and not playing.words and applies(state)
    return [outcome, notice, " ".join(view_of(state).sentences(scene)) if are_hidden else ""]


def _question(playing: Playing, scene: Scene) -> list[str]:
    step, guess = playing.step, playing.guess
    if written_for := why_outside(scene.state):
        notice = inked(Ink.STRONG, f"This question was written for {written_for}.")
        kept = f"Your guess: {_guessed(guess)}" if guess.text or guess.choice else ""
        return [f"{notice} Press {key(NEXT)} to go back to it.", kept]
    if step.choices:
        choices = [_choice(i, fill(choice, scene), guess) for i, choice in enumerate(step.choices, 1)]
        return [fill(step.ask, scene), *choices]
    if not takes_guess(scene.state):
        return [fill(step.ask, scene)]
    typed = unbroken(f" {guess.text}_")
    field = shaded(Shade.FOCUS, inked(Ink.STRONG, typed + NO_BREAK * (FIELD_COLUMNS - width(typed))))
    return [fill(step.ask, scene), f"{inked(Ink.STRONG, 'Type your guess:')} {field} and press {key(NEXT)}."]


def _choice(position: int, text: str, guess: Guess) -> str:
    letter = key(LETTERS[position - 1])
    if position == guess.choice:
        return f"▸ {letter}  {shaded(Shade.FOCUS, inked(Ink.STRONG, text))}"
    return f"  {letter}  {text}"


def _guessed(guess: Guess) -> str:
    return inked(Ink.STRONG, LETTERS[guess.choice - 1] if guess.choice else guess.text.strip())


def _outcome(playing: Playing, scene: Scene) -> str:
    """The guess, the verdict and the answer, all of the question as it was asked."""
    step, guess = playing.step, marked(playing, scene)
    if not step.ask:
        return ""
    parts = []
    if guess.text.strip() or guess.choice:
        unit = "%" if guess.answer.endswith("%") and guess.text.strip().replace(".", "", 1).isdigit() else ""
        parts.append(f"Your guess: {_guessed(guess)}{inked(Ink.STRONG, unit)}")
    if guess.verdict:
        parts.append(inked(Ink.STRONG if guess.verdict == "right" else Ink.WARN, VERDICTS[guess.verdict]))
    answer, moved = fill(step.answer, scene), why_not_as_asked(step, scene.state)
    if guess.answer and (moved or guess.answer != bare(answer)):
        parts.append(f"The answer, as asked: {inked(Ink.STRONG, guess.answer)}")
    elif answer and not moved:
        parts.append(f"The answer: {inked(Ink.STRONG, answer)}")
    return "   ".join(parts)


def _centred(diagram: tuple[str, ...], body: Canvas) -> list[str]:
    rows = [row.translate(_ONE_CELL_ARROWS) if body.look.ascii else row for row in diagram]
    margin = (body.width - max(map(body.measure, rows))) // 2
    return [" " * margin + row for row in rows]
