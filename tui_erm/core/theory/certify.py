"""What one may claim after choosing the best of K models on N examples."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field

from tui_erm.core.readable import Readable
from tui_erm.core.theory.bounds import complexity_term
from tui_erm.core.theory.inversion import binomial_upper

ASSUMPTIONS = (
    "every model was fixed before these examples were seen",
    "all the models that you tried are here",
    "the examples are independent draws like those to come",
)


@dataclass(frozen=True)
class Model:
    """One model's score, and two upper limits on its true risk."""

    name: str
    errors: int
    empirical_risk: float
    hoeffding_upper: float
    binomial_upper: float


@dataclass(frozen=True, repr=False)
class Certificate(Readable):
    """Limits of two kinds, each of which holds for all the models at once with probability 1 − δ."""

    n: int
    hypotheses: int
    delta: float
    best: str  # the first model with the fewest errors
    models: tuple[Model, ...]
    assumptions: tuple[str, ...] = ASSUMPTIONS
    warnings: tuple[str, ...] = ()  # signs that an assumption fails, or that the input is not what was meant
    left_out: Mapping[str, str] = field(default_factory=dict)  # the reason for each column that is no model
    read: Mapping[str, object] = field(default_factory=dict)

    def headline(self) -> dict[str, object]:
        best = next(model for model in self.models if model.name == self.best)
        return {
            "n": self.n,
            "hypotheses": self.hypotheses,
            "best": self.best,
            "empirical_risk": best.empirical_risk,
            "binomial_upper": best.binomial_upper,
            "warnings": " ".join(self.warnings) or None,
        }


def certificate(errors: Mapping[str, int], n: int, delta: float) -> Certificate:
    """Bound the true risk of models that made so many errors on n examples."""
    log_size = math.log(len(errors))
    term = complexity_term(log_size, n, delta)
    # The union bound gives each model δ/K.
    upper = {count: binomial_upper(count, n, math.log(delta) - log_size) for count in set(errors.values())}
    models = tuple(Model(name, count, count / n, count / n + term, upper[count]) for name, count in errors.items())
    return Certificate(n, len(models), float(delta), min(errors, key=errors.__getitem__), models)
