"""Work in progress, kept between questions so that only a change to what is simulated restarts it."""

import time
from collections.abc import Callable, Hashable, Iterator
from typing import Any, Generic, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from tui_erm.core.batch import Batch
from tui_erm.core.experiment import Experiment
from tui_erm.core.learners.base import Family
from tui_erm.core.learners.exact.erm import ExactFamily
from tui_erm.core.numerics.dropping import Dropped, dropping_when
from tui_erm.core.numerics.lazy import cached_property
from tui_erm.core.studies import extras
from tui_erm.core.studies.events import Event
from tui_erm.core.studies.stream import Stream
from tui_erm.errors import LearnerError

T = TypeVar("T")
QUESTIONS_REMEMBERED = 6
BACKGROUND_TRIALS, BACKGROUND_BUDGET = 20_000, 5e8  # for each point of a curve; rough nanoseconds
CURVE_FIT_TRIALS = 5000  # in place of those, since each keeps up to 22 coordinates of its fit
PAUSED_TRIALS = 64
STEADY_N = 10**4  # past this, a risk varies so little between samples that a few trials place it


class Refining(Generic[T]):
    """Holds the latest value from a generator, which yields None while it has nothing new."""

    def __init__(self, steps: Iterator[T | None]) -> None:
        self._steps = steps
        self.value: T | None = None
        self.finished = self.paused = False

    @property
    def done(self) -> bool:
        return self.finished or (self.paused and self.value is not None)

    def advance(self) -> None:
        try:
            value = next(self._steps)
        except StopIteration:
            self.finished = True
        else:
            self.value = self.value if value is None else value


def _in_one_step(work: Callable[..., T], *arguments: Hashable) -> Iterator[T]:
    yield work(*arguments)


class Growing:
    """Keeps a run's trials, so that ε and δ can change without a new simulation."""

    def __init__(self, stream: Stream) -> None:
        self.stream = stream
        self.clear()

    def clear(self) -> None:
        self.wanted = self.drawn = 0
        self.promised: set[int] = set()  # the batches that another process is drawing
        self._batches: list[Batch] = []
        self._early: dict[int, Batch] = {}  # those that came before their turn
        self._next = 0

    @property
    def done(self) -> bool:
        return self.drawn >= self.wanted

    @property
    def _missing(self) -> range:
        return range(self._next, self.stream.batches_for(self.wanted))

    @property
    def untaken(self) -> Iterator[int]:
        """The batches that nobody has begun."""
        return (index for index in self._missing if index not in self.promised and index not in self._early)

    @cached_property
    def batch_cost(self) -> float:
        experiment = self.stream.experiment
        return self.stream.batch_size * experiment.cost(experiment.settings.n)

    @property
    def cost_left(self) -> float:
        """Rough nanoseconds for the untaken batches."""
        missing = self._missing
        taken = sum(index in missing for index in self.promised | self._early.keys())
        return (len(missing) - taken) * self.batch_cost

    def advance(self) -> None:
        """Where only promised batches are left, drawing one again is safer than waiting for it."""
        self.add(self.stream.batches([next(self.untaken, self._next)]))

    def add(self, batches: dict[int, Batch]) -> None:
        self._early |= {index: batch for index, batch in batches.items() if index >= self._next}
        while self._next in self._early:
            self._batches.append(self._early.pop(self._next))
            self.drawn += len(self._batches[-1].true)
            self._next += 1

    @property
    def value(self) -> Batch | None:
        if len(self._batches) > 1:
            self._batches = [Batch.join(self._batches)]
        return self._batches[0].head(self.wanted) if self._batches else None


Job = Refining[Any] | Growing  # until it is `done`, each `advance` does a few milliseconds of work


class Question(Struct, frozen=True):
    """Everything that a screen's results depend on."""

    experiment: Experiment
    parts: frozenset[str]
    trials: int
    paused: bool = False
    aim: Event | None = "gap"  # what a failing sample should show; None keeps the ordinary sample
    families: tuple[Family, ...] = ()  # all of the scenario's classes, where they are set side by side

    @property
    def subject(self) -> "Question":
        """The question without its pace."""
        return replace(self, trials=0, paused=False)


def _shares_tables(question: Question, before: Question) -> bool:
    """Whether its class's tables were built for the earlier question."""
    now, then = question.experiment, before.experiment
    same_world = (now.distribution, now.settings.shift) == (then.distribution, then.settings.shift)
    return same_world and now.family in (then.family, *before.families)


