"""A user's own learner: any object with fit(X, y) and predict(X), such as a scikit-learn estimator."""

from collections.abc import Iterable
from functools import partial
from typing import Any, ClassVar, Self

import msgspec
import numpy as np

from tui_erm.core.distributions.base import Distribution
from tui_erm.core.distributions.given_rows import GivenRows
from tui_erm.core.distributions.table import Table
from tui_erm.core.learners.base import Family, Learner
from tui_erm.core.learners.prototype import Prototype
from tui_erm.core.numerics.arrays import Bools, Numbers
from tui_erm.core.numerics.dropping import drop_if_unwanted
from tui_erm.core.numerics.sampling import generator
from tui_erm.core.predictor import Predictor, always
from tui_erm.core.sample import Sample
from tui_erm.errors import InputError, LearnerError
from tui_erm.notation import plain, quoted, shortened, whole

KEYWORDS = ("encode", "labels")  # that go with `learner`
SIGNS = (-1, 1)
ROWS_AT_ONCE = 2**14  # so that a model's own memory stays modest, and an unwanted trial can be dropped
LARGEST_PREDICTION = 1e60  # whose square can be squared again
POINTS_SEARCHED = 10**5  # for some of each label


class Estimator(Family, frozen=True, tag="estimator"):
    from_python: ClassVar[bool] = True
    model: Prototype
    encode: bool = False  # whether even a DataFrame's rows become an array of floats
    labels: tuple[Any, Any] | None = None  # in place of −1 and +1

    @classmethod
    def of(cls, learner: Any, encode: Any = False, labels: Any = None) -> "Estimator":
        if not isinstance(encode, bool | np.bool_):
            raise InputError(f"`encode` is {quoted(encode)}. It must be True or False.")
        return cls(Prototype(learner), bool(encode), None if labels is None else _checked_pair(labels))

    @property
    def kind(self) -> str:
        return self.model.name

    def takes(self, name: str) -> bool:
        return name in self.model.parameter_names

    def value(self, name: str, distribution: Distribution) -> Any:
        return self.model.changes.get(name)

    def values(self, distribution: Distribution) -> dict[str, Any]:
        """Only those that were set through us, since an estimator may hold anything."""
        return dict(self.model.changes)

    def having(self, name: str, value: Any) -> Self:
        return msgspec.structs.replace(self, model=self.model.having(name, value))

    def learner(self, distribution: Distribution) -> Learner:
        if distribution.domain == "tosses":
            raise InputError("Coin tosses have no x to learn from, so they cannot take a learner of your own.")
        if self.labels and not distribution.loss.bounded:
            raise InputError("On a curve y is a real number, so there are no `labels` to choose: drop it.")
        given = distribution.data.given if isinstance(distribution, Table) and not self.encode else None
        if given and given.undecided:
            columns = ", ".join(f"{quoted(name)} ({reason})" for name, reason in given.undecided.items())
            raise InputError(
                f"Your {self.kind} gets the frame's own columns, and our classes would leave out {columns}. "
                f"An id can leak the label, so decide: ignore={list(given.undecided)} drops, and `use` keeps."
            )
        return EstimatorLearner(self.model, distribution, given, self.labels or (given.labels if given else SIGNS))


def _checked_pair(labels: Any) -> tuple[Any, Any]:
    is_ordered = isinstance(labels, Iterable) and not isinstance(labels, str | set)
    pair = [each.item() if isinstance(each, np.generic) else each for each in labels] if is_ordered else []
    alike = all(isinstance(each, str) for each in pair) or all(isinstance(each, int | float) for each in pair)
    if len(pair) != 2 or not alike or not (pair[0] < pair[1] or pair[0] > pair[1]):
        raise InputError(f"`labels` is {quoted(labels)}. Give two different values, for −1 and +1, such as (0, 1).")
    return pair[0], pair[1]


