"""A scenario: a distribution, the classes on offer, the settings, and what is on screen."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Annotated, Any

import msgspec
from msgspec import Struct, field
from msgspec.structs import replace

from tui_erm.core.absent import why_idle, why_meaningless, why_no_srm, why_not_tunable, why_refused, why_too_easy
from tui_erm.core.distributions.base import Distribution, Noise
from tui_erm.core.distributions.split_table import usual_n, with_population
from tui_erm.core.distributions.table import Table
from tui_erm.core.experiment import Experiment
from tui_erm.core.learners.base import Family
from tui_erm.core.learners.registry import ALL_SETTINGS, FAMILIES, PARAMETERS, kinds_taking
from tui_erm.core.numerics.lazy import cached_property
from tui_erm.core.placed.geometry import kinds_on
from tui_erm.core.placed.rule import Placed
from tui_erm.core.settings import DEFAULTS, LAST_SAMPLE, SAMPLE_SETTINGS, SETTINGS, Setting, Settings, ViewName
from tui_erm.core.theory.board import Board
from tui_erm.core.theory.risk_bounds import RISK_BOUNDS
from tui_erm.core.theory.size import Size
from tui_erm.errors import InputError, SettingError
from tui_erm.notation import listing, our_spelling, quoted, whole

if TYPE_CHECKING:
    from pathlib import Path


class Display(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """The [screen] table: what is looked at, which changes no number."""

    view: ViewName = "risk"
    truth: bool = True
    focus: str = "n"  # the control that explains itself
    details: bool = False
    placing: bool = True  # whether Risk shows the user's own rule, where there is one, in place of the chart
    picture: bool | None = None  # whether the view draws its picture in place of its chart; None is as usual
    step: Annotated[int, msgspec.Meta(ge=0, le=20)] = 0  # of the Proof view, counted through both ladders
    selected: str = ""  # the bound that the Bounds view explains; at first, the one that is quoted
    board: Board | None = None  # of the VC view, once it has been touched
    train_step: Annotated[int, msgspec.Meta(ge=0, le=10**6)] = 0  # at which the Train view is held; at 0 it plays
    intro: bool = True  # whether to open slowly, sample by sample

    def __post_init__(self) -> None:
        controls = [name for name in ALL_SETTINGS if name not in SAMPLE_SETTINGS]
        if self.focus not in controls:
            raise ValueError(f"`focus` must be one of {', '.join(controls)}")
        if self.selected not in ("", *RISK_BOUNDS):
            raise ValueError(f"`selected` must be one of {', '.join(RISK_BOUNDS)}")


def stored(value: object) -> object:
    """A setting's value as files, flags and JSON give it."""
    if isinstance(value, Noise):
        return msgspec.structs.asdict(value)
    if isinstance(value, Placed):
        return str(value)
    return value.as_json() if isinstance(value, Size) else value


