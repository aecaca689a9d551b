"""The terms of a linear predictor: 1, each input, and their products up to some degree."""

import math
from functools import partial

import numpy as np
from msgspec import Struct

from tui_erm.core.learners.trained.run import Rule
from tui_erm.core.numerics.arrays import Floats, Numbers
from tui_erm.core.shapes import HalfPlane


class Monomials(Struct, frozen=True):
    inputs: int
    degree: int

    @property
    def count(self) -> int:
        return math.comb(self.inputs + self.degree, self.degree)

    def of(self, x: Numbers) -> Floats:
        """From [..., input, point] to [..., term, point]. Each term is an earlier one times an input."""
        terms = np.empty((*x.shape[:-2], self.count, x.shape[-1]))
        terms[..., 0, :] = 1
        if self.degree:
            terms[..., 1 : self.inputs + 1, :] = x
        place = self.inputs + 1
        for power in range(1, self.degree):
            end = place  # of this power's terms, among which those with no input before k come last
            for k in range(self.inputs):
                count = math.comb(self.inputs - k + power - 1, power)
                earlier, new = terms[..., end - count : end, :], terms[..., place : place + count, :]
                np.multiply(earlier, x[..., k, None, :], out=new)
                place += count
        return terms

    def rule(self, w: Floats) -> Rule:
        return Rule(partial(self._score, w), partial(_half_plane, w) if self.degree <= 1 else None)

    def _score(self, w: Floats, x: Numbers) -> Floats:
        with np.errstate(over="ignore", invalid="ignore"):  # a wild outlier outside the sample may get any label
            return w[0] + w[1:] @ x if self.degree == 1 else w @ self.of(x)


def as_lines(w: Floats) -> Floats:
    """From weights [trial, term] of degree 0 or 1 on the plane, to the a, b and c of ax + by + c, as [3, trial]."""
    abc = np.zeros((3, len(w)))
    abc[2] = w[:, 0]
    abc[: w.shape[1] - 1] = w[:, 1:].T
    return abc


def _half_plane(w: Floats) -> HalfPlane:
    return HalfPlane(as_lines(w[None])[:, 0])
