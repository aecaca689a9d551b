"""The label that a rigged sample must carry: what was looked for, and how often that happens."""

import math

from tui_erm.core.numerics.estimate import Probability
from tui_erm.core.studies.events import Event
from tui_erm.core.studies.outcome import mishaps
from tui_erm.ui import phrases, steps
from tui_erm.ui.charts.inks import Ink
from tui_erm.ui.charts.text import inked, key
from tui_erm.ui.state.scene import Scene
from tui_erm.ui.views import view_of
from tui_erm.ui.views.names import learner


def label(scene: Scene) -> str:
    shown, rarity, undo = scene.results.shown, scene.results.rarity, f"{key('r')} undoes it."
    if not scene.state.truth:
        return inked(Ink.WARN, "A misleading sample was asked for. ") + undo
    if shown is None:
        return inked(Ink.WARN, f"Looking for a sample on which things go wrong{phrases.PENDING}")
    sought = mishaps(scene.experiment, view_of(scene.state).mishap or "gap")
    event = _words(scene, shown.given or sought[-1])
    if shown.given is None:
        return inked(Ink.WARN, f"No sample where {event} turned up: {_odds(rarity)}. This one is ordinary.")
    if rarity and rarity.low > 0.5:
        found = f"Here {event}, as on most samples: the chance is {steps.figure(rarity)}."
    else:
        found = f"Rigged so that {event}: {_odds(rarity)}."
    if shown.given != sought[0]:
        found = f"{found} None turned up where {_words(scene, sought[0])}."
    gaps_unseen = shown.given == "gap" and scene.scenario.display.view != "gap"  # the gap need not be ERM's
    keys = f"Press {key('2')} to see the gaps, or {key('r')} to undo it." if gaps_unseen else undo
    return f"{inked(Ink.WARN, found)} {keys}"


def _words(scene: Scene, event: Event) -> str:
    if event == "failure":
        return f"{learner(scene)} fails"
    if event == "learned gap":
        return "the two risks differ by over ε"
    return "a gap exceeds ε" if scene.scenario.display.view == "gap" else "some rule's gap exceeds ε"


def _odds(chance: Probability | None) -> str:
    """With the 95% interval in the same terms."""
    if chance is None or chance.unseen or not -math.inf < chance.log < math.log(0.5):
        return f"chance {steps.figure(chance)}"
    odds, fewest, most = (steps.round_from_log(-log, 2) for log in (chance.log, chance.log_high, chance.log_low))
    if chance.method == "exact":
        return f"1 sample in {odds} (exact)"
    return f"1 sample in {odds} ({fewest} {'or more' if chance.log_low == -math.inf else f'to {most}'})"
