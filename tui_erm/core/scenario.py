"""A scenario: a distribution, the classes on offer, the settings, and what is on screen."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields, replace
from typing import TYPE_CHECKING, Annotated, Any

import msgspec

from tui_erm.core.absent import why_idle, why_meaningless, why_too_easy
from tui_erm.core.distributions.base import Distribution, Noise
from tui_erm.core.distributions.split_table import with_population
from tui_erm.core.distributions.table import Table
from tui_erm.core.experiment import Experiment
from tui_erm.core.learners.base import Family
from tui_erm.core.learners.registry import where_to_write
from tui_erm.core.numerics.lazy import cached_property
from tui_erm.core.placed.geometry import kinds_on
from tui_erm.core.placed.rule import Placed
from tui_erm.core.settings import LAST_SAMPLE, SAMPLE_SETTINGS, SETTINGS, SIZE_SETTINGS, Settings, ViewName
from tui_erm.core.theory.board import Board
from tui_erm.core.theory.size import Size
from tui_erm.errors import InputError, SettingError
from tui_erm.notation import quoted, whole

if TYPE_CHECKING:
    from pathlib import Path


class Display(msgspec.Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """The [screen] table: what is looked at, which changes no number."""

    view: ViewName = "risk"
    truth: bool = True
    focus: str = "n"  # the control that explains itself
    details: bool = False
    placing: bool = True  # whether Risk shows the user's own rule, where there is one, in place of the chart
    picture: bool | None = None  # whether the view draws its picture in place of its chart; None is as usual
    step: Annotated[int, msgspec.Meta(ge=0, le=20)] = 0  # of the Proof view, counted through both ladders
    board: Board | None = None  # of the VC view, once it has been touched
    train_step: Annotated[int, msgspec.Meta(ge=0, le=10**6)] = 0  # at which the Train view is held; at 0 it plays
    intro: bool = True  # whether to open slowly, sample by sample

    def __post_init__(self) -> None:
        controls = [name for name in SETTINGS if name not in SAMPLE_SETTINGS]
        if self.focus not in controls:
            raise ValueError(f"`focus` must be one of {', '.join(controls)}")

    @property
    def shows_sample(self) -> bool:
        return self.view in ("risk", "gap")


def stored(value: object) -> object:
    """A setting's value as files, flags and JSON give it."""
    if isinstance(value, Noise):
        return msgspec.structs.asdict(value)
    if isinstance(value, Placed):
        return str(value)
    return value.as_json() if isinstance(value, Size) else value


