"""What the learners that train step by step have in common. Their training itself is in `loops`."""

from abc import abstractmethod
from collections.abc import Callable, Iterator
from functools import cache, partial
from typing import ClassVar

import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from tui_erm.core.distributions.base import Distribution
from tui_erm.core.distributions.plane import Plane
from tui_erm.core.distributions.table import Table
from tui_erm.core.learners.base import Family
from tui_erm.core.learners.optional import MOST_POINTS
from tui_erm.core.learners.trained.inputs import Reader, inputs_of
from tui_erm.core.learners.trained.loading import Compiled
from tui_erm.core.learners.trained.run import Rule, Run
from tui_erm.core.numerics.arrays import Bools, Ints, Numbers
from tui_erm.core.numerics.dropping import drop_if_unwanted
from tui_erm.core.numerics.lazy import cached_property
from tui_erm.core.predictor import Predictor
from tui_erm.core.sample import Sample
from tui_erm.core.shapes import HalfPlane
from tui_erm.errors import InputError
from tui_erm.notation import whole

RATES = (0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1.0, 3.0, 10.0)
MOST_NUMBERS = 10**7  # in one array of a sample: its inputs, its terms, or its units' outputs
BATCH_POINTS = 50_000  # in a larger batch, fresh memory costs more than is saved
SCORES_KEPT = 2000

# Rough nanoseconds
CHUNK_COST = 1e7  # between two chances to drop the work; also of one batch
FIT_COST, DRAW_POINT_COST, READ_COST = 8e4, 20, 4  # to set up and score a fit; to draw a point; to read an input
QUADRATURE_POINTS = 8000


class Story(Struct, frozen=True):
    """How a screen speaks of a learner."""

    step: str  # what one of its steps is called
    objective: str  # what it really minimises
    method: str  # one short sentence on how
    ending: str = ""  # why it may stop before its last step
    coin_loss: float | None = None  # of a rule that tosses a coin, where too high a rate can end above it


class Stage(Struct, frozen=True):
    """One sample's training after some steps."""

    step: int
    predictor: Predictor  # what it would hand back if it stopped here
    objective: float
    ended: bool  # with nothing left to improve
    scores: Numbers  # of the sample's first points
    trying: Predictor | None = None  # the rule that it goes on from, where that is another


