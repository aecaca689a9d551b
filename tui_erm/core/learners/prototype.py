"""The object that a user gives as `learner`: checking it, copying it, and naming it in its errors."""

import copy
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np

from tui_erm.errors import InputError, LearnerError
from tui_erm.notation import plain, quoted, shortened


class Prototype:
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
            self.parameter_names = tuple(_parameters(self._original))
        self.changes: dict[str, object] = {}  # the parameters that `having` has set, as JSON can hold them

    def having(self, name: str, value: Any) -> "Prototype":
        with self.blamed(f"to take {name} = {quoted(value)}"):
            estimator = copy.deepcopy(self._original)
            estimator.set_params(**{name: value})
        changed = Prototype(estimator)
        number = value.item() if isinstance(value, np.generic) else value
        changed.changes = self.changes | {name: number if isinstance(number, int | float | str | None) else repr(value)}
        return changed

    def fresh(self, rng: np.random.Generator) -> Any:
        """A copy, with a seed for each random_state that was left at None."""
        parts: dict[int, Any] = {}
        model = copy.deepcopy(self._original, parts)
        seeds = {name: int(rng.integers(2**31)) for name in self._unseeded}
        if seeds:
            model.set_params(**seeds)
        for part in parts.values():  # what no parameter names: a splitter, the estimators in a grid, a plain object
            if getattr(part, "random_state", 0) is None:
                part.random_state = int(rng.integers(2**31))
        return model

    @contextmanager
    def blamed(self, doing: str, advice: str = "") -> Iterator[None]:
        try:
            yield
        except Exception as error:
            said = shortened(" ".join(plain(str(error)).split()), 300)
            message = f"Your {self.name} failed {doing}, with {type(error).__name__}: {said}"
            raise LearnerError(f"{message} ({advice})" if advice else message) from error


def _parameters(model: Any) -> dict[str, Any]:
    return dict(model.get_params()) if hasattr(model, "get_params") and hasattr(model, "set_params") else {}


def _unseeded(model: Any) -> list[str]:
    """Each parameter random_state that was left at None, those of a pipeline's steps too."""
    return [name for name, value in _parameters(model).items() if name.endswith("random_state") and value is None]
