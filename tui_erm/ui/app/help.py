"""Help, in sections. It opens on the present view."""

from collections.abc import Iterable, Iterator, Sequence

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.events import Key
from textual.widget import Widget
from textual.widgets import Label, Static, TabbedContent, TabPane

from tui_erm.ui.app.dialogs import Dialog
from tui_erm.ui.lessons import keys as lesson_keys
from tui_erm.ui.screen import actions
from tui_erm.ui.state.action import Action
from tui_erm.ui.state.state import State
from tui_erm.ui.views import view_of

Entry = tuple[str, str]  # a key or a term, and what it means

ERM = (
    "ERM is empirical risk minimisation: of the rules in a class H, take one with the fewest errors on a sample. "
    "New to it? Close this and press l for a lesson."
)
TERMS: tuple[Entry, ...] = (
    ("sample", "N labelled points, drawn independently. It is all that the learner sees"),
    ("rule", "A hypothesis or predictor h: it gives any point a label"),
    ("class H", "The rules to choose from; |H| is their number. Fixing H first is inductive bias"),
    ("loss", "The price of one prediction: 1 for a wrong label, or else the squared error"),
    ("empirical risk", "The mean loss on the sample: E_in, or training error"),
    ("true risk", "The mean loss on new points: E_out, or generalisation error"),
    ("gap", "How far apart a rule's two risks are: the generalisation gap"),
    ("overfitting", "A low empirical risk with a high true risk"),
    ("bound", "The most that theory allows. One over 100% says nothing: it is vacuous"),
    ("ε", "Tolerance, or accuracy: how much error we put up with"),
    ("δ", "Bad luck: the share of samples on which a promise may fail. 1 − δ is the confidence"),
    ("failure", "ERM's true risk lies more than ε above the best in H"),
    ("realisable", "Some rule in H has true risk 0"),
    ("bad, misleading", "A bad rule has a true risk over ε. On a misleading sample, one makes no error"),
    ("union bound", "The chance that any of some events happens is at most the sum of their chances"),
    ("Bayes risk", "The least true risk of any rule at all"),
    ("approximation", "The error from the Bayes risk up to the best rule in H"),
    ("estimation", "The error from the best rule in H up to the learner's"),
    ("bias², variance", "Under squared loss: how far off the average fit is, and how much the fits vary"),
    ("LLN, ULLN", "The law of large numbers: for one rule, or uniformly, for all of H at once"),
    ("PAC", "Probably approximately correct: one N keeps failure rarer than δ, whatever the distribution"),
    ("no free lunch", "No learner serves every target: on average it errs on half of what it did not see"),
    ("shatter", "To give some points every possible labelling"),
    ("VC dimension", "Vapnik-Chervonenkis: the most points that a class can shatter"),
    ("g(N)", "The growth function: the most labellings that a class gives N points"),
    ("SRM", "Structural risk minimisation: take the size of class with the least textbook bound"),
    ("Rademacher", "A class's Rademacher complexity: how well it fits labels that coins gave"),
    ("test set", "Further points, drawn once the rule is fixed, to score it on"),
    ("holdout", "Points kept out of training, to score the result on"),
    ("cv", "Cross-validation: each part of the sample in turn is the holdout"),
    ("±", "A 95% interval. 'sampled' means importance-sampled"),
)
LECTURES = (
    "tui-erm follows two lectures: F. Corona's \"The statistical learning framework\", and V. Franc's "
    '"Empirical Risk Minimization" (Czech Technical University). Their symbols differ.'
)
SYMBOLS = (
    ("", "Here", "Corona", "Franc", "Elsewhere"),
    ("sample", "S", "S", "T_m", "training set"),
    ("its size", "N", "N", "m", "n"),
    ("empirical risk", "R_S(h)", "L_S(h)", "R-hat(T_m, h)", "E_in"),
    ("true risk", "R(h)", "L_{D,f}(h)", "R(p, h)", "E_out"),
    ("ERM's choice", "h_S", "h_S", "h_m", "g"),
    ("Bayes rule", "", "f", "h_*", "target"),
    ("best rule in H", "", "h*", "h_H", ""),
    ("bad rules", "H_B", "H_B", "", ""),
    ("misleading samples", "", "M_x", "", ""),
    ("N for small gaps", "N asked", "", "m_ul(ε, δ)", ""),
    ("labels", "−1, +1", "0, 1", "−1, +1", ""),
)
SYMBOL_COLUMNS = (20, 9, 13, 17, 13)
FIRST_KEYS = ("left", "right", "down", "i", "t")  # of the common ones, those that the first section repeats
MOUSE: Entry = ("mouse", "Click keys, tabs and points; drag sliders")
SCROLLING = {"up": "up", "down": "down", "pageup": "page_up", "pagedown": "page_down", "home": "home", "end": "end"}
TURNING = {"left": -1, "shift+tab": -1, "right": 1, "tab": 1}


