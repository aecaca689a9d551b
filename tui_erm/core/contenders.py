"""Who takes part in a comparison: some of a scenario's classes, a user's learners, and on a table the baseline."""

from collections.abc import Iterable, Mapping
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from tui_erm.core.absent import why_refused
from tui_erm.core.learners.base import Family
from tui_erm.core.learners.commoner import Commoner
from tui_erm.core.learners.registry import PARAMETERS
from tui_erm.core.scenario import Scenario
from tui_erm.core.settings import DEFAULTS, SETTINGS
from tui_erm.core.switching import with_family
from tui_erm.errors import InputError, SettingError
from tui_erm.notation import quoted, whole

CHOOSING = ("select", "tune", "holdout", "folds")
OF_A_LEARNER = (*PARAMETERS, *CHOOSING, "ties")  # every other setting is shared, or the samples would differ


class Contender(Struct, frozen=True):
    name: str
    scenario: Scenario  # with its class in use

    @property
    def kind(self) -> str:
        family = self.scenario.family
        return self.name if family.from_python else family.kind

    @property
    def parameters(self) -> dict[str, Any]:
        """One that is tuned has no one value."""
        family, experiment = self.scenario.family, self.scenario.experiment
        values = {} if family.from_python else msgspec.structs.asdict(family)
        return {name: None if experiment.overrules(name) else value for name, value in values.items()}


def contenders(
    scenario: Scenario,
    classes: Iterable[str | int] | str | None,
    learners: Mapping[str, Family],
    changes: Mapping[str, object],
) -> list[Contender]:
    """A class is a kind or a position, with any settings for it alone: `polynomial:degree=4`. None is every class."""
    if changes.get("class") is not None:
        raise SettingError("A comparison has no one `class`: list them in `classes`.")
    given = {name: value for name, value in changes.items() if value is not None}
    entries = [_entry(scenario, spelled) for spelled in _listed(scenario, classes)]
    entries += [(name, family, {}) for name, family in learners.items()]
    if not entries:
        raise SettingError("There is nothing to compare: `classes` is empty.")
    for name in given.keys() & set(OF_A_LEARNER):
        if not any(_takes(scenario, family, name, given) for _, family, _ in entries):
            insisted = {each: given[each] for each in given if each == name or {each, name} <= set(CHOOSING)}
            _entered(scenario, entries[0][1], given, insisted)  # which says why not
    if scenario.distribution.domain == "table":
        entries.append((Commoner().kind, Commoner(), {}))
    names = [name for name, _, _ in entries]
    if twins := [name for place, name in enumerate(names) if name in names[:place]]:
        raise InputError(f"Two of the learners are named {quoted(twins[0])}. Rename one, or leave it out.")
    return [Contender(name, _entered(scenario, family, given, alone)) for name, family, alone in entries]


Entry = tuple[str, Family, dict[str, str]]  # a name, a class, and the settings for it alone


def _listed(scenario: Scenario, classes: Iterable[str | int] | str | None) -> list[str]:
    if classes is None:
        return [str(position) for position in range(1, len(scenario.families) + 1)]
    if isinstance(classes, str) or not isinstance(classes, Iterable):
        classes = str(classes).split(",")
    return [spelled for each in classes if (spelled := str(each).strip())]


def class_name(scenario: Scenario, place: int) -> str:
    """Its kind, and its position if another class is of that kind too."""
    kinds = [family.kind for family in scenario.families]
    return kinds[place] if kinds.count(kinds[place]) == 1 else f"{kinds[place]} {place + 1}"


def _entry(scenario: Scenario, spelled: str) -> Entry:
    kind, *assignments = (part.strip() for part in spelled.split(":"))
    alone = {}
    for assignment in assignments:
        name, _, value = (part.strip() for part in assignment.partition("="))
        if name not in OF_A_LEARNER or not value:
            raise InputError(
                f"In {quoted(spelled)}, write settings after the class, as in polynomial:degree=4. "
                f"One class can have its own {', '.join(OF_A_LEARNER)}."
            )
        alone[name] = value
    families, place = scenario.offering(kind)
    return ":".join([class_name(replace(scenario, families=families), place), *assignments]), families[place], alone


def _takes(scenario: Scenario, family: Family, name: str, settings: Mapping[str, object]) -> bool:
    if name == "ties":
        return settings[name] in replace(scenario.experiment, family=family).tie_rules
    if name in CHOOSING:
        return _can_choose(scenario, family, settings)
    return name not in OF_A_LEARNER or family.takes(name)


def _can_choose(scenario: Scenario, family: Family, settings: Mapping[str, object]) -> bool:
    select, tune = (SETTINGS[name].parse(settings.get(name)) for name in ("select", "tune"))
    experiment = replace(scenario.experiment, family=family).having(select=select, tune=tune)
    kept = with_family(experiment, family)[0].settings
    return experiment.has_sizes and (kept.select, kept.tune) == (select, tune)


def _entered(scenario: Scenario, family: Family, given: Mapping[str, object], alone: Mapping[str, object]) -> Scenario:
    """The scenario with this class, and with those of the shared settings that it can take."""
    in_file = {name: getattr(scenario.settings, name) for name in ("ties", "select", "tune")}
    shared = in_file | {"n": scenario.n_after(given)} | dict(given)
    suited = {name: value for name, value in shared.items() if _takes(scenario, family, name, shared)}
    plain = replace(scenario.settings, n=1, ties=DEFAULTS.ties, select=None, tune=None)
    bound = suited.pop("bound", None)
    entered = replace(scenario, families=(family,), chosen=0, settings=plain).changed(suited | dict(alone))
    if bound is not None:
        if why := why_refused(entered.experiment.having(bound=SETTINGS["bound"].parse(bound))):
            raise InputError(f"That bound does not suit the class {quoted(family.kind)}. {why}")
        entered = entered.changed({"bound": bound})
    if entered.settings.n > (most := entered.experiment.learner.most_points):
        raise SettingError(f"A comparison hands every class the points themselves: lower `n` to {whole(most)} or less.")
    return entered
