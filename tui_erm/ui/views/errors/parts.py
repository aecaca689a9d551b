"""The parts that a true risk is split into."""

from collections.abc import Mapping

from msgspec import Struct

from tui_erm.core.studies.summary import RunResult
from tui_erm.ui.charts.inks import Shade
from tui_erm.ui.views.errors.places import SizedScene


class Part(Struct, frozen=True):
    name: str
    meaning: str
    shade: Shade
    shown_as: str  # its name in a lesson's `show`

    @property
    def column(self) -> str:
        """Its name in a CSV."""
        return {"noise": "bayes_risk", "bias²": "squared_bias"}.get(self.name, self.name.lower().replace(" ", "_"))

    @property
    def short(self) -> str:
        return self.name.removesuffix(" error")


PartsByPlace = dict[float, dict[Part, float]]
BAYES = Part("Bayes risk", "no rule does better, in the class or outside it", Shade.BAYES, "bayes")
APPROXIMATION = Part(
    "approximation error", "the best rule in the class is worse by this much", Shade.APPROXIMATION, "approximation"
)
ESTIMATION = Part("estimation error", "the rule learned from a sample is worse again", Shade.ESTIMATION, "estimation")
EXCESS = Part("excess", "what the class and the sample add; the best is not always known", Shade.EXCESS, "estimation")
NOISE = Part("noise", "no curve can do better", Shade.BAYES, "bayes")
BIAS = Part("bias²", "the average fit misses the target", Shade.APPROXIMATION, "approximation")
VARIANCE = Part("variance", "the fit changes from sample to sample", Shade.ESTIMATION, "estimation")
MEDIAN_EXCESS = Part(
    "median excess", "rare wild fits can upset the mean, bias² and variance", Shade.EXCESS, "estimation"
)


def parts_of(run: RunResult) -> dict[Part, float]:
    """From the bottom up. They add up to the true risk. Without a Bayes risk there are none."""
    if run.bayes_risk is None or run.excess_risk is None:
        return {}
    if run.squared_bias is not None and run.variance is not None:
        return {NOISE: run.bayes_risk, BIAS: run.squared_bias, VARIANCE: run.variance}
    if run.loss == "squared":
        return {NOISE: run.bayes_risk, MEDIAN_EXCESS if run.average == "median" else EXCESS: run.excess_risk.value}
    if run.approximation_error is None or run.estimation_error is None:
        return {BAYES: run.bayes_risk, EXCESS: run.excess_risk.value}
    return {BAYES: run.bayes_risk, APPROXIMATION: run.approximation_error, ESTIMATION: run.estimation_error.value}


def parts_shown(scene: SizedScene, run: RunResult) -> dict[Part, float]:
    """The same, for the chart and its key alike. Where some size has one excess in place of two parts, all do."""
    parts, sizes = parts_of(run), scene.tradeoff.results.values()
    if ESTIMATION in parts and any(EXCESS in parts_of(each) for each in sizes):
        return {BAYES: parts[BAYES], EXCESS: parts[APPROXIMATION] + parts[ESTIMATION]}
    return parts


def parts_by_size(scene: SizedScene) -> PartsByPlace:
    """Medians do not add up, so a line of medians has only the noise under it."""
    parts: PartsByPlace = {place: parts_shown(scene, run) for place, run in scene.tradeoff.results.items()}
    if scene.tradeoff.medians:
        return {place: each if BIAS in each else {NOISE: each[NOISE]} for place, each in parts.items()}
    return parts


def parts_by_n(scene: SizedScene, risks: Mapping[float, float], medians: bool) -> PartsByPlace:
    """Only the top part moves with N."""
    if (bayes := scene.bayes_risk) is None:
        return {}
    floor, rest = {BAYES if scene.bounded else NOISE: bayes}, MEDIAN_EXCESS if medians else EXCESS
    if scene.best_risk is not None and scene.bounded:
        floor[APPROXIMATION], rest = scene.best_risk - bayes, ESTIMATION
    return {n: floor | {rest: risk - sum(floor.values())} for n, risk in risks.items()}
