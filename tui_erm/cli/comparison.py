"""What `compare` found, as a table for people."""

from tui_erm.cli.output import figure, table
from tui_erm.cli.reports import interval, with_flags
from tui_erm.core.ranking import Entrant, Ranking
from tui_erm.core.scenario import Scenario
from tui_erm.core.settings import SETTINGS
from tui_erm.notation import percent, plain
from tui_erm.ui import phrases


def described(found: Ranking, scenario: Scenario) -> str:
    names = [name for name in SETTINGS if found.settings.get(name) and name not in ("seed", "repeats")]
    names += ["repeats"] * (found.settings["repeats"] != 1)
    said = [f"{SETTINGS[name].symbol} = {phrases.setting(found.settings[name])}" for name in names]
    heading = [f"{scenario.title}: {', '.join(said)}, seed {found.settings['seed']}", *scenario.distribution.notes]
    heading += [f"  {each.name}: {keys}" for each in found.classes if (keys := _parameters(each))]
    header = ("class", f"{found.average} true risk", "less the best's (95%)", "beats it")
    rows = [_row(each, is_best=not place) for place, each in enumerate(found.ranked)]
    return "\n".join([*map(plain, heading), "", table(header, rows), verdict(found)])


def _parameters(standing: Entrant) -> str:
    parameters = {**standing.parameters, "select": standing.select, "tune": standing.tune}
    said = [f"{name} = {phrases.setting(value)}" for name, value in parameters.items() if value is not None]
    if standing.tune and parameters.get(standing.tune) is None:
        said.append(phrases.chosen_by(standing.tune, standing.select))
    return ", ".join(said)


def _row(standing: Entrant, is_best: bool) -> tuple[str, ...]:
    difference = f"{figure(standing.difference.value)} ({interval(standing.difference)})"
    against_best = ("", "") if is_best else (difference, percent(standing.wins))
    return standing.name, figure(standing.true_risk.value), *against_best


def verdict(found: Ranking) -> str:
    return "".join(f"{plain(with_flags(line))}\n" for line in found.verdict)
