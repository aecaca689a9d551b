"""With the class in focus: one true-risk line for each class, and which of them wins where."""

import math
from collections.abc import Iterator

from msgspec.structs import replace

from tui_erm.core.contenders import class_name
from tui_erm.core.live.race import FEWEST, Lead, Race, race_reach
from tui_erm.notation import compact, shortened
from tui_erm.ui import phrases
from tui_erm.ui.charts.axes import Axis, LogAxis, percent_axis, round_above
from tui_erm.ui.charts.canvas import Canvas
from tui_erm.ui.charts.chart import Chart, Layer, Polyline
from tui_erm.ui.charts.inks import RIVALS, Ink
from tui_erm.ui.charts.panel import panel
from tui_erm.ui.charts.text import inked, unbroken
from tui_erm.ui.phrases import PENDING
from tui_erm.ui.state.controls import CLASS_COLUMNS
from tui_erm.ui.state.scene import Scene
from tui_erm.ui.views.axes import present_n
from tui_erm.ui.views.words import amount, fitting

TITLE = "Which class wins?"


def is_on(scene: Scene) -> bool:
    """A lesson's step must ask for it, since its words may be about the usual lines."""
    usually = scene.focus == "class" and not scene.state.step
    return len(scene.scenario.families) > 1 and scene.state.truth and scene.shows("classes", usually, in_detail=False)


def _name(scene: Scene, place: int) -> str:
    return shortened(class_name(scene.scenario, place), CLASS_COLUMNS + 3)


def _ink(scene: Scene, place: int) -> Ink:
    return Ink.TRUE if place == scene.scenario.chosen else RIVALS[place % len(RIVALS)]


def _named(scene: Scene, place: int) -> str:
    return inked(_ink(scene, place), unbroken(_name(scene, place)))


def risk_name(scene: Scene) -> str:
    race = scene.results.race
    return "median true risk" if race and race.average == "median" else "true risk"


# The chart


def heading(canvas: Canvas, scene: Scene) -> Canvas:
    return panel(canvas, TITLE, f"the {risk_name(scene)} of each, by N", risk_name(scene))


def chart(scene: Scene) -> Chart:
    x = LogAxis(min(FEWEST, scene.settings.n), race_reach(scene.experiment), "N")
    layers: list[Layer] = [*_lines(scene), present_n(scene)]
    return Chart(TITLE, x, _risk_axis(scene), layers, "sample size N", risk_name(scene), columns=["n"])


def _lines(scene: Scene) -> Iterator[Polyline]:
    if not (race := scene.results.race):
        return
    for place, risks in enumerate(race.risks):
        heights, at = [risk.value for risk in risks.values()], (place + 1) / (len(race.risks) + 0.5)
        if heights:
            yield Polyline(list(risks), heights, _ink(scene, place), _name(scene, place), at)


def _risk_axis(scene: Scene) -> Axis:
    """The lines lie close together, so it spans only them, in steps of 5%."""
    race = scene.results.race
    heights = [risk.value for risks in race.risks for risk in risks.values()] if race else []
    if not scene.bounded:
        firsts = [next(iter(risks.values())).value for risks in race.risks if risks] if race else []
        return Axis(0, round_above(max(firsts, default=0) or 1, (1, 2, 5)), margin=4)
    low, high = math.floor(20 * min(heights, default=0)), math.ceil(20 * max(heights, default=0.5) + 0.1)
    return replace(percent_axis(low / 20, min(max(high, low + 2) / 20, 1)), landmark=None)


# The words


def sentences(scene: Scene) -> list[str]:
    """Who wins at this N, and where the lead changes."""
    if not (race := scene.results.race):
        return ["Each line is the true risk of one class."]
    if len(race.order(scene.settings.n)) < 2:
        return [f"No two classes have been measured at this N{'' if scene.results.settled else ' yet'}."]
    return [_at_this_n(scene, race), _changes(scene, race.leads)]


def _at(n: int) -> str:
    return unbroken(f"N = {phrases.setting(n)}")


def _at_this_n(scene: Scene, race: Race) -> str:
    n = scene.settings.n
    order, front = race.order(n), race.front(n)
    risks = {place: amount(scene, race.risks[place][n].value, _ink(scene, place), decimals=1) for place in order}
    best = _named(scene, order[0])
    start = f"At {_at(n)}" if len(order) == len(race.risks) else f"Of those measured at {_at(n)}"
    if len(front) == 1:
        wins, next_best = f"{start}, {best} wins", f"against {risks[order[1]]} for {_named(scene, order[1])}"
        return fitting(
            f"{wins}: {risk_name(scene)} {risks[order[0]]}, {next_best}.",
            f"{wins}: {risks[order[0]]}, {next_best}.",
            f"{wins}.",
        )
    others = _named(scene, front[1]) if len(front) == 2 else f"{len(front) - 1} others"
    close = f"{start}, {best} and {others} are too close to call"
    return fitting(f"{close}: {risks[front[0]]} to {risks[front[-1]]}.", f"{close}.", f"{start}, none clearly wins.")


def _changes(scene: Scene, leads: list[Lead]) -> str:
    if not leads:
        return "No class has a clear lead over the others."
    longest = max(leads, key=lambda lead: len(lead.ns))
    if len({lead.place for lead in leads}) == 1:
        return fitting(f"The lowest line is {_stretches(scene, [longest])}.", _stretches(scene, [longest]) + ".")
    ends = [next(lead for lead in leads if lead.place != leads[-1].place), leads[-1]]
    return fitting(
        f"The lead changes: {_stretches(scene, leads)}.",
        f"The lead changes: {_stretches(scene, ends)}.",
        f"Leads: {_stretches(scene, ends)}.",
    )


def _stretches(scene: Scene, leads: list[Lead]) -> str:
    spans = [" to ".join(map(compact, dict.fromkeys([lead.ns[0], lead.ns[-1]]))) for lead in leads]
    spans[0] = f"N = {spans[0]}"
    return ", ".join(
        f"{_named(scene, lead.place)} at {unbroken(span)}" for lead, span in zip(leads, spans, strict=True)
    )


def details(scene: Scene) -> list[str]:
    race, n = scene.results.race, scene.settings.n
    if not race:
        return []
    risks = [f"{_named(scene, place)} {phrases.mean(race.risks[place][n])}" for place in race.order(n)]
    leads = [f"The lowest line is {_stretches(scene, race.leads)}."] if race.leads else []
    return [
        f"The {risk_name(scene)} of each at {_at(n)}: {', '.join(risks) or PENDING}.",
        *leads,
        "Each class has samples of its own. The command tui-erm compare gives them all the same ones.",
    ]