class Scenario(Struct, frozen=True, dict=True):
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
    x_name: str = "x"  # what a point on a line measures, or the plane's first axis
    y_name: str = "y"  # its second
    why_population: str = ""  # what turned `population` on, where nobody asked for it
    n_is_set: bool = False  # if not, N follows a table's rows

    def __post_init__(self) -> None:
        experiment, settings = self.experiment, self.settings
        if settings.tune and (why := why_not_tunable(settings.tune, self.family)):
            raise InputError(why)
        for name in ("shift", "claimed", "select", "test", "rule"):
            if getattr(settings, name) and (why := why_meaningless(name, experiment)):
                raise InputError(f"{why} Give your file a [shifted] table." if name == "shift" and self.path else why)
        if settings.rule and settings.rule.kind not in (kinds := kinds_on(self.distribution)):
            raise InputError(f"A {settings.rule.kind} does not suit this distribution. Place a {' or a '.join(kinds)}.")
        if settings.select == "srm" and (why := why_no_srm(experiment)):
            raise InputError(why)
        way = "Cross-validation" if settings.select == "cv" else "A holdout"
        if experiment.largest_n < experiment.smallest_n <= self.distribution.largest_n:
            raise InputError(
                f"{way} needs at least 2 points, and a class this large leaves room for only 1. "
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
            raise InputError(f"{way} needs at least 2 points: one to learn from, and one to keep aside.")
        if settings.ties not in experiment.tie_rules:
            rules = " or ".join(experiment.tie_rules)
            raise InputError(f"The class '{self.family.kind}' cannot break ties by '{settings.ties}': use {rules}.")

    @property
    def _limiting(self) -> str:
        names = [name for name in ("repeats", "shift", "select") if self.value(name) != getattr(DEFAULTS, name)]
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
        idle = why_idle(self.experiment)
        too_easy = why_too_easy(self.experiment) if self.settings.select else None
        remarks = [*notes[:1], self.why_population, *notes[1:], *learner.notes, idle, too_easy]
        return [remark for remark in remarks if remark]

    def setting(self, name: str) -> Setting:
        """How a setting is named and read. A parameter goes by the class in use."""
        return self.family.parameters.get(name) or ALL_SETTINGS[name]

    def value(self, name: str) -> Any:
        """The present value of any setting. It is None, or a switch is off, where it has no place here."""
        if name == "class":
            return self.family.kind
        if hasattr(self.settings, name):
            return getattr(self.settings, name)
        if _is_parameter(name):
            return self.family.value(name, self.distribution)
        return self.distribution.settings.get(name, False if SETTINGS[name].is_switch else None)

    def changed(self, changes: Mapping[str, object]) -> "Scenario":
        """Apply settings by name, as flags do. None leaves a setting as it is."""
        given = {name: value for name, value in changes.items() if value is not None or not self._knows(name)}
        return self.having({our_spelling(name): value for name, value in given.items()})

    def _knows(self, name: str) -> bool:
        return our_spelling(name) in ALL_SETTINGS or self.family.takes(name)

    def having(self, changes: Mapping[str, object]) -> "Scenario":
        """The same, where None is a value. Each goes to its owner: the class, the distribution or the settings."""
        values = {name: SETTINGS[name].parse(value) for name, value in changes.items() if not _is_parameter(name)}
        families, chosen = self.offering(values.pop("class")) if "class" in values else (self.families, self.chosen)
        family, distribution = families[chosen], self.distribution
        for name in filter(_is_parameter, changes):
            if not family.takes(name):
                raise _refusal(name, family)
            family = family.having(name, changes[name])
        settings = {name: values.pop(name) for name in list(values) if hasattr(self.settings, name)}
        for name, value in values.items():
            if value and (why := why_meaningless(name, self.experiment)):
                raise InputError(why)
            if name in distribution.settings:
                distribution = _changed(distribution, name, value)
        changed = replace(
            self,
            distribution=distribution,
            shifted=_later(self.shifted, distribution) if "distinct" in values else self.shifted,
            n_is_set=self.n_is_set or ("n" in settings and isinstance(distribution, Table)),
            why_population="" if "population" in values else self.why_population,
            families=(*families[:chosen], family, *families[chosen + 1 :]),
            settings=replace(self.settings, **{"n": self.n_after(values), **settings}),
            chosen=chosen,
        )
        if "bound" in settings and (why := why_refused(changed.experiment)):
            others = ", ".join(changed.experiment.with_each_bound)
            raise InputError(f"{why} Choose from: {others}." if others else why)
        return changed

    def n_after(self, changes: Mapping[str, object]) -> int:
        """N, if these changes do not name it. Until it is set, it is the usual one for a table's rows."""
        table, after = self.distribution, self._rows_after(changes)
        follows = isinstance(table, Table) and not self.n_is_set and self.settings.n == usual_n(table)
        return usual_n(after) if follows and isinstance(after, Table) else self.settings.n

    def _rows_after(self, changes: Mapping[str, object]) -> Distribution:
        if changes.get("distinct") is None or not isinstance(self.distribution, Table):
            return self.distribution
        return self.distribution.having("distinct", SETTINGS["distinct"].parse(changes["distinct"]))

    def changed_by_file(self, changes: Mapping[str, object], needy: str = "") -> "Scenario":
        """The same for a file or a lesson's step. If that is silent on `population`, it gets it where needed.

        `needy` names whatever on its screen needs a known distribution.
        """
        if changes.get("population") is not None or self.distribution.known:
            return self.changed(changes)
        n = SETTINGS["n"].parse(changes.get("n", self.n_after(changes)))
        needy = f"the saved N = {whole(n)}" if n > self._rows_after(changes).largest_n else needy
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
        settings = replace(self.settings, n=1, ties=DEFAULTS.ties, select=None, tune=None)  # N is checked later
        tried = replace(self, families=(*others, family), chosen=len(others), settings=settings)
        if changes.get("n") is not None:
            return tried.changed(changes)
        return replace(tried.changed({**changes, "n": self.n_after(changes)}), n_is_set=self.n_is_set)

    def resampled(self, ahead: int = 1, failing: bool = False) -> "Scenario":
        return self.changed({"sample": (self.settings.sample + ahead) % (LAST_SAMPLE + 1), "failing": failing})

    def showing(self, **display: Any) -> "Scenario":
        return replace(self, display=replace(self.display, **display))

    def used(self, trials: int) -> dict[str, object]:
        """The settings, as results report them."""
        sizes = [name for name, parameter in PARAMETERS.items() if parameter.is_size]
        values = {name: stored(self.value(name)) for name in (*SETTINGS, *sizes) if name not in SAMPLE_SETTINGS}
        values["parameters"] = {name: stored(value) for name, value in self.family.values(self.distribution).items()}
        hypotheses = self.experiment.hypotheses
        notes = self.distribution.record | (hypotheses.record if hypotheses else {})
        return {"scenario": self.name, **values, "trials": trials, **notes}

    def offering(self, kind: str) -> tuple[tuple[Family, ...], int]:
        """The classes, and the place of the first of a kind, or of a position from 1. A kind that it lacks is added."""
        kind, kinds = our_spelling(kind), [family.kind for family in self.families]
        if kind in map(str, range(1, len(kinds) + 1)):
            return self.families, int(kind) - 1
        if kind in kinds:
            return self.families, kinds.index(kind)
        if kind not in FAMILIES:
            choices = dict.fromkeys([*kinds, *(each for each in FAMILIES if FAMILIES[each]().suits(self.distribution))])
            raise InputError(f"There is no class {quoted(kind)}. Choose from: {', '.join(choices)}.")
        return (*self.families, FAMILIES[kind]()), len(kinds)


def _changed(distribution: Distribution, name: str, value: Any) -> Distribution:
    if name == "population" and isinstance(distribution, Table):
        return with_population(distribution, value)
    return distribution.having(name, value)


def _later(shifted: Distribution | None, first: Distribution) -> Distribution | None:
    """A shifted table's rows are the first table's later rows."""
    if not (isinstance(shifted, Table) and isinstance(first, Table)):
        return shifted
    return replace(shifted, distinct=first.distinct, data=first.data.later)


def _is_parameter(name: str) -> bool:
    """Any name but those of the settings that all classes share, since a user's estimator brings names with it."""
    return name in PARAMETERS or name not in SETTINGS


def _refusal(name: str, family: Family) -> InputError:
    if name not in PARAMETERS:
        also = f"Your {family.kind} has no such parameter either. " * family.from_python
        return InputError(f"There is no setting {quoted(name)}. {also}The settings are {', '.join(ALL_SETTINGS)}.")
    keys = ", ".join(f"`{each}`" for each in sorted(family.parameters, key=lambda each: each != family.control))
    has = f"takes {keys}, not `{name}`" if keys else f"has no `{name}`"
    return SettingError(f"The class '{family.kind}' {has}, which is for {listing(kinds_taking(name))}.")
