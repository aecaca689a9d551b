"""A proof's picture: which rules have their event on which of a few real samples.

The event is to look perfect in the realisable proof, and to have a gap over ε in the uniform one.
"""

import math
from collections.abc import Callable, Iterator
from functools import partial

import numpy as np
from msgspec import Struct
from numpy.random import Generator

from tui_erm.core.experiment import Experiment
from tui_erm.core.learners.exact.cut_grid import CutGrid
from tui_erm.core.learners.exact.listed import Listed
from tui_erm.core.numerics.arrays import Bools, Floats, Ints, Numbers
from tui_erm.core.numerics.binomial import log_sum
from tui_erm.core.numerics.sampling import generator
from tui_erm.core.numerics.strict import exceeds
from tui_erm.core.studies.events import Event
from tui_erm.core.studies.ladders import LadderName
from tui_erm.core.studies.stream import Purpose
from tui_erm.core.studies.tails import have_event, tails
from tui_erm.core.studies.union import Steps, UnionSampler, sampling_cost

SAMPLES, MOST_ROWS, MOST_RULES = 32, 48, 2**16
RARE = 0.1  # an event below this chance would mark too few ordinary samples to show anything
PILOT_SAMPLES = 256
BUDGET = 3e9  # rough nanoseconds
BATCH_ERRORS = 10**6  # members × samples that are held at once
BAD_FOR_A_GOOD = 3  # among the rows, where not all fit
EVENTS: dict[LadderName, Event] = {"realisable": "failure", "uniform": "gap"}


class MarkedRule(Struct, frozen=True):
    """One rule, on each of the samples."""

    place: float  # by which rows line up: that of its cut, or else its true risk
    risk: float
    counted: bool  # whether the union is over it: a bad rule, or any rule in the uniform proof
    log_chance: float  # of a mark
    marked: Bools
    picked: Bools  # by ERM


class Marked(Struct, frozen=True):
    """The samples come in order: those on which ERM fails, then the others in the union, then the rest."""

    rows: tuple[MarkedRule, ...]  # those that matter most come first, and a large class has only those
    rules: int
    counted_rules: int
    counts: Ints  # each sample's marks, over every counted rule of the class
    failed: Bools  # in the realisable proof
    rare: bool  # whether the samples were drawn given that they are in the union

    @property
    def in_union(self) -> Bools:
        return self.counts > 0


def why_no_picture(experiment: Experiment) -> str | None:
    """Why no picture could be honest, where that is plain at once."""
    size = experiment.learner.capacity.size
    if experiment.broken or experiment.settings.claimed:
        return "The picture follows the proof, so it needs the proof's assumptions and the true |H|."
    if size is None or not size.finite:
        return "The picture has a row for each rule, and there are infinitely many."
    if size.log > math.log(MOST_RULES) + 1e-9:
        return "The picture checks each rule on each sample, and there are too many rules."
    if not experiment.listing:
        return "The picture needs each rule's true risk, and that is not fixed here."
    return None


def marked(name: LadderName, experiment: Experiment) -> Iterator[Marked | None]:
    """It ends with no picture where the event is too rare to be drawn in time."""
    listed, settings = experiment.listing, experiment.settings
    assert listed is not None
    event, n = EVENTS[name], settings.n
    log_total = log_sum(tails(event, listed.risks, n, settings.epsilon).ravel())
    rare = yield from _is_rare(event, listed, experiment, log_total)
    rng = generator(settings.seed, Purpose.MARKS, settings.sample)
    if not rare:
        yield _marked_from(name, listed.errors(listed.draw(rng, n, SAMPLES)), experiment, rng, rare)
    elif (errors := (yield from _draw_in_union(event, listed, experiment, log_total, rng))) is not None:
        yield _marked_from(name, errors, experiment, rng, rare)


