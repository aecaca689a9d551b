"""A scenario: a distribution, the classes on offer, the settings, and what is on screen."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields, replace
from typing import TYPE_CHECKING, Annotated, Any

import msgspec

from tui_erm.core.distributions.base import Distribution, Noise
from tui_erm.core.distributions.table import Table
from tui_erm.core.learners.exact.base import Family, HypothesisClass
from tui_erm.core.numerics.lazy import cached_property
from tui_erm.core.settings import LAST_SAMPLE, SAMPLE_SETTINGS, SETTINGS, Settings, ViewName
from tui_erm.core.theory.board import Board
from tui_erm.errors import InputError
from tui_erm.notation import quoted, whole

if TYPE_CHECKING:
    from pathlib import Path


class Display(msgspec.Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """The [screen] table: what is looked at, which changes no number."""

    view: ViewName = "risk"
    truth: bool = True
    step: Annotated[int, msgspec.Meta(ge=0, le=20)] = 0  # of the Proof view, counted through both ladders
    board: Board = Board()
    intro: bool = True  # whether to open slowly, sample by sample

    @property
    def shows_sample(self) -> bool:
        return self.view in ("risk", "gap")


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

    def __post_init__(self) -> None:
        hypotheses, kind, settings = self.hypotheses, self.family.kind, self.settings
        if settings.n > hypotheses.largest_n:
            raise InputError(
                f"N = {whole(settings.n)} is past the limit for this class, where a trial's cost grows with N: "
                f"use at most {whole(hypotheses.largest_n)}."
            )
        if settings.ties not in hypotheses.tie_rules:
            rules = " or ".join(hypotheses.tie_rules)
            raise InputError(f"The class '{kind}' cannot break ties by '{settings.ties}': use {rules}.")

    @property
    def family(self) -> Family:
        return self.families[self.chosen]

    @cached_property
    def hypotheses(self) -> HypothesisClass:
        return self.family.on(self.distribution)

    @property
    def left_out(self) -> dict[str, str]:
        """The columns of a table that no class can use, each with the reason."""
        return self.distribution.data.left_out if isinstance(self.distribution, Table) else {}

    @property
    def notes(self) -> list[str]:
        """What a user should know before reading any result."""
        return [*self.distribution.notes, *self.hypotheses.notes]

    def value(self, name: str) -> Any:
        """The present value of any setting."""
        if name == "class":
            return self.family.kind
        if name == "hypotheses":
            return self.hypotheses.size
        if name == "k":
            return getattr(self.family, "k", None)
        return self.distribution.noise if name == "noise" else getattr(self.settings, name)

    def changed(self, changes: Mapping[str, object]) -> "Scenario":
        """Apply settings by name, as flags do. None leaves a setting as it is."""
        if unknown := changes.keys() - SETTINGS.keys():
            raise InputError(f"There is no setting {quoted(min(unknown))}. The settings are {', '.join(SETTINGS)}.")
        values = {name: SETTINGS[name].parse(value) for name, value in changes.items() if value is not None}
        chosen = self.find_class(values["class"]) if "class" in values else self.chosen
        family = self.families[chosen]
        for name in values.keys() & {"hypotheses", "k"}:
            if name != family.control:
                flags = SETTINGS[family.control].flag, SETTINGS[name].flag
                raise InputError(f"The class '{family.kind}' takes {flags[0]}, not {flags[1]}.")
            family = family.resized(values[name])
        noisy = "noise" in values
        return replace(
            self,
            distribution=msgspec.structs.replace(self.distribution, noise=values["noise"])
            if noisy
            else self.distribution,
            families=(*self.families[:chosen], family, *self.families[chosen + 1 :]),
            settings=replace(self.settings, **{f.name: values[f.name] for f in fields(Settings) if f.name in values}),
            chosen=chosen,
        )

    def resampled(self, ahead: int = 1, failing: bool = False) -> "Scenario":
        return self.changed({"sample": (self.settings.sample + ahead) % (LAST_SAMPLE + 1), "failing": failing})

    def showing(self, **display: Any) -> "Scenario":
        return replace(self, display=msgspec.structs.replace(self.display, **display))

    def used(self, trials: int) -> dict[str, object]:
        """The settings, as results report them."""
        names = [name for name in SETTINGS if name not in SAMPLE_SETTINGS]
        used = {"scenario": self.name} | {name: self.value(name) for name in names} | {"trials": trials}
        noise = self.distribution.noise
        used |= self.distribution.record | self.hypotheses.record
        return used | {
            "hypotheses": self.hypotheses.size.as_json(),
            "noise": msgspec.structs.asdict(noise) if isinstance(noise, Noise) else noise,
        }

    def find_class(self, kind: str) -> int:
        """The first class of a kind, or the class at a position from 1."""
        kinds = [family.kind for family in self.families]
        if kind in map(str, range(1, len(kinds) + 1)):
            return int(kind) - 1
        if kind not in kinds:
            choices = ", ".join(dict.fromkeys(kinds))
            raise InputError(f"The scenario {quoted(self.name)} has no class {quoted(kind)}. Choose from: {choices}.")
        return kinds.index(kind)
