"""What one may claim after choosing the best of K models on N examples."""

import math
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from numbers import Real

import numpy as np
from numpy.typing import ArrayLike

from tui_erm.core.labels import USUAL, SpellingError, Vocabulary, find_vocabulary
from tui_erm.core.numerics.arrays import Bools, Numbers
from tui_erm.core.numerics.binomial import log_sum
from tui_erm.core.theory.bounds import complexity_term
from tui_erm.errors import InputError
from tui_erm.notation import quoted


@dataclass(frozen=True)
class Model:
    """One model's score, and two upper limits on its true risk."""

    name: str
    errors: int
    empirical_risk: float
    hoeffding_upper: float
    binomial_upper: float


@dataclass(frozen=True)
class Certificate:
    """Limits of two kinds, each of which holds for all the models at once with probability 1 − δ."""

    n: int
    hypotheses: int
    delta: float
    best: str  # the first model with the fewest errors
    models: tuple[Model, ...]


def certify(labels: ArrayLike, predictions: Mapping[str, ArrayLike], delta: float = 0.05) -> Certificate:
    """Bound the true risk of models that were fixed before these examples were seen."""
    if not (isinstance(delta, Real) and 0 < float(delta) < 1):
        raise InputError(f"delta is {delta!r}. It must lie strictly between 0 and 1, such as 0.05.")
    truth, vocabulary = _read("labels", _vector("labels", labels), None)
    errors = _count_errors(truth, vocabulary, predictions)
    n, log_size = len(truth), math.log(len(errors))
    term = complexity_term(log_size, n, delta)
    # The union bound gives each model δ/K.
    upper = {count: binomial_upper(count, n, math.log(delta) - log_size) for count in set(errors.values())}
    models = tuple(Model(name, count, count / n, count / n + term, upper[count]) for name, count in errors.items())
    return Certificate(n, len(models), float(delta), min(errors, key=errors.__getitem__), models)


def binomial_upper(errors: int, n: int, log_delta: float) -> float:
    """The Clopper-Pearson limit: the true risk at which so few errors have probability δ."""
    # SciPy's inverse beta function returns NaN or a wrong value for a tiny δ, so bisect on the tail's logarithm.
    # For any δ the limit's mean count exceeds `errors - reach`, and counts `reach` below that add nothing to the tail.
    reach = 10 * math.isqrt(errors) + 25
    counts = np.arange(max(0, errors - 2 * reach), errors + 1)
    log_choose = np.array([math.lgamma(n + 1) - math.lgamma(n - k + 1) - math.lgamma(k + 1) for k in counts.tolist()])
    low, high = max(0, errors - reach) / n, 1.0
    while errors < n and low < (risk := (low + high) / 2) < high:
        terms = log_choose + counts * math.log(risk) + (n - counts) * math.log1p(-risk)
        low, high = (risk, high) if log_sum(terms) > log_delta else (low, risk)
    return high


def _count_errors(truth: Bools, vocabulary: Vocabulary, predictions: Mapping[str, ArrayLike]) -> dict[str, int]:
    # A DataFrame is no Mapping, but it has `items`.
    if not hasattr(predictions, "items"):
        raise InputError("predictions must map each model's name to its labels, such as {'tree': [0, 1, 1]}.")
    errors: dict[str, int] = {}
    for key, column in predictions.items():
        name = str(key)
        what = f"model {quoted(name)}"
        if name in errors:
            raise InputError(f"Two models are named {quoted(name)}. Rename one.")
        values = _vector(what, column)
        if len(values) != len(truth):
            raise InputError(f"{what}: {len(values):,} predictions for {len(truth):,} labels. Give one for each.")
        errors[name] = int(np.count_nonzero(_read(what, values, vocabulary)[0] != truth))
    if not errors:
        raise InputError("There are no models. Give the predictions of at least one.")
    return errors


def _vector(what: str, column: ArrayLike) -> Numbers:
    if np.ma.is_masked(column):
        raise InputError(f"{what}: some values are masked. Fill them in, or remove those examples.")
    try:
        values = np.asarray(column)
    except ValueError as error:
        raise InputError(f"{what}: the values are nested unevenly. Give one label for each example.") from error
    if values.ndim != 1 or not values.size:
        raise InputError(f"{what}: the shape is {values.shape}. Give a flat, non-empty list of labels.")
    return values if values.dtype.kind in "biuf" else values.astype(str)


def _read(what: str, values: Numbers, vocabulary: Vocabulary | None) -> tuple[Bools, Vocabulary]:
    """Which values are +1, learning the vocabulary from them if there is none yet."""
    if values.dtype == np.bool_ and (vocabulary is None or vocabulary.signs is USUAL):
        return values, Vocabulary(("False", "True"), USUAL)
    items = values.tolist()
    distinct = Counter(items)
    counts = {str(value): count for value, count in distinct.items()}
    try:
        vocabulary = vocabulary or find_vocabulary(counts)
        signs = vocabulary.read(counts)
    except SpellingError as error:
        index = next(index for index, item in enumerate(items) if str(item) == error.spelling)
        raise InputError(f"{what}, index {index}: {error}.") from None
    return np.isin(values, [value for value, sign in zip(distinct, signs, strict=True) if sign]), vocabulary