class EstimatorLearner(Learner):
    """X is the `given` rows if there are any, and otherwise the distribution's features."""

    def __init__(
        self, model: Prototype, distribution: Distribution, given: GivenRows | None, labels: tuple[Any, Any]
    ) -> None:
        self.model, self.distribution, self.given, self.labels = model, distribution, given, labels
        self.rows_at = given.at if given else distribution.features
        self.classifies = distribution.loss.bounded
        self._working_sizes: set[int] = set()  # of samples with both labels

    @property
    def reads_features(self) -> bool:
        return self.given is None

    @property
    def notes(self) -> list[str]:
        is_raw = self.given and not self.given.all_numbers
        return [f"Your {self.model.name} gets the frame's text, dates and gaps as they are"] if is_raw else []

    def fit(self, sample: Sample, rng: np.random.Generator) -> Predictor:
        try:
            fitted = self._fitted(sample.x, sample.y, rng, f"in fit, at N = {whole(sample.n)}")
        except LearnerError:
            if not self.classifies or _has_both(sample.y) or not self._works_on_both_labels(sample.n):
                raise
            return Predictor("the only label seen", partial(always, bool(sample.y[0])))  # many models refuse these
        return Predictor(self.model.name, partial(self._predict, fitted, sample.n))

    def _fitted(self, x: Numbers, y: Numbers, rng: np.random.Generator, doing: str) -> Any:
        rows = self.rows_at(x)
        targets = np.array(self.labels)[y.astype(int)] if self.classifies else y.copy()
        with self.model.blamed(doing, self._what_it_gets):
            fitted = self.model.fresh(rng)
            fitted.fit(rows, targets)
        return fitted

    def _works_on_both_labels(self, n: int) -> bool:
        """Where it fails on a sample of this size even then, that error is the one to raise."""
        if n not in self._working_sizes:
            rng = generator(0, n)
            x, y = _balanced_points(self.distribution, rng, max(n, 2))
            if not _has_both(y):
                return False
            self._fitted(x, y, rng, f"in fit, at N = {whole(n)}, and on {whole(len(y))} points with both labels")
            self._working_sizes.add(n)
        return True

    @property
    def _either_label(self) -> str:
        return "−1 or +1" if self.labels == SIGNS else " or ".join(map(_shown, self.labels))

    @property
    def _what_it_gets(self) -> str:
        x = "X is the frame's own rows" if self.given else "X is an array of floats, with no column names"
        if self.given and not self.given.all_numbers:
            x += ", with their text or gaps: encode=True makes them numbers"
        if not self.classifies:
            return x
        other = "" if self.labels == (0, 1) else ", unless you give labels=(0, 1)"
        return f"{x}; y is {self._either_label}{other}"

    def _predict(self, fitted: Any, n: int, x: Numbers) -> Numbers:
        parts = [np.empty(0, bool if self.classifies else float)]
        for start in range(0, len(x), ROWS_AT_ONCE):
            drop_if_unwanted()
            rows = self.rows_at(x[start : start + ROWS_AT_ONCE])
            with self.model.blamed(f"in predict, at N = {whole(n)}", self._what_it_gets if self.given else ""):
                said = np.asarray(fitted.predict(rows))
            said = self._one_each(said, len(rows))
            parts.append(self._as_labels(said) if self.classifies else self._as_numbers(said))
        return np.concatenate(parts)

    def _one_each(self, said: Numbers, count: int) -> Numbers:
        if said.shape not in ((count,), (count, 1)):
            gave = f"an array of shape {said.shape}" if said.shape else _shown(said.item())
            raise self._refusal(f"one value for each row of X, here {whole(count)}", gave)
        return said.ravel()

    def _as_labels(self, said: Numbers) -> Bools:
        negative, positive = (said == label for label in self.labels)
        stray_truth_values = said.dtype == bool and set(self.labels) != {0, 1}  # True would pass for 1
        self._require((negative | positive) & (not stray_truth_values), said, f"{self._either_label}, as in y")
        return positive

    def _as_numbers(self, said: Numbers) -> Numbers:
        numbers = said.astype(float) if said.dtype.kind in "iuf" else np.full(len(said), np.nan)
        self._require(np.abs(numbers) < LARGEST_PREDICTION, said, "finite numbers, below 1e60 in size")
        return numbers

    def _require(self, valid: Bools, said: Numbers, wanted: str) -> None:
        if not valid.all():
            raise self._refusal(wanted, _shown(said.item(valid.argmin())))

    def _refusal(self, wanted: str, gave: str) -> LearnerError:
        return LearnerError(f"Your {self.model.name}'s predict must give {wanted}, but gave {gave}.")


def _balanced_points(distribution: Distribution, rng: np.random.Generator, n: int) -> tuple[Numbers, Bools]:
    """Up to n points of the distribution, with the two labels in turn for as long as both last."""
    if isinstance(distribution, Table):
        x, y = np.arange(len(distribution.data.labels)), distribution.data.labels
    else:
        x, y = distribution.instance(rng).draw_points(rng, rng, POINTS_SEARCHED)
    rank_in_label = np.where(y, np.cumsum(y), np.cumsum(~y))
    chosen = np.argsort(rank_in_label, kind="stable")[:n]
    return x[chosen], y[chosen]


def _has_both(y: Bools) -> bool:
    return bool(y.any() and not y.all())


def _shown(value: object) -> str:
    return shortened(plain(repr(value)), 40)
