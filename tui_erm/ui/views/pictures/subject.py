"""What a picture shows: a sample, a rule, and as much of the truth as may be seen."""

from typing import Any, cast

import numpy as np
from msgspec import Struct

from tui_erm.core.distributions.base import Distribution
from tui_erm.core.distributions.line import Line
from tui_erm.core.numerics.arrays import Bools, Floats, Numbers
from tui_erm.core.numerics.strict import exceeds
from tui_erm.core.predictor import Predictor
from tui_erm.core.sample import Sample
from tui_erm.ui import phrases
from tui_erm.ui.charts.inks import Glyph, Ink
from tui_erm.ui.charts.panel import mark_key
from tui_erm.ui.state.scene import Scene

Frame = tuple[float, float, float, float]  # x low and high, then y
GLYPHS, INKS, LABELS = (Glyph.NEGATIVE, Glyph.POSITIVE), (Ink.NEGATIVE, Ink.POSITIVE), ("−1", "+1")
LABEL_KEYS = f"{mark_key(INKS[1], GLYPHS[1], 'is +1')}  {mark_key(INKS[0], GLYPHS[0], 'is −1')}"


class Subject(Struct, frozen=True):
    """Whatever has not arrived, or is not to be shown, is None."""

    scene: Scene
    title: str
    sample: Sample | None = None
    rule: Predictor | None = None
    law: Distribution | None = None  # the truth
    yours: bool = False  # whether the user placed the rule
    trying: Predictor | None = None  # a rule that the learner is trying, and has not kept
    handle: tuple[float, float] | None = None  # the point of the rule that the keys move
    score: str = ""  # the rule's share of errors on the whole sample, for the title
    by_coins: bool = False  # whether coins gave the labels, so that a table's names for them do not apply

    @classmethod
    def of(cls, scene: Scene) -> "Subject":
        if not (shown := scene.results.shown):
            return cls(scene, "One sample")
        title = "Rigged sample" if shown.given else "One sample"
        if shown.given == "failure" and scene.experiment.learner.is_erm:
            title = "ERM fails"
        rule = shown.predictor if scene.shows("rule") else None
        return cls(scene, title, shown.sample, rule, shown.law if scene.shows("target") else None)

    @property
    def ink(self) -> Ink:
        return Ink.YOURS if self.yours else Ink.EMPIRICAL

    @property
    def says(self) -> str:
        return "you say" if self.yours else "ERM says" if self.scene.experiment.learner.is_erm else "rule says"

    @property
    def cell_edges(self) -> Floats | None:
        """Where the rule labels cells one by one."""
        hypotheses = self.scene.experiment.hypotheses
        return hypotheses.cell_edges if hypotheses and self.rule and not self.yours else None

    @property
    def noiseless(self) -> bool:
        return self.scene.bayes_risk is not None and not exceeds(self.scene.bayes_risk, 0)

    @property
    def shifted(self) -> bool:
        """Whether new points can be shown to follow another law than the sample's."""
        return self.law is not None and self.law.in_use is not self.law.in_training

    @property
    def laws(self) -> list[Any]:
        """The sample's, and the shifted one where that is shown."""
        return [self.scene.distribution, self.scene.scenario.shifted] if self.shifted else [self.scene.distribution]

    @property
    def frame(self) -> Frame:
        """In the plane or about a curve, it holds them both."""
        frames = np.array([law.frame for law in self.laws])
        return frames[:, 0].min(), frames[:, 1].max(), frames[:, 2].min(), frames[:, 3].max()

    @property
    def line(self) -> Line:
        """On a line, the law of new points, or the sample's where that is hidden."""
        return cast(Line, self.law.in_use if self.law else self.scene.distribution)

    def first_points(self, most: int) -> tuple[Numbers, Bools, Bools]:
        """Their places, their labels, and whether the rule gets each wrong."""
        assert self.sample is not None
        x, y = self.sample.x[:most], self.sample.y[:most]
        return x, y, self.wrong_on(x, y)

    def wrong_on(self, points: Numbers, labels: Bools) -> Bools:
        """None is wrong where no rule is shown."""
        return self.rule.predict(points) != labels if self.rule else labels & False

    def titled(self, drawn: int) -> str:
        """The title, which says so where only some of the points are drawn."""
        if self.sample and drawn < self.sample.n:
            return f"First {drawn:,} points"
        return self.scored_title

    @property
    def scored_title(self) -> str:
        return f"{self.title}: {self.score}" if self.score else self.title

    def hiding(self, visible: int) -> str:
        """A remark, where fewer marks can be seen than the sample has points."""
        if not self.sample or visible == self.sample.n:
            return ""
        return f"{visible:,} of {phrases.setting(self.sample.n)} {'points shown' if self.sample.n < 100 else 'shown'}"
