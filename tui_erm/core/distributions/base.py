"""What every distribution offers."""

from collections.abc import Sequence
from typing import Annotated, Any, ClassVar, Literal

import msgspec
import numpy as np

from tui_erm.core.loss import ZERO_ONE, Loss
from tui_erm.core.numerics.arrays import Floats, Numbers
from tui_erm.core.predictor import Predictor
from tui_erm.core.sample import Sample
from tui_erm.core.settings import DEFAULTS, LARGEST_N

# The limits also keep out NaN and infinity.
Chance = Annotated[float, msgspec.Meta(ge=0, le=1)]
Real = Annotated[float, msgspec.Meta(ge=-1e12, le=1e12)]
Positive = Annotated[float, msgspec.Meta(ge=1e-12, le=1e12)]
Domain = Literal["line", "plane", "table", "tosses", "curve"]
Scoring = Literal["exact", "quadrature"]
Columns = list[tuple[str, Sequence[Any]]]


class Spec(msgspec.Struct, frozen=True, forbid_unknown_fields=True, dict=True, tag_field="kind"):
    """A table of a scenario file: its fields are the keys, and its tag is the `kind`."""

    @property
    def kind(self) -> str:
        return str(self.__struct_config__.tag)


class Noise(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """The chance of a flip, by the label before flipping."""

    positive: Chance = 0.0
    negative: Chance = 0.0


class Distribution(Spec, frozen=True, kw_only=True):
    """A law of points x and labels y. Under 0/1 loss, label 0 (False) stands for −1, and label 1 (True) for +1."""

    domain: ClassVar[Domain]
    noise: Chance | Noise = 0.0

    @property
    def settings(self) -> dict[str, Any]:
        """The values of the settings that belong to it."""
        return {"noise": self.noise}

    def having(self, name: str, value: Any) -> "Distribution":
        """With one of those changed."""
        return msgspec.structs.replace(self, **{name: value})

    # What a trial needs

    @property
    def loss(self) -> Loss:
        return ZERO_ONE

    def draw(self, rng: np.random.Generator, n: int) -> Sample:
        x, y = self.draw_points(rng, rng, n)
        return Sample(x, y, n, seed=(int(rng.integers(2**63)),))

    def draw_points(self, x_rng: np.random.Generator, y_rng: np.random.Generator, n: int) -> tuple[Numbers, Numbers]:
        """n labelled points. With two fresh generators, a larger n adds points to these."""
        raise NotImplementedError

    def risk(self, h: Predictor) -> float:
        """The mean loss of any predictor."""
        raise NotImplementedError

    def true_risk(self, h: Predictor, sample: Sample) -> float:
        """Its risk on new points, which depends on the sample only where that uses up rows of a table."""
        return self.risk(h)

    def scoring(self, h: Predictor) -> Scoring:
        """How `risk` scores a predictor like this one."""
        return "exact"

    @property
    def bayes_risk(self) -> float:
        raise NotImplementedError

    @property
    def bayes_scoring(self) -> Scoring:
        return "exact"

    def instance(self, rng: np.random.Generator) -> "Distribution":
        """The law of one trial, which differs from this one only where each trial has a target of its own."""
        return self

    # The assumptions

    @property
    def repeats(self) -> int:
        """How many times each point comes. The points are independent where this is 1."""
        return 1

    @property
    def in_training(self) -> "Distribution":
        """The law of one point of a sample."""
        return self

    @property
    def in_use(self) -> "Distribution":
        """The law that true risks are taken under."""
        return self

    @property
    def as_assumed(self) -> bool:
        """Whether the points are independent draws, from the same law in training and in use."""
        return self.repeats == 1 and self.in_use is self.in_training

    def mixed_with(self, other: Any, share: float) -> "Distribution":
        """1 − share of this law, and that share of another of the same kind. It need only score predictors."""
        raise NotImplementedError

    # What some distributions can add

    @property
    def known(self) -> bool:
        """Whether this is the very law of new points. If not, there is no Bayes risk and no failure to measure."""
        return True

    @property
    def largest_n(self) -> int:
        return LARGEST_N

    @property
    def usual_n(self) -> int:
        """N, until it is set."""
        return DEFAULTS.n

    def following(self, first: "Distribution") -> "Distribution":
        """As the shifted law of another, whose settings have changed."""
        return self

    def scored_on(self, drawn: int) -> str:
        """What a true risk is taken over, in words, once so many different points are drawn."""
        return "new points"

    def gap_stretch(self, drawn: int) -> float:
        """A rule's gap, over its gap to the risk that a bound is about."""
        return 1.0

    def covered_risk(self, h: Predictor, sample: Sample) -> float | None:
        """The risk that a bound is about, where that is not the true risk."""
        return None

    def unshifted_risk(self, h: Predictor, sample: Sample) -> Floats | None:
        """Under a shift: the risk on new points that come as the sample's do, as a batch of one."""
        return None if self.in_use is self.in_training else np.array([self.in_training.true_risk(h, sample)])

    def shows_unseen(self, drawn: int) -> bool:
        """Whether so many draws usually leave enough rows for `unseen_risk` to mean something."""
        return False

    def unseen_risk(self, h: Predictor, sample: Sample) -> float | None:
        """Where the population is finite: the risk on the part that the sample missed, or NaN if it missed none."""
        return None

    def deviation(self, h: Predictor) -> Floats | None:
        """Under squared loss: coordinates of h − target whose squares add up to the excess risk."""
        return None

    def features(self, x: Numbers) -> Floats:
        """The points as rows of numbers, for a learner that knows nothing of the domain."""
        return x.reshape(len(x), -1).astype(float)

    @property
    def feature_notes(self) -> list[str]:
        """Whatever those rows leave out."""
        return []

    def columns(self, x: Numbers) -> Columns:
        """The points' coordinates by name, for export."""
        return [("x", x.tolist())]

    @property
    def notes(self) -> list[str]:
        """Sentences that a user should see before any result, such as what was read from a table."""
        return []

    @property
    def record(self) -> dict[str, object]:
        """The same, as keys of a result."""
        return {}

    # Noise

    @property
    def flips(self) -> tuple[float, float]:
        """The chance of a flip, indexed by label."""
        noise = self.noise
        return (noise.negative, noise.positive) if isinstance(noise, Noise) else (noise, noise)

    def with_noise(self, negative: Any, positive: Any, label: int) -> Any:
        """The mass of one label, from the masses of both before any flip."""
        kept, other = (positive, negative) if label else (negative, positive)
        if not any(self.flips):
            return kept
        return (1 - self.flips[label]) * kept + self.flips[1 - label] * other

    def noisy(self, negative: Any, positive: Any) -> Floats:
        """The same for both, as masses[label]."""
        return np.array([self.with_noise(negative, positive, label) for label in (0, 1)])
