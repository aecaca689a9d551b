"""What the web page shows around the terminal: the screen's words as ordinary text, and buttons for a finger."""

from collections.abc import Iterable

from tui_erm.serve.messages import Button, Caption, Paragraph, TextRun
from tui_erm.ui.charts.inks import BOLD, Ink, Look, Shade, style
from tui_erm.ui.charts.text import bare, spans
from tui_erm.ui.lessons import panel
from tui_erm.ui.lessons.marking import LETTERS
from tui_erm.ui.lessons.placeholders import fill
from tui_erm.ui.lessons.scope import fills_screen, why_outside
from tui_erm.ui.lessons.together import chart, moves
from tui_erm.ui.screen import layout
from tui_erm.ui.state.lesson import Playing
from tui_erm.ui.state.scene import Scene
from tui_erm.ui.state.state import State
from tui_erm.ui.views import VIEWS, view_of

# Each types what a keyboard would, so it works in a dialog too.
ARROWS = (
    Button("←", "\x1b[D", name="Left"),
    Button("→", "\x1b[C", name="Right"),
    Button("↑", "\x1b[A", name="Up"),
    Button("↓", "\x1b[B", name="Down"),
)
TURNING = (Button("Back", "\x1b[5~"), Button("Next", "\x1b[6~"))
EXPLORING = (Button("Lessons", "l"), Button("Scenario", "s"))
REJOIN = Button("Rejoin", "0")
ESCAPE = Button("Esc", "\x1b")


def caption(scene: Scene) -> Caption:
    state, playing = scene.state, scene.state.playing
    asked = playing if playing and playing.asking and not why_outside(state) else None
    words = panel.paragraphs(playing, scene) if playing else []
    if asked:  # the page has a field and choices of its own
        words = [fill(asked.step.ask, scene)]
    readout = layout.readout(scene)
    return Caption(
        light=state.look.light,
        title=playing.step.title if playing else "",
        progress=panel.progress(playing) if playing else "",
        words=_paragraphs(words, state.look),
        choices=_choices(asked, scene) if asked else (),
        guess=asked.guess.text if asked and not asked.step.choices else None,
        readout=_paragraphs(readout, state.look),
        buttons=(_moves(state), ARROWS, _views(state), (*_named_keys([*words, *readout]), ESCAPE)),
    )


def _paragraphs(texts: Iterable[str], look: Look) -> tuple[Paragraph, ...]:
    def span(text: str, ink: Ink) -> TextRun:
        colour = style(Look(look.light), ink, Shade.NONE).color
        assert colour is not None
        return TextRun(text, colour.get_truecolor().hex, bold=ink in BOLD)

    return tuple(tuple(span(piece, ink) for piece, ink, _ in spans(text, Ink.TEXT)) for text in texts if text)


def _choices(playing: Playing, scene: Scene) -> tuple[Button, ...]:
    return tuple(
        Button(letter, letter, text=bare(fill(choice, scene)), pressed=position == playing.guess.choice)
        for position, (letter, choice) in enumerate(zip(LETTERS, playing.step.choices, strict=False), 1)
    )


def _moves(state: State) -> tuple[Button, ...]:
    if moves.in_class(state):
        return (Button("Class", "\t" if chart.exists(state) else "", pressed=chart.is_shown(state)),)
    usual = TURNING if state.playing else EXPLORING
    return (REJOIN, *usual) if state.together else usual


def _views(state: State) -> tuple[Button, ...]:
    """While a question waits, their digits would become the guess."""
    waiting = state.playing and state.playing.asking
    shown = None if fills_screen(state) else view_of(state)
    return tuple(
        Button(view.name, "" if waiting else str(number), pressed=view is shown)
        for number, view in enumerate(VIEWS.values(), 1)
    )


def _named_keys(texts: Iterable[str]) -> list[Button]:
    """The letters that the words say to press."""
    named = [piece for text in texts for piece, ink, _ in spans(text, Ink.TEXT) if ink == Ink.KEY]
    return [Button(key, key) for key in dict.fromkeys(named) if len(key) == 1 and key.isascii() and not key.isdigit()]
