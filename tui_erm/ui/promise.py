"""Whether a bound's promise stands. Whatever quotes a bound, on screen or in a report, takes its name from here."""

from collections.abc import Collection, Iterable

from msgspec import Struct

from tui_erm.core.absent import ASSUMPTIONS
from tui_erm.core.experiment import Assumption, Experiment
from tui_erm.core.numerics.estimate import Probability
from tui_erm.core.numerics.strict import exceeds
from tui_erm.notation import counted, percent

BREAKERS: dict[Assumption, str] = {"independence": "repeats", "same law": "shift", "fixed class": "claimed"}
OF_THE_POINTS: tuple[Assumption, ...] = ("independence", "same law")  # all that a bound needs if it is told no |H|


def covered(experiment: Experiment) -> str:
    """What must pass a bound for it to break. A table's other rows are too few to be a fair judge."""
    if experiment.distribution.known or experiment.quotes_test:
        return "the true risk"
    return "the risk on rows not fitted" if experiment.settings.select == "holdout" else "the risk over all rows"


def quoted_name(experiment: Experiment) -> str:
    """Of the bound on each trial's true risk. The lectures' own is simply the bound."""
    bound = experiment.bound
    return f"{bound.called} bound" if bound and bound.name != "hoeffding" else "bound"


def line_name(experiment: Experiment) -> str:
    """The same on a chart, where a test bound must own up to its further points."""
    if not experiment.quotes_test:
        return quoted_name(experiment)
    asked = experiment.settings.test
    limit = "" if experiment.distribution.known else "≤ "
    return f"test bound, {limit}{counted(asked, 'more point') if asked else 'N/4 more points'}"


def textbook_name(experiment: Experiment) -> str:
    """Of the bound that the proofs lead to."""
    return "bound" if experiment.quotes_textbook else "textbook bound"


def basis(experiment: Experiment) -> str:
    """What the quoted bound rests on, such as "with 15 more points"."""
    return experiment.case.fill(experiment.bound.basis) if experiment.bound else ""


class Verdict(Struct, frozen=True):
    """How the share of samples on which a bound broke compares with δ."""

    words: str
    too_often: bool


class Promise(Struct, frozen=True):
    delta: float
    broken: tuple[Assumption, ...]  # of the assumptions that this bound rests on

    @classmethod
    def of(cls, experiment: Experiment, assumes: Collection[Assumption] = tuple(ASSUMPTIONS)) -> "Promise":
        return cls(experiment.settings.delta, tuple(each for each in experiment.broken if each in assumes))

    @property
    def valid(self) -> bool:
        return not self.broken

    @property
    def breakers(self) -> list[str]:
        """The settings that make it invalid."""
        return [BREAKERS[each] for each in self.broken]

    def named(self, name: str = "bound") -> str:
        """The bound's name in a sentence."""
        return name if self.valid else f"invalid {name}"

    def label(self, name: str = "bound", roomy: bool = True, elsewhere: Iterable["Promise"] = ()) -> str:
        """The name of its line in a chart, which may run through other settings too."""
        if not self.valid:
            return f"{name} (invalid here)" if roomy else f"{name} (invalid)"
        return name if all(each.valid for each in elsewhere) else f"{name} (partly invalid)"

    def step_title(self, title: str) -> str:
        """The title of a proof's step, where the last one is the bound."""
        return title if self.valid else title.replace("Bound:", "Invalid:")

    def why_invalid(self, briefly: bool = False) -> str:
        """A sentence, which is empty where it is valid."""
        if self.valid:
            return ""
        if briefly:
            return f"The bound's assumptions fail, because of {', '.join(self.breakers)}."
        return f"The bound falsely assumes that {', and that '.join(ASSUMPTIONS[each] for each in self.broken)}."

    def verdict(self, broke: int, trials: int) -> Verdict:
        """A few trials can pass δ by chance, so it is too often only where the whole 95% interval does."""
        allowed = f"δ = {percent(self.delta)}"
        if not exceeds(broke / trials / self.delta, 1):
            return Verdict(f"within {allowed}", too_often=False)
        if Probability.from_hits(broke, trials).low <= self.delta:
            return Verdict(f"over {allowed}, maybe by chance", too_often=False)
        return Verdict(f"over {allowed}", too_often=True)