class Trained(Compiled):
    """A subclass sets `steps`, and then calls `limit`."""

    trains = True
    story: ClassVar[Story]
    steps: int  # at most
    name: str  # of its predictors

    def __init__(self, distribution: Plane | Table) -> None:
        self.distribution = distribution
        self.on_plane = isinstance(distribution, Plane)
        self.inputs = inputs_of(distribution)

    def limit(self, *largest_ns: float) -> None:
        self.largest_n = self.most_points = int(min(MOST_POINTS, MOST_NUMBERS / self.inputs.count, *largest_ns))

    # What each learner says

    @abstractmethod
    def start(self, x: Numbers, y: Bools, rng: np.random.Generator) -> Run:
        """A run on these inputs, before its first step."""

    def reader(self, sample_x: Numbers) -> Reader:
        return self.inputs.standardised(sample_x)

    @abstractmethod
    def step_cost(self, n: int) -> float:
        """Rough nanoseconds, as are all costs."""

    @property
    @abstractmethod
    def point_cost(self) -> float:
        """Of one prediction."""

    def likely_steps(self, n: int) -> float:
        return self.steps

    @property
    def stops_by_itself(self) -> bool:
        return bool(self.story.ending)

    # Training

    def fit(self, sample: Sample, rng: np.random.Generator) -> Predictor:
        read = self.reader(sample.x)
        run = self.start(read(sample.x), sample.y, rng)
        self._advance(run, self.steps, len(sample.y))
        predictor = self._predictor(run.rule(), read)
        return replace(predictor, steps=run.step) if self.stops_by_itself else predictor

    def stages(self, sample: Sample, rng: np.random.Generator) -> Iterator[Stage]:
        """The same fit, stopping at each of the first hundred steps, and from then on every 2%."""
        read = self.reader(sample.x)
        run = self.start(read(sample.x), sample.y, rng)
        while not run.ended and run.step < self.steps:
            self._advance(run, min(run.step + max(1, run.step // 50), self.steps), sample.n)
            rule, trying = run.rule(), run.trying()
            scores = self._scores(rule, read, sample.x)
            objective = run.objective(np.where(sample.y, 1.0, -1.0) * scores)
            predictor, tried = self._predictor(rule, read), trying and self._predictor(trying, read)
            yield Stage(run.step, predictor, objective, run.ended, scores[:SCORES_KEPT].copy(), tried)

    def _advance(self, run: Run, stop: int, n: int) -> None:
        chunk = max(1, int(CHUNK_COST / self.step_cost(n)))
        while run.step < stop and not run.ended:
            drop_if_unwanted()
            run.advance(min(chunk, stop - run.step))

    def _predictor(self, rule: Rule, read: Reader) -> Predictor:
        if isinstance(self.distribution, Plane) and rule.shape:
            shape = rule.shape()
            if isinstance(shape, HalfPlane):
                shape = HalfPlane(self.distribution.units.restored(shape.abc))
            return Predictor(self.name, shape.at, shape)
        predict = partial(self._predict, rule, read)
        if isinstance(self.distribution, Table):
            return Predictor(self.name, _all_at_once(predict, len(self.distribution.data.all_points.labels)))
        return Predictor(self.name, predict)

    def _predict(self, rule: Rule, read: Reader, x: Numbers) -> Bools:
        return self._scores(rule, read, x) >= 0

    def _scores(self, rule: Rule, read: Reader, x: Numbers) -> Numbers:
        chunk = self._points_at_once
        if len(x) <= chunk:
            drop_if_unwanted()
            return rule.score(read(x))
        return np.concatenate([self._scores(rule, read, x[start : start + chunk]) for start in range(0, len(x), chunk)])

    @cached_property
    def _points_at_once(self) -> int:
        """Few enough to stay in the processor's cache."""
        return max(256, int(CHUNK_COST / 10 / self._scoring_cost(1)))

    # Batches

    def batch_size(self, world: Distribution, n: int) -> int:
        return max(1, int(min(CHUNK_COST / self.cost_in(world, n), BATCH_POINTS / n, 4096)))

    # Costs

    def fit_cost(self, n: int) -> float:
        return FIT_COST + self.likely_steps(n) * self.step_cost(n)

    def cost(self, n: int) -> float:
        return DRAW_POINT_COST * n + self.fit_cost(n) + self._scoring_cost(self._scored(n))

    def _scored(self, n: int) -> int:
        """The predictions that its risks take."""
        if isinstance(self.distribution, Table):
            return len(self.distribution.data.labels)
        return 1000 if self.shaped else n + QUADRATURE_POINTS

    def _scoring_cost(self, points: int) -> float:
        return points * (self.point_cost + READ_COST * self.inputs.count)


def _all_at_once(predict: Callable[[Ints], Bools], rows: int) -> Callable[[Ints], Bools]:
    """Rows in order are read much faster than scattered ones, and the true risk will ask for them all."""
    of_every_row = cache(lambda: predict(np.arange(rows)))
    return lambda asked: of_every_row()[asked] if 3 * len(asked) > rows else predict(asked)


class TrainedFamily(Family, frozen=True):
    def suited(self, distribution: Distribution) -> Plane | Table:
        return self.require(distribution, Plane, Table, needs="the plane or a table")  # type: ignore[return-value]

    def check_size(self, most: int) -> None:
        """A table of many inputs allows less than the parameter's whole range."""
        if (size := getattr(self, self.control)) > most:
            raise InputError(
                f"{self.control} = {whole(size)} is past the limit for '{self.kind}' on this many inputs: "
                f"use at most {whole(most)}."
            )
