"""The command that fits several classes on the same samples."""

import sys
from typing import TYPE_CHECKING, Any

import click

from tui_erm.cli import options
from tui_erm.cli.output import for_people, progress_bar, report
from tui_erm.core.settings import SETTINGS
from tui_erm.notation import percent, plain

if TYPE_CHECKING:
    from tui_erm.core.ranking import Entrant, Ranking
    from tui_erm.core.scenario import Scenario


@click.command(cls=options.TakesParameters)
@options.experiment
@click.option("--classes", metavar="A,B", help="Only these, each with any settings of its own: polynomial:degree=4.")
def compare(scenario: str, classes: str | None, style: str, trials: Any, workers: Any, **settings: Any) -> None:
    """Fit every class on the same samples, and rank them.

    A setting such as --degree or --select goes to each class that can take it.
    """
    from tui_erm import api

    opening = {name: settings.pop(name) for name in api.OPENING if name in settings}
    with progress_bar("Comparing") as progress:
        opened = api.load(scenario, progress=progress, **opening)
        found = api.compare(opened, classes=classes, trials=trials, workers=workers, progress=progress, **settings)
    if style == "csv":  # stdout stays one table
        print(for_people(_verdict(found)), end="", file=sys.stderr)
    report(style, found.classes if style == "csv" else found, lambda: _described(found, opened))


def _described(found: "Ranking", scenario: "Scenario") -> str:
    from tui_erm.cli.reports import table
    from tui_erm.ui import phrases

    names = [name for name in SETTINGS if found.settings.get(name) and name not in ("seed", "repeats")]
    names += ["repeats"] * (found.settings["repeats"] != 1)
    said = [f"{SETTINGS[name].symbol} = {phrases.setting(found.settings[name])}" for name in names]
    heading = [f"{scenario.title}: {', '.join(said)}, seed {found.settings['seed']}", *scenario.distribution.notes]
    heading += [f"  {each.name}: {keys}" for each in found.classes if (keys := _parameters(each))]
    header = ("class", f"{found.average} true risk", "less the best's (95%)", "beats it")
    rows = [_row(each, is_best=not place) for place, each in enumerate(found.ranked)]
    return "\n".join([*map(plain, heading), "", table(header, rows), _verdict(found)])


def _parameters(standing: "Entrant") -> str:
    from tui_erm.ui import phrases

    parameters = {**standing.parameters, "select": standing.select, "tune": standing.tune}
    said = [f"{name} = {phrases.setting(value)}" for name, value in parameters.items() if value is not None]
    if standing.tune and parameters.get(standing.tune) is None:
        said.append(phrases.chosen_by(standing.tune, standing.select))
    return ", ".join(said)


def _row(standing: "Entrant", is_best: bool) -> tuple[str, ...]:
    from tui_erm.cli.reports import figure, interval

    difference = f"{figure(standing.difference.value)} ({interval(standing.difference)})"
    against_best = ("", "") if is_best else (difference, percent(standing.wins))
    return standing.name, figure(standing.true_risk.value), *against_best


def _verdict(found: "Ranking") -> str:
    from tui_erm.cli.reports import with_flags

    return "".join(f"{plain(with_flags(line))}\n" for line in found.verdict)