@dataclass(frozen=True)
class Scenario:
    """Immutable: `changed` gives a new one. Making one checks that its settings suit its class."""

    distribution: Distribution
    families: tuple[Family, ...]
    settings: Settings = field(default_factory=Settings)
    chosen: int = 0
    name: str = "custom"
    title: str = "Custom"
    description: str = ""
    credit: str = ""
    display: Display = field(default_factory=Display)
    path: "Path | None" = None  # of a user's own file
    shifted: Distribution | None = None  # the law that the setting `shift` moves towards
    x_name: str = "x"  # what a point on a line measures
    why_no_more: str = ""  # why it lacks classes that a user would expect
    why_population: str = ""  # what turned `population` on, where nobody asked for it

    def __post_init__(self) -> None:
        experiment, settings = self.experiment, self.settings
        for name in ("shift", "claimed", "select", "rule"):
            if getattr(settings, name) and (why := why_meaningless(name, experiment)):
                raise InputError(f"{why} Give your file a [shifted] table." if name == "shift" and self.path else why)
        if settings.rule and settings.rule.kind not in (kinds := kinds_on(self.distribution)):
            raise InputError(f"A {settings.rule.kind} does not suit this distribution. Place a {' or a '.join(kinds)}.")
        if settings.select == "srm" and not self.distribution.loss.bounded:
            raise InputError("SRM adds a bound to each score, and squared loss has none. Choose by a holdout instead.")
        if experiment.largest_n < experiment.smallest_n <= self.distribution.largest_n:
            raise InputError(
                "A holdout needs at least 2 points, and a class this large leaves room for only 1. "
                "Use a smaller class, or turn select off."
            )
        if settings.n > self.distribution.largest_n:
            raise SettingError(
                f"N = {whole(settings.n)} is past the limit for this table: use at most "
                f"{whole(self.distribution.largest_n)}, which leaves a tenth of the rows to score on. "
                "To treat the rows as the whole world, and draw them with repeats, turn on `population`."
            )
        if settings.n > experiment.largest_n:
            raise InputError(
                f"N = {whole(settings.n)} is past the limit {self._limiting}, where a trial's cost grows with N: "
                f"use at most {whole(experiment.largest_n)}."
            )
        if settings.n < experiment.smallest_n:
            raise InputError("A holdout needs at least 2 points: one to learn from, and one to keep aside.")
        if settings.ties not in experiment.learner.tie_rules:
            rules = " or ".join(experiment.learner.tie_rules)
            raise InputError(f"The class '{self.family.kind}' cannot break ties by '{settings.ties}': use {rules}.")

    @property
    def _limiting(self) -> str:
        names = [name for name in ("repeats", "shift", "select") if self.value(name) != getattr(Settings, name)]
        return f"with {' and '.join(names)}" if names else "for this class"

    @property
    def family(self) -> Family:
        return self.families[self.chosen]

    @cached_property
    def experiment(self) -> Experiment:
        return Experiment(self.distribution, self.family, self.settings, self.shifted)

    @cached_property
    def board(self) -> Board:
        capacity = self.family.learner(self.distribution).capacity
        return self.display.board or Board.of(self.family.kind, capacity.vc_dimension)

    @property
    def left_out(self) -> dict[str, str]:
        """The columns of a table that no class can use, each with the reason."""
        return self.distribution.data.left_out if isinstance(self.distribution, Table) else {}

    @property
    def notes(self) -> list[str]:
        """What a user should know before reading any result."""
        learner, notes = self.family.learner(self.distribution), self.distribution.notes
        if learner.reads_features:
            notes = notes + self.distribution.feature_notes
        idle = why_idle(self.settings)
        too_easy = why_too_easy(self.experiment) if self.settings.select else None
        remarks = [*notes[:1], self.why_population, *notes[1:], *learner.notes, idle, too_easy]
        return [remark for remark in remarks if remark]

    def value(self, name: str) -> Any:
        """The present value of any setting."""
        if name == "class":
            return self.family.kind
        if name == self.family.control:
            return self.family.size(self.distribution)
        if name == "hypotheses":
            return self.family.learner(self.distribution).capacity.size
        if name in SIZE_SETTINGS:
            return None
        if name == "population":
            return isinstance(self.distribution, Table) and self.distribution.known
        return self.distribution.noise if name == "noise" else getattr(self.settings, name)

    def changed(self, changes: Mapping[str, object]) -> "Scenario":
        """Apply settings by name, as flags do. None leaves a setting as it is."""
        if unknown := changes.keys() - SETTINGS.keys():
            stranger = f"There is no setting {quoted(min(unknown))}. The settings are {', '.join(SETTINGS)}."
            raise InputError(where_to_write(min(unknown)) or stranger)
        values = {name: SETTINGS[name].parse(value) for name, value in changes.items() if value is not None}
        chosen = self.find_class(values["class"]) if "class" in values else self.chosen
        family = self.families[chosen]
        for name in values.keys() & set(SIZE_SETTINGS):
            if name != family.control and family.resizable:
                raise SettingError(f"The class '{family.kind}' takes `{family.control}`, not `{name}`.")
            family = family.resized(values[name])
        distribution = self.distribution
        if "noise" in values:
            if values["noise"] and (why := why_meaningless("noise", self.experiment)):
                raise InputError(why)
            distribution = msgspec.structs.replace(distribution, noise=values["noise"])
        if "population" in values and isinstance(distribution, Table):
            distribution = with_population(distribution, values["population"])
        elif values.get("population"):
            raise InputError(why_meaningless("population", self.experiment))
        return replace(
            self,
            distribution=distribution,
            why_population="" if "population" in values else self.why_population,
            families=(*self.families[:chosen], family, *self.families[chosen + 1 :]),
            settings=replace(self.settings, **{f.name: values[f.name] for f in fields(Settings) if f.name in values}),
            chosen=chosen,
        )

    def changed_by_file(self, changes: Mapping[str, object], needy: str = "") -> "Scenario":
        """The same for a file or a lesson's step. If that is silent on `population`, it gets it where needed.

        `needy` names whatever on its screen needs a known distribution.
        """
        if changes.get("population") is not None or self.distribution.known:
            return self.changed(changes)
        n = SETTINGS["n"].parse(changes.get("n", self.settings.n))
        needy = f"N = {whole(n)}" if n > self.distribution.largest_n else needy
        return (self.needing_population(needy) if needy else self).changed(changes)

    def needing_population(self, what: str) -> "Scenario":
        """With `population` on, which a later change can still turn off."""
        if self.distribution.known:
            return self
        return replace(self.changed({"population": True}), why_population=f"Population is on, as {what} needs it")

    def trying(self, family: Family, changes: Mapping[str, object]) -> "Scenario":
        """With this class in use, in place of any other of its type. The last class's ties and choice of size go."""
        if changes.get("class") is not None:
            raise InputError("Give a class or a learner of your own, not both.")
        others = [each for each in self.families if type(each) is not type(family)]
        settings = replace(self.settings, n=1, ties=Settings.ties, select=None)  # N is checked as it is put back
        tried = replace(self, families=(*others, family), chosen=len(others), settings=settings)
        return tried.changed({**changes, "n": self.settings.n if changes.get("n") is None else changes["n"]})

    def resampled(self, ahead: int = 1, failing: bool = False) -> "Scenario":
        return self.changed({"sample": (self.settings.sample + ahead) % (LAST_SAMPLE + 1), "failing": failing})

    def showing(self, **display: Any) -> "Scenario":
        return replace(self, display=msgspec.structs.replace(self.display, **display))

    def used(self, trials: int) -> dict[str, object]:
        """The settings, as results report them."""
        values = {name: stored(self.value(name)) for name in SETTINGS if name not in SAMPLE_SETTINGS}
        hypotheses = self.experiment.hypotheses
        notes = self.distribution.record | (hypotheses.record if hypotheses else {})
        return {"scenario": self.name, **values, "trials": trials, **notes}

    def find_class(self, kind: str) -> int:
        """The first class of a kind, or the class at a position from 1."""
        kinds = [family.kind for family in self.families]
        if kind in map(str, range(1, len(kinds) + 1)):
            return int(kind) - 1
        if kind not in kinds:
            choices = ", ".join(dict.fromkeys(kinds))
            absent = f"The scenario {quoted(self.name)} has no class {quoted(kind)}. Choose from: {choices}."
            raise InputError(f"{absent} {self.why_no_more}".strip())
        return kinds.index(kind)
