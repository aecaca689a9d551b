"""Distributions that several tests share."""

import numpy as np

from tui_erm.core.distributions.base import Noise
from tui_erm.core.distributions.blobs import Blob, Blobs
from tui_erm.core.distributions.circle import Circle
from tui_erm.core.distributions.square import Square, Target

RECTANGLE = Square(Target(rectangle=(-0.7, 0.5, -0.4, 0.6)))  # of mass 0.3
TWO_BLOBS = Blobs((Blob(1, (1, 0), 1), Blob(-1, (-1, 0), 1)))
ARCS = Blobs(
    tuple(
        Blob(label, (label * (np.cos(angle) - 0.5), label * (np.sin(angle) - 0.25)), 0.3)
        for label in (1, -1)
        for angle in np.linspace(0, np.pi, 4)
    )
)
PLANES = {
    "rectangle": RECTANGLE,
    "noisy line": Square(Target(line=(1, -2, 0.4)), noise=Noise(positive=0.2, negative=0.1)),
    "random line": Square("random-line", noise=0.05),
    "arcs": ARCS,
    "uneven blobs": Blobs((Blob(1, (0, 0), 2, 5), Blob(-1, (1, 1), 0.05), Blob(-1, (-2, 0), 0.7, 2)), noise=0.1),
    "circle": Circle(outer_area=3, inner_area=1, noise=Noise(positive=0.7, negative=0.05)),
}


def of_trial(law, index):
    """The law of one sample of a batch, in which each may have a line of its own."""
    return Square(Target(line=tuple(law.lines[:, index])), noise=law.noise) if hasattr(law, "lines") else law