def _batch_size(listed: Listed) -> int:
    return min(PILOT_SAMPLES, BATCH_ERRORS // listed.members)


def _plain_in_union(event: Event, listed: Listed, experiment: Experiment, rng: Generator) -> Numbers:
    """The errors on those of a batch of ordinary samples that are in the union."""
    n, epsilon = experiment.settings.n, experiment.settings.epsilon
    errors = listed.errors(listed.draw(rng, n, _batch_size(listed)))
    return errors[:, have_event(event, errors, listed.risks, n, epsilon).any(axis=0)]


def _is_rare(event: Event, listed: Listed, experiment: Experiment, log_total: float) -> Steps[bool]:
    """Other samples than those shown decide it, so that the picture is not chosen by its own looks."""
    if log_total < math.log(RARE):
        return log_total > -math.inf  # what cannot happen cannot be drawn
    rng, batches = generator(experiment.settings.seed, Purpose.MARKS), PILOT_SAMPLES // _batch_size(listed)
    hits = 0
    for _ in range(batches):
        hits += _plain_in_union(event, listed, experiment, rng).shape[1]
        yield
    return hits < RARE * batches * _batch_size(listed)


def _draw_in_union(
    event: Event, listed: Listed, experiment: Experiment, log_total: float, rng: Generator
) -> Steps[Numbers | None]:
    """By rejection, from ordinary samples or from the union's. Those are kept 1/U times as often, but cost more."""
    n = experiment.settings.n
    plain_cost, union_cost = listed.cost(n) + 10 * listed.members, sampling_cost(listed, n)
    draw: Callable[[], Numbers]
    if math.log(plain_cost) < math.log(union_cost) + log_total:
        draw, cost = partial(_plain_in_union, event, listed, experiment, rng), plain_cost * _batch_size(listed)
    else:
        misleading = experiment.having(ties="worst").settings  # then ERM fails on every misleading sample
        sampler = yield from UnionSampler.prepare(event, listed, misleading)
        draw, cost = partial(_kept_by_weight, sampler, rng), union_cost * sampler.batch_size
    kept = np.empty((listed.members, 0), np.int64)
    for _ in range(int(BUDGET / cost)):
        kept = np.hstack([kept, draw()])
        if kept.shape[1] >= SAMPLES:
            return kept[:, :SAMPLES]
        yield
    return None


def _kept_by_weight(sampler: UnionSampler, rng: Generator) -> Numbers:
    """A sample on which C events hold is drawn C times too often, so it is kept with chance 1/C."""
    tables, weights = sampler.draw(rng, sampler.batch_size)
    return sampler.listed.errors(tables)[:, rng.random(len(weights)) < weights]


def _marked_from(name: LadderName, errors: Numbers, experiment: Experiment, rng: Generator, rare: bool) -> Marked:
    listed, settings = experiment.listing, experiment.settings
    assert listed is not None
    risks, realisable = listed.risks, name == "realisable"
    has_event = have_event(EVENTS[name], errors, risks, settings.n, settings.epsilon)
    counted = exceeds(risks, settings.epsilon) if realisable else np.ones(len(risks), bool)
    is_marked = errors == 0 if realisable else has_event
    picks, _ = listed.judge(errors, settings.n, settings.ties, rng)
    picked = (np.arange(len(risks))[:, None] == picks) & realisable
    failed, counts = counted[picks] & realisable, has_event.sum(axis=0)
    log_chances = _log_chances(name, risks, settings.n, settings.epsilon)
    places = np.arange(len(risks)) if isinstance(listed, CutGrid) else risks

    order = np.lexsort((-counts, has_event.argmax(axis=0), counts == 0, ~failed))
    notice = np.where(counted, is_marked.sum(axis=1), 0) + picked.sum(axis=1)
    rows = tuple(
        MarkedRule(
            float(places[h]), float(risks[h]), bool(counted[h]), log_chances[h], is_marked[h, order], picked[h, order]
        )
        for h in _by_weight(counted, notice, log_chances)[:MOST_ROWS]
    )
    return Marked(rows, len(risks), int(counted.sum()), counts[order], failed[order], rare)


def _log_chances(name: LadderName, risks: Floats, n: int, epsilon: float) -> Floats:
    if name == "uniform":
        return np.asarray(np.logaddexp(*tails("gap", risks, n, epsilon)))
    with np.errstate(divide="ignore"):
        return n * np.log1p(-risks)


def _by_weight(counted: Bools, notice: Ints, log_chances: Floats) -> Ints:
    """The rules with most to show, then the likeliest. Good rules take every few places, since a step adds them."""
    ranked = np.lexsort((-log_chances, -notice))
    is_counted = counted[ranked]
    turns = np.where(is_counted, is_counted.cumsum(), BAD_FOR_A_GOOD * (~is_counted).cumsum())
    return ranked[np.argsort(turns, kind="stable")]