class Help(Dialog):
    CLOSING_KEYS = ("escape", "q", "enter", "question_mark")
    DEFAULT_CSS = """
    Help #box { height: 100%; max-height: 40; }
    Help TabbedContent, Help ContentSwitcher, Help TabPane { height: 1fr; }
    Help VerticalScroll { scrollbar-size-vertical: 1; }
    Help Underline { display: none; }  /* ASCII has no half lines */
    Help Horizontal { height: auto; }
    Help .paragraph { margin-bottom: 1; }
    Help .name { width: 17; text-style: bold; }
    Help .meaning { width: 1fr; }
    Help .heading { text-style: bold; }
    Help Tab.-active { text-style: bold reverse; }
    """

    def __init__(self, state: State) -> None:
        super().__init__("Help", "←/→ change section, ↑/↓ scroll, esc closes")
        self.state = state

    def compose(self) -> ComposeResult:
        sections = {
            f"{view_of(self.state).name} view": self._view,
            "All keys": self._keys,
            "Terms": self._terms,
            "Lectures": self._lectures,
            "Scenario": self._scenario,
        }
        with Vertical(id="box"), TabbedContent():
            for title, widgets in sections.items():
                yield TabPane(self.text(title), VerticalScroll(*widgets()))

    def take(self, key: Key) -> bool:
        tabs = self.query_one(TabbedContent)
        panes = list(tabs.query(TabPane))
        place = next((place for place, pane in enumerate(panes) if pane.id == tabs.active), 0)
        if key.key in TURNING:
            tabs.active = panes[(place + TURNING[key.key]) % len(panes)].id or ""
        elif key.key in SCROLLING:
            getattr(panes[place].query_one(VerticalScroll), f"scroll_{SCROLLING[key.key]}")(animate=False)
        else:
            return super().take(key)
        return True

    # The sections

    def _view(self) -> Iterator[Widget]:
        state, view = self.state, view_of(self.state)
        if state.scenario.left_out:  # a notice promises that ? says why
            yield self._paragraph("\n".join(state.scenario.notes))
        yield self._paragraph(view.guide)
        glyphs = "Draw in Unicode again" if state.look.ascii else "ASCII (--ascii), if your font lacks braille: ⣠⠞⠙⢦"
        yield from self._entries([("g", glyphs), *_with_keys(_present_actions(state))])

    def _keys(self) -> Iterator[Widget]:
        return self._entries([*_with_keys(actions.available(self.state)), MOUSE])

    def _terms(self) -> Iterator[Widget]:
        yield self._paragraph(ERM)
        yield from self._entries(TERMS)

    def _lectures(self) -> Iterator[Widget]:
        yield self._paragraph(LECTURES)
        for index, row in enumerate(SYMBOLS):
            cells = (self.spell(cell).ljust(columns) for cell, columns in zip(row, SYMBOL_COLUMNS, strict=True))
            yield Static(self.text("".join(cells)), classes="" if index else "heading")

    def _scenario(self) -> Iterator[Widget]:
        scenario = self.state.scenario
        yield Static(self.text(scenario.title), classes="heading")
        yield from map(self._paragraph, filter(None, [scenario.description, *scenario.notes, scenario.credit]))

    def _paragraph(self, text: str) -> Widget:
        return Static(self.text(text), classes="paragraph")

    def _entries(self, entries: Iterable[Entry]) -> Iterator[Widget]:
        for name, meaning in entries:
            yield Horizontal(Label(self.text(name), classes="name"), Static(self.text(meaning), classes="meaning"))


def _present_actions(state: State) -> list[Action]:
    """The lesson's, the view's own, and the few common ones that every view needs."""
    lesson = lesson_keys.WHILE_PLAYING if state.playing else ()
    titles = {action.title for action in (*lesson, *view_of(state).actions)}
    return [each for each in actions.available(state) if each.title in titles or set(each.keys) & set(FIRST_KEYS)]


def _with_keys(listed: Sequence[Action]) -> list[Entry]:
    return [(" or ".join(action.keys), action.title) for action in listed if action.keys]
