"""Sums over the members of a class, and Karp and Luby's way to sample a union of rare events."""

from collections.abc import Generator
from dataclasses import dataclass
from typing import TypeVar

import numpy as np

from tui_erm.core.experiment import Experiment
from tui_erm.core.experiments.events import Event, happened
from tui_erm.core.learners.exact.listed import Listed
from tui_erm.core.numerics import binomial
from tui_erm.core.numerics.arrays import Floats, Ints
from tui_erm.core.numerics.lazy import cached_property
from tui_erm.core.numerics.strict import counts_outside, exceeds
from tui_erm.core.settings import Settings

T = TypeVar("T")
Steps = Generator[None, None, T]  # long work that pauses often, so that it can be shared out or dropped
CHUNK = 20_000
MANY_MEMBERS = 128


@dataclass(frozen=True)
class Tails:
    """For each risk, the event that a member errs at most `below` or at least `above` times."""

    below: Floats
    above: Floats
    logs: Floats  # [side, member]


def tails(event: Event, risks: Floats, n: int, epsilon: float, log_counts: Floats | float = 0) -> Steps[Tails]:
    """Each member's own event: a large gap, or, for failure in a realisable class, being bad yet looking perfect."""
    if event == "failure":
        bad = exceeds(risks, epsilon)
        with np.errstate(divide="ignore"):
            perfect = np.where(bad, n * np.log1p(-risks), -np.inf)
        never = np.full(len(risks), -np.inf)
        return Tails(np.where(bad, 0.0, -1.0), np.full(len(risks), n + 1.0), np.stack([perfect, never]))
    below, above = counts_outside(risks, n, epsilon)
    logs, members = np.full((2, len(risks)), -np.inf), np.arange(len(risks))
    if len(risks) > CHUNK:
        # Chernoff's bound is within √(8N) of the tail, so those far below the largest add nothing that a float holds.
        ceilings = (
            np.maximum(binomial.log_chernoff(below, n, risks), binomial.log_chernoff(above, n, risks)) + log_counts
        )
        members = members[ceilings > ceilings.max() - 70]
    for start in range(0, len(members), CHUNK):
        if start:
            yield
        part = members[start : start + CHUNK]
        logs[:, part] = binomial.log_outside(below[part], above[part], n, risks[part])
    return Tails(below, above, logs)


@dataclass(frozen=True)
class Union:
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
    found = yield from tails(event, risks, settings.n, settings.epsilon, log_counts)
    each = np.logaddexp(*found.logs)
    return Union(total=binomial.log_sum(each + log_counts), largest=min(0.0, float(each.max())))


@dataclass(frozen=True)
class UnionSampler:
    """Pick a member by its chance, and draw a sample given its event. If C events hold there, P = U · E[1/C]."""

    event: Event
    listed: Listed
    settings: Settings
    tails: Tails

    @classmethod
    def prepare(cls, event: Event, listed: Listed, settings: Settings) -> Steps["UnionSampler"]:
        n, epsilon = settings.n, settings.epsilon
        if event == "gap" and listed.members > MANY_MEMBERS:
            # Among many near-twins 1/C has a heavy tail, and the estimate would run silently low. With slightly
            # wider events, every sample that counts has a large C.
            epsilon -= min(0.25 / (n * epsilon), epsilon / 4)
        return cls(event, listed, settings, (yield from tails(event, listed.risks, n, epsilon)))

    @cached_property
    def log_total(self) -> float:
        return binomial.log_sum(self.tails.logs)

    @cached_property
    def _reach(self) -> Floats:
        return np.cumsum(np.exp(self.tails.logs - self.log_total))

    @property
    def cost(self) -> float:
        """Rough nanoseconds a sample."""
        return 2000 + self.listed.given_cost(self.settings.n)

    @property
    def batch_size(self) -> int:
        return int(np.clip(5e6 / self.cost, 1, 500))

    def draw(self, rng: np.random.Generator, trials: int) -> tuple[Ints, Floats]:
        """Tables, and their weights: 1/C where the event itself happened, and otherwise 0."""
        n, below, above = self.settings.n, self.tails.below, self.tails.above
        picked = np.searchsorted(self._reach, rng.random(trials) * self._reach[-1], side="right")
        upper, members = np.divmod(picked, self.listed.members)
        risks = self.listed.risks[members]
        # A lower tail of the errors is an upper tail of the right answers.
        start, chance = np.where(upper, above[members], n - below[members]), np.where(upper, risks, 1 - risks)
        drawn = binomial.draw_tail(rng, start, n, chance)
        tables = self.listed.draw_given(rng, n, members, np.where(upper, drawn, n - drawn).astype(np.int64))
        errors = self.listed.errors(tables)
        holding = ((errors <= below[:, None]) | (errors >= above[:, None])).sum(axis=0)
        _, judged = self.listed.judge(errors, n, self.settings.ties, rng)
        return tables, happened(self.event, judged, self.listed.best_risk, self.settings.epsilon) / np.maximum(
            holding, 1
        )
