"""The true risk of each of a scenario's classes against N, and which of them leads where."""

import math
from collections.abc import Callable
from itertools import groupby

from msgspec import Struct

from tui_erm.core.batch import Batch
from tui_erm.core.experiment import Experiment
from tui_erm.core.live.lab import BACKGROUND_BUDGET, Lab
from tui_erm.core.live.shown import trials_at_n
from tui_erm.core.numerics.estimate import Estimate
from tui_erm.core.ranking import Average, average_risk
from tui_erm.core.studies.summary import mean_is_steady
from tui_erm.core.switching import with_family

FEWEST, FURTHEST = 4, 10**4  # on fewer points, a class wins by how it guesses and not by what it learns
LATTICE = (FEWEST, 7, 10, 20, 40, 100, 200, 400, 1000, 3000, *(10**power for power in range(4, 10)))
CLEAR = 1.5  # 95% margins, since a lead is judged at many N


class Lead(Struct, frozen=True):
    place: int  # of a class
    ns: tuple[int, ...]


class Race(Struct, frozen=True):
    """Each class has samples of its own, so that it keeps its shortcuts. It all needs the truth."""

    risks: tuple[dict[int, Estimate], ...]  # for each class, by N
    average: Average

    def order(self, n: int) -> list[int]:
        """The classes that have a risk at this N, from the best down."""
        places = [place for place, risks in enumerate(self.risks) if n in risks]
        return sorted(places, key=lambda place: self.risks[place][n].value)

    def front(self, n: int) -> list[int]:
        """The best, and those that cannot be told from it."""
        order = self.order(n)
        return [place for place in order if not _is_ahead(self.risks[order[0]][n], self.risks[place][n])]

    @property
    def leads(self) -> list[Lead]:
        """The stretches of N on which one class has the least risk, less any that may be there by luck alone."""
        ns = sorted(n for n in self.risks[0] if all(n in risks for risks in self.risks))
        stretches = [Lead(place, tuple(run)) for place, run in groupby(ns, lambda n: self.order(n)[0])]
        if not stretches:
            return []
        *earlier, last = stretches
        leads = [lead for lead in earlier if self._beats(lead, last.place)]
        others = {lead.place for lead in leads} or set(range(len(self.risks))) - {last.place}
        return [*leads, last] if any(self._beats(last, other) for other in others) else leads

    def _beats(self, lead: Lead, other: int) -> bool:
        return any(_is_ahead(self.risks[lead.place][n], self.risks[other][n]) for n in lead.ns)


def _is_ahead(one: Estimate, other: Estimate) -> bool:
    return other.value - one.value > CLEAR * math.hypot(one.high - one.value, other.value - other.low)


def race_reach(experiment: Experiment) -> int:
    """Where the N axis ends. It is the same whichever class is in use."""
    if not experiment.distribution.known:
        return max(10, experiment.distribution.largest_n)
    return max(FURTHEST, 10 ** math.ceil(math.log10(experiment.settings.n)))


def race(lab: Lab) -> Callable[[], Race]:
    experiment, end = lab.question.experiment, race_reach(lab.question.experiment)
    ns = {*(n for n in LATTICE if n < end), end, experiment.settings.n}
    rivals = [with_family(experiment, family)[0] for family in lab.question.families]
    points = [{n: rival.having(n=n) for n in sorted(ns) if _can_run(rival, n)} for rival in rivals]
    readers = [{n: _trials(lab, point) for n, point in each.items()} for each in points]
    average: Average = "mean" if all(mean_is_steady(point) for each in points for point in each.values()) else "median"

    def risks(place: int) -> dict[int, Estimate]:
        found = {n: trials for n, read in readers[place].items() if (trials := read())}
        return {n: average_risk(points[place][n], trials.true, average) for n, trials in found.items()}

    return lambda: Race(tuple(map(risks, range(len(rivals)))), average)


def _can_run(rival: Experiment, n: int) -> bool:
    return rival.smallest_n <= n <= rival.largest_n and rival.cost(n) <= BACKGROUND_BUDGET


def _trials(lab: Lab, point: Experiment) -> Callable[[], Batch | None]:
    """The class in use keeps its run at this N, so that the screen never gives two figures for it."""
    if point == lab.question.experiment:
        return trials_at_n(lab)
    at_cursor = point.settings.n == lab.question.experiment.settings.n
    run = lab.grow(point, weight=10 if at_cursor else 1, gaps=False)
    return lambda: run.value