def _is_portable(family: Family) -> bool:
    """Each process would build an exact class's tables again, and a user's code may not survive the journey."""
    return not (isinstance(family, ExactFamily) or family.from_python)


class Lab:
    """The jobs of the last few questions. Parts ask it for jobs, and it shares the time among them."""

    question: Question

    def __init__(self, enlist: Callable[[list[Growing]], None] = lambda _: None) -> None:
        """Before each step, `enlist` may have other processes draw some batches."""
        self._enlist = enlist
        self._jobs: dict[Hashable, tuple[int, Any]] = {}
        self._weights: dict[Job, float] = {}
        self._turn = 0

    def begin(self, question: Question) -> None:
        if not self._turn or not _shares_tables(question, self.question):
            self._jobs.clear()  # their tables can be large
        if not self._turn or question.subject != self.question.subject:
            self._turn += 1
        self._jobs = {key: kept for key, kept in self._jobs.items() if kept[0] > self._turn - QUESTIONS_REMEMBERED}
        self.question, self._weights = question, {}

    def _job(self, key: Hashable, make: Callable[[], Job], weight: float) -> Any:
        job = self._jobs[key][1] if key in self._jobs else make()
        self._jobs[key] = self._turn, job
        self._weights[job] = max(weight, self._weights.get(job, 0))
        return job

    def refine(self, steps: Callable[..., Iterator[T | None]], *arguments: Hashable, weight: float = 1) -> Refining[T]:
        """The job for this generator and these arguments, begun earlier if it was."""
        job: Refining[T] = self._job((steps, arguments), lambda: Refining(steps(*arguments)), weight)
        job.paused = self.question.paused
        return job

    def once(self, work: Callable[..., T], *arguments: Hashable, weight: float = 1) -> Refining[T]:
        """The same for a plain function."""
        return self.refine(_in_one_step, work, *arguments, weight=weight)

    def grow(
        self, experiment: Experiment, wanted: int | None = None, weight: float = 1, gaps: bool = True, budgets: int = 1
    ) -> Growing:
        """A run. Unless told how many trials are wanted, it takes the budgets of so many points of a curve."""
        stream = Stream.of(experiment, gaps, extras.worth_keeping(experiment))
        asked_already = self._jobs.get(stream, (0, None))[1] in self._weights
        job: Growing = self._job(stream, lambda: Growing(stream), weight)
        if wanted is None:
            wanted = self._background_trials(experiment, job.drawn, budgets * BACKGROUND_BUDGET)
        job.wanted = max(wanted, job.wanted) if asked_already else wanted
        return job

    @property
    def portable_runs(self) -> list[Growing]:
        """The present question's unfinished runs that another process can draw."""
        runs = (job for job in self._weights if isinstance(job, Growing) and not job.done)
        return [run for run in runs if _is_portable(run.stream.experiment.family)]

    def _background_trials(self, experiment: Experiment, drawn: int, budget: float) -> int:
        n = experiment.settings.n
        if n <= STEADY_N:
            affordable = max(20, int(budget / experiment.cost(n)))
        else:
            affordable = max(2, int(budget / 10 / experiment.cost(n)))
        most = BACKGROUND_TRIALS if experiment.distribution.loss.bounded else CURVE_FIT_TRIALS
        wanted = min(self.question.trials, most, affordable)
        if self.question.paused:
            return min(wanted, max(drawn, 1, min(PAUSED_TRIALS, affordable // 20)))
        return wanted

    def work(self, unwanted: Callable[[], bool] = lambda: False) -> Iterator[float]:
        """Advance whichever job has had the least of its share of time. Yields the share of jobs that are done.

        A long step is dropped midway once the question is `unwanted`, and the work then ends.
        """
        spent = {job: 0.0 for job in sorted(self._weights, key=lambda job: -self._weights[job]) if not job.done}
        count = len(spent)
        while spent:
            self._enlist(self.portable_runs)
            job, start = min(spent, key=spent.__getitem__), time.perf_counter()
            try:
                with dropping_when(unwanted):
                    if not job.done:  # as another process may have seen to
                        job.advance()
            except Dropped:
                if isinstance(job, Refining):  # its generator cannot go on
                    self._jobs = {key: kept for key, kept in self._jobs.items() if kept[1] is not job}
                return
            except LearnerError:
                if isinstance(job, Refining) or job.stream.experiment.settings.n == self.question.experiment.settings.n:
                    raise
                job.clear()  # a user's model may refuse a very small N: the curve goes on without that point
            spent[job] += (time.perf_counter() - start) / self._weights[job]
            if job.done:
                del spent[job]
            yield 1 - len(spent) / count
