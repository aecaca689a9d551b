"""The ways in which learning can go wrong on a sample."""

from typing import Literal

from tui_erm.core.batch import Batch
from tui_erm.core.numerics.arrays import Bools
from tui_erm.core.numerics.strict import exceeds

Event = Literal["failure", "gap", "learned gap"]  # over ε: the estimation error, some member's gap, the learned rule's


def happened(event: Event, trials: Batch, best_risk: float | None, epsilon: float) -> Bools:
    if event == "gap":
        assert trials.largest_gap is not None
        return exceeds(trials.largest_gap, epsilon)
    if event == "learned gap":
        return exceeds(abs(trials.true - trials.empirical), epsilon)
    assert best_risk is not None
    return exceeds(trials.true - best_risk, epsilon)
