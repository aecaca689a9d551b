"""What a winner's score, set beside its true risk, shows of tuning. The screen and the reports both ask here."""

from msgspec import Struct

from tui_erm.core.absent import ASSUMPTIONS
from tui_erm.core.experiment import Assumption, Experiment
from tui_erm.core.numerics.estimate import Estimate
from tui_erm.core.studies.summary import RunResult
from tui_erm.ui.promise import BREAKERS

SPOILERS: dict[Assumption, str] = {"same law": "shift changed the world", "independence": "independence is broken"}


class Flattery(Struct, frozen=True):
    words: str  # a few, to end a row
    sentence: str
    flatters: bool = False


def flattery(experiment: Experiment, score: Estimate, run: RunResult) -> Flattery:
    """The best of several scores is partly luck, though a fit on fewer points can offset that."""
    if broken := [each for each in SPOILERS if each in experiment.broken]:
        settings = " and ".join(BREAKERS[each] for each in broken)
        assumed = ", and that ".join(ASSUMPTIONS[each] for each in broken)
        why = f"with {settings}, the score falsely assumes that {assumed}"
        return Flattery(SPOILERS[broken[0]], f"That is no verdict on tuning: {why}.")
    if len(run.picked or ()) < 2:
        return Flattery("nothing was tuned", "There was only one candidate, so nothing was tuned.")
    if score.high >= run.true_risk.low:
        return Flattery("no clear flattery", "That is no clear flattery, by their 95% intervals.")
    return Flattery("tuning flatters", "So tuning flatters.", flatters=True)
