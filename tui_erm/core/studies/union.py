"""Sums over the members of a class, and Karp and Luby's way to sample a union of rare events."""

from collections.abc import Generator
from typing import TypeVar

import numpy as np
from msgspec import Struct

from tui_erm.core.experiment import Experiment
from tui_erm.core.learners.exact.listed import Listed
from tui_erm.core.numerics import binomial
from tui_erm.core.numerics.arrays import PIECE, Floats, Ints, Numbers
from tui_erm.core.settings import Settings
from tui_erm.core.studies.events import Event, happened
from tui_erm.core.studies.tails import have_event, limits, tails_by_chunk

T = TypeVar("T")
Steps = Generator[None, None, T]  # long work that pauses often, so that it can be shared out or dropped
MANY_MEMBERS = 128


class Union(Struct, frozen=True):
    """The logarithms of the sum of the members' chances, and of the largest one."""

    total: float
    largest: float


def union(event: Event, experiment: Experiment) -> Steps[Union | None]:
    """Each member's chance is binomial, which takes the assumptions. For failure, the class must be realisable."""
    hypotheses, settings = experiment.hypotheses, experiment.settings
    applies = experiment.world.as_assumed and (event == "gap" or experiment.realisable)
    if not (hypotheses and applies) or (groups := hypotheses.risk_groups) is None:
        return None
    risks, log_counts = groups
    sums: list[float] = []
    largest = -np.inf
    for chunk, logs in tails_by_chunk(event, risks, log_counts, settings.n, settings.epsilon):
        if sums:
            yield
        sums.append(binomial.log_sum(logs + log_counts[chunk]))
        likeliest = logs.max(axis=0) > max(largest - 1, logs.max() - 1)  # only these can hold the largest sum of two
        largest = np.logaddexp(*logs[:, likeliest]).max(initial=largest)
    return Union(total=binomial.log_sum(np.array(sums)), largest=min(0.0, float(largest)))


def sampling_cost(listed: Listed, n: int) -> float:
    """Rough nanoseconds for one sample of a `UnionSampler`."""
    return 2000 + listed.given_cost(n)


class UnionSampler(Struct, frozen=True):
    """Pick a member by its chance, and draw a sample given its event. If C events hold there, P = U · E[1/C]."""

    event: Event
    listed: Listed
    settings: Settings
    epsilon: float  # of the members' own events
    log_total: float
    reach: Floats  # the running sum of their chances: first all the lower tails, then all the upper ones

    @classmethod
    def prepare(cls, event: Event, listed: Listed, settings: Settings) -> Steps["UnionSampler"]:
        n, epsilon = settings.n, settings.epsilon
        if event == "gap" and listed.members > MANY_MEMBERS:
            # Among many near-twins 1/C has a heavy tail, and the estimate would run silently low. With slightly
            # wider events, every sample that counts has a large C.
            epsilon -= min(0.25 / (n * epsilon), epsilon / 4)
        chances, one_each = np.empty((2, listed.members)), np.broadcast_to(0.0, listed.members)
        for chunk, logs in tails_by_chunk(event, listed.risks, one_each, n, epsilon):
            chances[:, chunk] = logs
            yield
        likeliest = float(chances.max())
        if likeliest == -np.inf:
            return cls(event, listed, settings, epsilon, likeliest, np.zeros(1))
        # In place, since there may be twenty million.
        chances -= likeliest
        reach = np.exp(chances, out=chances).ravel()
        np.cumsum(reach, out=reach)
        return cls(event, listed, settings, epsilon, likeliest + float(np.log(reach[-1])), reach)

    @property
    def cost(self) -> float:
        return sampling_cost(self.listed, self.settings.n)

    @property
    def batch_size(self) -> int:
        return int(np.clip(5e6 / self.cost, 1, 500))

    def draw(self, rng: np.random.Generator, trials: int) -> tuple[Ints, Floats]:
        """Tables, and their weights: 1/C where the event itself happened, and otherwise 0."""
        n, listed = self.settings.n, self.listed
        picked = np.searchsorted(self.reach, rng.random(trials) * self.reach[-1], side="right")
        upper, members = np.divmod(picked, listed.members)
        tables = listed.draw_given(rng, n, members, self._draw_errors(rng, members, upper))
        errors = listed.errors(tables)
        _, judged = listed.judge(errors, n, self.settings.ties, rng)
        counted = happened(self.event, judged, listed.best_risk, self.settings.epsilon)
        return tables, counted / np.maximum(self._events_that_hold(errors), 1)

    def _draw_errors(self, rng: np.random.Generator, members: Ints, upper: Ints) -> Ints:
        """Each member's errors, given its tail. A lower tail of the errors is an upper tail of the right answers."""
        n, risks = self.settings.n, self.listed.risks[members]
        below, above = limits(self.event, risks, n, self.epsilon)
        start = np.where(upper, above, n - below)
        drawn = binomial.draw_tail(rng, start, n, np.where(upper, risks, 1 - risks))
        return np.where(upper, drawn, n - drawn).astype(np.int64)

    def _events_that_hold(self, errors: Numbers) -> Ints:
        count = np.zeros(errors.shape[1], np.int64)
        for start in range(0, len(errors), PIECE):
            piece = slice(start, start + PIECE)
            holds = have_event(self.event, errors[piece], self.listed.risks[piece], self.settings.n, self.epsilon)
            count += holds.sum(axis=0)
        return count
