"""A user's own learner: any object with fit(X, y) and predict(X), such as a scikit-learn estimator."""

import copy
import pickle
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any, ClassVar

import numpy as np

from tui_erm.core.distributions.base import Distribution
from tui_erm.core.learners.base import Family, Learner
from tui_erm.core.numerics.arrays import Numbers
from tui_erm.core.numerics.dropping import drop_if_unwanted
from tui_erm.core.predictor import Predictor
from tui_erm.core.sample import Sample
from tui_erm.core.settings import Ties
from tui_erm.errors import InputError, LearnerError
from tui_erm.notation import plain, quoted, shortened, whole

ROWS_AT_ONCE = 2**14  # so that a model's own memory stays modest, and an unwanted trial can be dropped
LARGEST_PREDICTION = 1e60  # whose square can be squared again


class Model:
    """The user's object as it was when given, unfitted if it can say how. Only copies of it are ever trained."""

    def __init__(self, given: Any) -> None:
        self.name = shortened(plain(given.__name__ if isinstance(given, type) else type(given).__name__), 40)
        if isinstance(given, str):
            raise InputError(f"`learner` takes an object of your own. For one of ours, write class_={quoted(given)}.")
        if isinstance(given, type):
            raise InputError(f"`learner` must be an object, and not its class: write {self.name}().")
        for method in ("fit", "predict"):
            if not callable(getattr(given, method, None)):
                raise InputError(f"`learner` needs fit(X, y) and predict(X), and this {self.name} has no {method}.")
        with self.blamed("to be copied"):
            self._original = given.__sklearn_clone__() if hasattr(given, "__sklearn_clone__") else copy.deepcopy(given)
            self._unseeded = _unseeded(self._original)

    def fresh(self, rng: np.random.Generator) -> Any:
        model = copy.deepcopy(self._original)
        seeds = {name: int(rng.integers(2**31)) for name in self._unseeded}
        if seeds and hasattr(model, "set_params"):
            model.set_params(**seeds)
        elif seeds:
            model.random_state = seeds["random_state"]
        return model

    @contextmanager
    def blamed(self, doing: str, advice: str = "") -> Iterator[None]:
        try:
            yield
        except Exception as error:
            said = shortened(" ".join(plain(str(error)).split()), 300)
            message = f"Your {self.name} failed {doing}, with {type(error).__name__}: {said}"
            raise LearnerError(f"{message} ({advice})" if advice else message) from error

    # A worker that does not start as a copy of this process is sent the model as bytes.

    def __getstate__(self) -> tuple[str, list[str], bytes]:
        with self.blamed("to be sent to a worker (define it at the top level of a module, or use one worker)"):
            return self.name, self._unseeded, pickle.dumps(self._original)

    def __setstate__(self, state: tuple[str, list[str], bytes]) -> None:
        self.name, self._unseeded, sent = state
        with self.blamed("to be rebuilt in a worker (define it at the top level of a module, or use one worker)"):
            self._original = pickle.loads(sent)


def _unseeded(model: Any) -> list[str]:
    """Each random_state that was left at None, those of a pipeline's steps too."""
    if hasattr(model, "get_params") and hasattr(model, "set_params"):
        return [name for name, value in model.get_params().items() if name.endswith("random_state") and value is None]
    return ["random_state"] if getattr(model, "random_state", 0) is None else []


class Own(Family, frozen=True, tag="own"):
    from_python: ClassVar[bool] = True
    model: Model

    @property
    def kind(self) -> str:
        return self.model.name

    def learner(self, distribution: Distribution, ties: Ties = "first") -> Learner:
        if distribution.domain == "tosses":
            raise InputError("Coin tosses have no x to learn from, so they cannot take a learner of your own.")
        return OwnLearner(self.model, distribution)


class OwnLearner(Learner):
    def __init__(self, model: Model, distribution: Distribution) -> None:
        self.model, self.distribution = model, distribution
        self.classifies = distribution.loss.bounded
        self.scoring = distribution.scoring(Predictor("of no known shape", np.ones_like))

    def fit(self, sample: Sample, rng: np.random.Generator) -> Predictor:
        y = np.where(sample.y, 1, -1) if self.classifies else sample.y.copy()
        given = "X is an array of floats, with no column names" + ", and y is −1 or +1" * self.classifies
        try:
            with self.model.blamed(f"in fit, at N = {whole(sample.n)}", given):
                fitted = self.model.fresh(rng)
                fitted.fit(self.distribution.features(sample.x), y)
        except LearnerError:
            if not self.classifies or sample.y.any() != sample.y.all():
                raise
            return Predictor("the only label seen", partial(_always, bool(sample.y[0])))  # many models refuse these
        return Predictor(self.model.name, partial(self._predict, fitted, sample.n))

    def _predict(self, fitted: Any, n: int, x: Numbers) -> Numbers:
        parts = [np.empty(0)]
        for start in range(0, len(x), ROWS_AT_ONCE):
            drop_if_unwanted()
            rows = self.distribution.features(x[start : start + ROWS_AT_ONCE])
            with self.model.blamed(f"in predict, at N = {whole(n)}"):
                said = np.asarray(fitted.predict(rows))
            parts.append(self._checked(said, len(rows)))
        predictions = np.concatenate(parts)
        return predictions > 0 if self.classifies else predictions

    def _checked(self, said: Numbers, count: int) -> Numbers:
        whose = f"Your {self.model.name}'s predict"
        if said.shape not in ((count,), (count, 1)):
            gave = f"an array of shape {said.shape}" if said.shape else shortened(plain(repr(said.item())), 40)
            raise LearnerError(f"{whose} must give one value for each row of X, here {whole(count)}, but gave {gave}.")
        said = said.ravel()
        if self.classifies:
            wanted, valid = "−1 or +1, as in y", np.isin(said, (-1, 1)) & (said.dtype != bool)
        else:
            wanted = "finite numbers, below 1e60 in size"
            valid = (
                np.abs(said.astype(float)) < LARGEST_PREDICTION if said.dtype.kind in "iuf" else np.zeros(count, bool)
            )
        if not valid.all():
            example = shortened(plain(repr(said[~valid][:1].tolist()[0])), 40)
            raise LearnerError(f"{whose} must give {wanted}, but gave {example}.")
        return said.astype(float)

    def cost(self, n: int) -> float:
        """A guess, which suits a quick scikit-learn estimator."""
        return 1e7 + 2000 * n


def _always(label: bool, x: Numbers) -> Numbers:
    return np.full(len(x), label)
