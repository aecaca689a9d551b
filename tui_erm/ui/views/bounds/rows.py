"""The view's rows: one for each bound, of which one is selected."""

from msgspec import Struct

from tui_erm.core.live.bounds import BoundRecord
from tui_erm.core.theory.risk_bounds import ONLY_WITH, RISK_BOUNDS, RiskBound
from tui_erm.ui.promise import Promise
from tui_erm.ui.state.scene import Scene

QUESTION = "Which bound says the most?"


class BoundRow(Struct, frozen=True):
    bound: RiskBound
    title: str
    lacks: str | None  # what it needs, where it does not apply
    promise: Promise
    standing: BoundRecord | None

    @property
    def called(self) -> str:
        return self.promise.named(f"{self.bound.called} bound")


def rows(scene: Scene) -> list[BoundRow]:
    """The bounds that belong to a way of picking a size are listed only with it."""
    experiment, case, standings = scene.experiment, scene.experiment.case, scene.results.bounds
    found = []
    for name, bound in RISK_BOUNDS.items():
        rival = experiment.with_each_bound.get(name)
        if rival or name not in ONLY_WITH:
            promise = Promise.of(rival) if rival else Promise.of(experiment, ())
            standing = standings.each.get(name) if standings else None
            found.append(BoundRow(bound, case.fill(bound.title), bound.unmet(case), promise, standing))
    return found


def selected(scene: Scene) -> BoundRow:
    """Until another is picked, the one that Risk draws."""
    by_name, quoted = {row.bound.name: row for row in rows(scene)}, scene.experiment.bound
    return by_name.get(scene.scenario.display.selected) or by_name[quoted.name if quoted else "test"]


def shows_coins(scene: Scene) -> bool:
    return scene.shows("coins", usually=selected(scene).bound.extra == "coins", in_detail=False)


def shows_curves(scene: Scene) -> bool:
    """Where there is room."""
    return scene.shows("curves", usually=scene.focus == "n" and not shows_coins(scene), in_detail=False)
