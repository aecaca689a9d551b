"""A table of labelled examples, as the core sees it."""

from dataclasses import dataclass

from tui_erm.core.numerics.arrays import Bools, Floats


@dataclass(frozen=True, eq=False)
class Dataset:
    """Columns by name, in the file's order. A column of 0s and 1s can be both a feature and a prediction."""

    label: str
    label_names: tuple[str, str]  # how the file spells −1 and +1
    labels: Bools
    features: dict[str, Floats]
    predictions: dict[str, Bools]
    left_out: dict[str, str]  # the reason for each column that is in neither
