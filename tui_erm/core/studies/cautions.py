"""What should be known before a risk on a table is acted on. Each sentence fits in one row of the screen."""

import math

from tui_erm.core.distributions.dataset import Dataset
from tui_erm.core.distributions.table import Table, TableMixture
from tui_erm.core.experiment import Experiment
from tui_erm.core.numerics.estimate import Z
from tui_erm.core.numerics.strict import exceeds
from tui_erm.notation import counted, percent, rounded

MANY_COPIES = 0.05  # of the rows
FEW_ROWS = 200
HARDLY_BETTER = 0.9  # of the risk of always giving the commoner label
DRAWN_ROWS_COUNT = "Population is on, so training rows are scored too, which favours memorising."
LUCK_OF_THE_TABLE = "The intervals cover the choice of rows. More trials do not remove the luck of the table itself."


def cautions(experiment: Experiment, risk: float, judging_learner: bool = True) -> tuple[str, ...]:
    """The gravest first. `risk` is the learner's mean risk on the rows that it did not see."""
    table = experiment.distribution
    if not isinstance(table, Table):
        return ()
    no_better = _no_better(experiment, risk) if judging_learner else None
    return tuple(
        filter(None, [_copies(table), _carried_over(experiment, table), no_better, _rough(experiment, table, risk)])
    )


def _coincide_by_chance(data: Dataset) -> bool:
    """Rows do where there are few possible ones. Those often differ in their labels."""
    return data.disputed > data.duplicates / 2


def _copies(table: Table) -> str | None:
    data = table.data
    if data.duplicates < MANY_COPIES * table.rows or _coincide_by_chance(data):
        return None
    share = percent(round(data.duplicates / table.rows, 2))
    return f"{share} of rows are copies. Unless by chance, they flatter scores. Try distinct."


def _carried_over(experiment: Experiment, table: Table) -> str | None:
    data = table.data
    if not (experiment.settings.shift and data.later) or _coincide_by_chance(data):
        return None
    if (share := data.carried_over / len(data.later.labels)) < MANY_COPIES:
        return None
    return f"{percent(round(share, 2))} of the shifted table's rows are in the first too, which flatters scores."


def _no_better(experiment: Experiment, risk: float) -> str | None:
    rows = experiment.world.in_use
    assert isinstance(rows, Table | TableMixture)
    negatives, positives = rows.label_masses
    baseline = min(negatives, positives)
    if not exceeds(risk, HARDLY_BETTER * baseline):
        return None
    how_much = "hardly" if exceeds(baseline, risk) else "no"
    label = "+1" if positives > negatives else "−1"
    return f"The learner does {how_much} better than always saying {label}, which errs on {percent(baseline)}."


def _rough(experiment: Experiment, table: Table, risk: float) -> str | None:
    shift, later = experiment.settings.shift, table.data.later
    parts = {"unshifted": table.rows - experiment.draws} if shift < 1 else {}
    parts |= {"shifted": len(later.labels)} if shift and later else {}
    part, rows = min(parts.items(), key=lambda each: each[1])
    if table.known or rows >= FEW_ROWS:
        return None
    if len(parts) > 1:
        return f"The {part} share of each true risk rests on only {counted(rows, 'row')}, so it is rough."
    margin = rounded(100 * roughness(risk, rows), 2)
    return f"Each true risk rests on only {counted(rows, 'row')}, so it is rough: give or take {margin}%."


def roughness(risk: float, rows: int) -> float:
    """Half the width of Wilson's 95% interval for a share of so many rows."""
    return Z * math.sqrt(rows * risk * (1 - risk) + Z**2 / 4) / (rows + Z**2)
