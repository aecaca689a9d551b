"""Each member's own chance of an event: a large gap; or, for failure in a realisable class, being bad yet perfect."""

from collections.abc import Iterator

import numpy as np

from tui_erm.core.numerics import binomial
from tui_erm.core.numerics.arrays import Bools, Floats, Ints, Numbers
from tui_erm.core.numerics.strict import counts_outside, exceeds
from tui_erm.core.studies.events import Event

CHUNK = 20_000
ALIKE = 5e-4  # the most by which the logarithms of two tails may differ, for them to be worked out as one
NEGLIGIBLE = 70  # a tail whose logarithm is this far below the largest adds nothing that a float holds


def limits(event: Event, risks: Floats, n: int, epsilon: float) -> tuple[Floats, Floats]:
    """A member's event is that it errs at most so few times, or at least so many."""
    if event == "gap":
        return counts_outside(risks, n, epsilon)
    return np.where(exceeds(risks, epsilon), 0.0, -1.0), np.full(risks.shape, n + 1.0)


def have_event(event: Event, errors: Numbers, risks: Floats, n: int, epsilon: float) -> Bools:
    """[member, sample], as the errors are. A good rule never has the event of failure."""
    below, above = limits(event, risks[:, None], n, epsilon)
    return (errors <= below) | (errors >= above)


def tails(event: Event, risks: Floats, n: int, epsilon: float) -> Floats:
    """The logarithms of each member's chances of too few errors and of too many, as two rows."""
    if event == "gap":
        return binomial.log_outside(*counts_outside(risks, n, epsilon), n, risks)
    with np.errstate(divide="ignore"):
        perfect = np.where(exceeds(risks, epsilon), n * np.log1p(-risks), -np.inf)
    return np.stack([perfect, np.full(len(risks), -np.inf)])


def tails_by_chunk(
    event: Event, risks: Floats, log_counts: Floats, n: int, epsilon: float
) -> Iterator[tuple[slice, Floats]]:
    """The same for any number of risks, each shared by e^log_counts members. A large class takes two savings."""
    chunks = [slice(start, start + CHUNK) for start in range(0, len(risks), CHUNK)]
    if len(chunks) == 1 or event == "failure":
        yield from ((chunk, tails(event, risks[chunk], n, epsilon)) for chunk in chunks)
        return
    some = slice(None, None, len(chunks))
    least_of_note = (_ceilings(risks[some], n, epsilon) + log_counts[some]).max() - NEGLIGIBLE
    for chunk in chunks:
        starts = _starts_of_alike(risks[chunk], log_counts[chunk], n, epsilon)
        sizes = np.diff(starts, append=len(risks[chunk]))
        means = np.add.reduceat(risks[chunk], starts) / sizes
        below, above = counts_outside(risks[chunk][starts], n, epsilon)
        of_note = _ceilings(means, n, epsilon) + log_counts[chunk][starts] > least_of_note
        logs = np.full((2, len(starts)), -np.inf)
        logs[:, of_note] = binomial.log_outside(below[of_note], above[of_note], n, means[of_note])
        yield chunk, logs.repeat(sizes, axis=1)


def _ceilings(risks: Floats, n: int, epsilon: float) -> Floats:
    """Chernoff's bound is quick, and within a factor √(8N) of the tail."""
    below, above = counts_outside(risks, n, epsilon)
    return np.maximum(binomial.log_chernoff(below, n, risks), binomial.log_chernoff(above, n, risks))


def _starts_of_alike(risks: Floats, log_counts: Floats, n: int, epsilon: float) -> Ints:
    """Neighbours are alike if their tails are so close that the tail at their mean risk is their mean tail, to 1e-7."""
    slope = n * epsilon + np.sqrt(n) + 1  # of a tail's logarithm, against the log odds of the risk
    with np.errstate(divide="ignore"):
        level = np.floor(np.log(risks / (1 - risks)) * slope / ALIKE)
    below, above = counts_outside(risks, n, epsilon)
    differs = _changes(level) | _changes(below) | _changes(above) | _changes(log_counts)
    return np.append(0, np.flatnonzero(differs) + 1)


def _changes(values: Floats) -> Bools:
    return values[1:] != values[:-1]
