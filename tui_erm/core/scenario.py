"""A scenario: a distribution, the classes on offer, the settings, and what is on screen."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Annotated, Any

import msgspec
from msgspec import Struct, field
from msgspec.structs import replace

from tui_erm.core.absent import why_idle, why_meaningless, why_refused, why_too_easy
from tui_erm.core.checks import check
from tui_erm.core.distributions.base import Distribution, Noise
from tui_erm.core.distributions.table import Table
from tui_erm.core.experiment import Experiment
from tui_erm.core.learners.base import Family
from tui_erm.core.learners.registry import ALL_SETTINGS, FAMILIES, PARAMETERS, kinds_taking
from tui_erm.core.numerics.lazy import cached_property
from tui_erm.core.placed.rule import Placed
from tui_erm.core.settings import DEFAULTS, LAST_SAMPLE, SAMPLE_SETTINGS, SETTINGS, Setting, Settings, ViewName
from tui_erm.core.theory.board import Board
from tui_erm.core.theory.risk_bounds import RISK_BOUNDS
from tui_erm.core.theory.size import Size
from tui_erm.errors import InputError, SettingError
from tui_erm.notation import listing, our_spelling, quoted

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


class Unasked(Struct, frozen=True):
    """A setting that is on though nobody asked for it, if there is one."""

    name: str = ""
    why: str = ""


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
    unasked: Unasked = field(default_factory=Unasked)
    n_is_set: bool = False  # if not, N follows a table's rows

    def __post_init__(self) -> None:
        check(self.experiment, from_file=self.path is not None)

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
        remarks = [*notes[:1], self.unasked.why, *notes[1:], *learner.notes, idle, too_easy]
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
        family = families[chosen]
        for name in filter(_is_parameter, changes):
            if not family.takes(name):
                raise _refusal(name, family)
            family = family.having(name, changes[name])
        settings = {name: values.pop(name) for name in list(values) if hasattr(self.settings, name)}
        for name, value in values.items():
            if value and (why := why_meaningless(name, self.experiment)):
                raise InputError(why)
        distribution = self.distribution_after(values)
        changed = replace(
            self,
            distribution=distribution,
            shifted=self.shifted and self.shifted.following(distribution),
            n_is_set=self.n_is_set or ("n" in settings and isinstance(distribution, Table)),
            unasked=Unasked() if self.unasked.name in changes else self.unasked,
            families=(*families[:chosen], family, *families[chosen + 1 :]),
            settings=replace(self.settings, **{"n": self.n_after(values), **settings}),
            chosen=chosen,
        )
        if "bound" in settings and (why := why_refused(changed.experiment)):
            others = ", ".join(changed.experiment.with_each_bound)
            raise InputError(f"{why} Choose from: {others}." if others else why)
        return changed

    def distribution_after(self, changes: Mapping[str, object]) -> Distribution:
        distribution = self.distribution
        for name, value in changes.items():
            if name in distribution.settings and value is not None:
                distribution = distribution.having(name, SETTINGS[name].parse(value))
        return distribution

    def n_after(self, changes: Mapping[str, object]) -> int:
        """N, if these changes do not name it. Until it is set, it is the distribution's usual one."""
        follows = not self.n_is_set and self.settings.n == self.distribution.usual_n
        return self.distribution_after(changes).usual_n if follows else self.settings.n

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
