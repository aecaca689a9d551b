"""How much work a guest may ask for."""

from msgspec import Struct

from tui_erm.core.scenario import Scenario
from tui_erm.core.settings import LARGEST_N
from tui_erm.errors import InputError
from tui_erm.ui.state.controls import stops

MOST_POINTS, MOST_MEMBERS = 10**4, 10**5
MOST_COST = 2e8  # rough nanoseconds a trial


class GuestLimit(Struct, frozen=True):
    """A lecturer's own material may pass the limits, and must stay usable."""

    served: Scenario

    def __call__(self, wanted: Scenario, present: Scenario) -> Scenario:
        """N gives way to any other change, so that the limit stops no ordinary move."""
        n = wanted.settings.n
        fewer = [stop for stop in stops(wanted, "n") if wanted.experiment.smallest_n <= stop < n <= present.settings.n]
        for stop in (n, *reversed(fewer)):
            tried = wanted.changed({"n": stop})
            if not is_too_heavy(tried) or _no_heavier(tried, present) or _no_heavier(tried, self.served):
                return tried
        raise InputError("That is more work than a guest's share of this server. Try a smaller N or class.")


def is_too_heavy(scenario: Scenario) -> bool:
    experiment = scenario.experiment
    cost_grows_with_n = experiment.largest_n < LARGEST_N
    too_many_points = cost_grows_with_n and scenario.settings.n > MOST_POINTS
    return too_many_points or experiment.learner.parts > MOST_MEMBERS or _cost(scenario) > MOST_COST


def _no_heavier(scenario: Scenario, before: Scenario) -> bool:
    no_larger = scenario.experiment.learner.parts <= before.experiment.learner.parts
    return no_larger and scenario.settings.n <= before.settings.n and _cost(scenario) <= _cost(before)


def _cost(scenario: Scenario) -> float:
    return scenario.experiment.cost(scenario.settings.n)
