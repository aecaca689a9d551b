"""What one may claim after choosing the best of K models on N examples."""

import math
from collections.abc import Mapping

import numpy as np
from msgspec import Struct, field
from msgspec.structs import astuple, fields

from tui_erm.core.numerics.arrays import Bools
from tui_erm.core.numerics.binomial import log_one_tail
from tui_erm.core.numerics.strict import exceeds
from tui_erm.core.readable import Readable, html_table
from tui_erm.core.theory.bounds import complexity_term
from tui_erm.core.theory.inversion import binomial_upper

ASSUMPTIONS = (
    "every model was fixed before these examples were seen",
    "all the models that you tried are here",
    "the examples are independent draws like those to come",
)


class Model(Struct, frozen=True):
    """One model's score, and two upper limits on its true risk."""

    name: str
    errors: int
    empirical_risk: float
    hoeffding_upper: float
    binomial_upper: float
    worse_than_best: bool  # in true risk, by a paired test


class Certificate(Readable, Struct, frozen=True):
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

    @property
    def ranked(self) -> list[Model]:
        """From the fewest errors up, so that the best is first."""
        return sorted(self.models, key=lambda model: model.errors)

    def headline(self) -> dict[str, object]:
        best = self.ranked[0]
        return {
            "n": self.n,
            "hypotheses": self.hypotheses,
            "best": self.best,
            "empirical_risk": best.empirical_risk,
            "binomial_upper": best.binomial_upper,
            "warnings": " ".join(self.warnings) or None,
        }

    def _repr_html_(self) -> str:
        columns = [column.name for column in fields(Model)]
        lines = [
            f"The best of {self.hypotheses:,} on {self.n:,} examples is '{self.best}'. Each of the last three "
            f"columns holds for all the models at once, except with probability {self.delta:g}.",
            f"This assumes that: {'; '.join(self.assumptions)}.",
            *(f"Warning: {warning}." for warning in self.warnings),
        ]
        return html_table(columns, map(astuple, self.ranked), lines)


def certificate(wrong: Mapping[str, Bools], delta: float) -> Certificate:
    """Bound the true risk of models, given the examples on which each is wrong."""
    errors = {name: int(np.count_nonzero(rows)) for name, rows in wrong.items()}
    best = min(errors, key=errors.__getitem__)
    n, log_size = len(wrong[best]), math.log(len(errors))
    term = complexity_term(log_size, n, delta)
    # The union bound gives each model δ/K.
    upper = {count: binomial_upper(count, n, math.log(delta) - log_size) for count in set(errors.values())}
    worse = {name: is_worse(rows, wrong[best], len(errors), delta) for name, rows in wrong.items()}
    models = tuple(
        Model(name, count, count / n, count / n + term, upper[count], worse[name]) for name, count in errors.items()
    )
    return Certificate(n, len(models), float(delta), best, models)


def is_worse(wrong: Bools, best_wrong: Bools, models: int, delta: float) -> bool:
    """McNemar's exact test: between equally good models, a fair coin would say which errs where only one does.

    The best was chosen after looking, so δ is split among all the ordered pairs of models.
    """
    lost = int(np.count_nonzero(wrong & ~best_wrong))
    won = int(np.count_nonzero(best_wrong & ~wrong))
    if lost <= won:
        return False
    pairs = models * (models - 1)
    return not exceeds(log_one_tail(lost, lost + won, 0.5), math.log(delta) - math.log(pairs))
