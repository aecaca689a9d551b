"""What a picture shows: a sample, a rule, and as much of the truth as may be seen."""

from msgspec import Struct

from tui_erm.core.distributions.base import Distribution
from tui_erm.core.numerics.arrays import Bools, Floats, Numbers
from tui_erm.core.numerics.strict import exceeds
from tui_erm.core.predictor import Predictor
from tui_erm.core.sample import Sample
from tui_erm.ui import phrases
from tui_erm.ui.charts.inks import Glyph, Ink
from tui_erm.ui.charts.panel import mark_key
from tui_erm.ui.state.scene import Scene

GLYPHS, INKS, LABELS = (Glyph.NEGATIVE, Glyph.POSITIVE), (Ink.NEGATIVE, Ink.POSITIVE), ("−1", "+1")
LABEL_KEYS = f"{mark_key(INKS[1], GLYPHS[1], 'is +1')}  {mark_key(INKS[0], GLYPHS[0], 'is −1')}"


def _title(scene: Scene) -> str:
    given = scene.results.shown.given if scene.results.shown else None
    if given == "failure" and scene.experiment.learner.is_erm:
        return "ERM fails"
    return "Rigged sample" if given else "One sample"


class Subject(Struct, frozen=True):
    """Whatever has not arrived, or is not to be shown, is None."""

    scene: Scene
    title: str
    sample: Sample | None
    rule: Predictor | None
    law: Distribution | None  # the truth
    owner: str  # of the rule
    ink: Ink = Ink.EMPIRICAL  # of the rule
    cell_edges: Floats | None = None  # where the rule labels cells one by one
    trying: Predictor | None = None  # a rule that the learner is trying, and has not kept
    handle: tuple[float, float] | None = None  # the point of the rule that the keys move
    score: str = ""  # the rule's share of errors on the whole sample, for the title
    by_coins: bool = False  # whether coins gave the labels, so that a table's names for them do not apply

    @classmethod
    def of(cls, scene: Scene) -> "Subject":
        shown, experiment = scene.results.shown, scene.scenario.experiment
        ruled, hypotheses = scene.shows("rule"), experiment.hypotheses
        return cls(
            scene,
            _title(scene),
            sample=shown.sample if shown else None,
            rule=shown.predictor if shown and ruled else None,
            law=shown.law if shown and scene.shows("target") else None,
            owner="ERM" if experiment.learner.is_erm else "rule",
            cell_edges=hypotheses.cell_edges if hypotheses and shown and ruled else None,
        )

    @property
    def says(self) -> str:
        return f"{self.owner} {'say' if self.owner == 'you' else 'says'}"

    @property
    def differs_words(self) -> str:
        """Where labels are noisy, the less likely one is still right now and then."""
        return "wrong on new points" if self.noiseless else "mostly wrong here"

    @property
    def noiseless(self) -> bool:
        return self.scene.bayes_risk is not None and not exceeds(self.scene.bayes_risk, 0)

    @property
    def shifted(self) -> bool:
        """Whether new points can be shown to follow another law than the sample's."""
        return self.law is not None and self.law.in_use is not self.law.in_training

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
