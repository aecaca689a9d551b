"""The numbers behind the charts, for a CSV file."""

from collections.abc import Iterator

from tui_erm.core.live.shown import Scores
from tui_erm.core.scenario import stored
from tui_erm.core.studies.selection import choosing
from tui_erm.ui.charts.chart import Record
from tui_erm.ui.views.errors.places import SizedScene

COLUMNS = (
    *("size", "n", "trials", "bayes_risk", "approximation_error", "estimation_error", "true_risk", "empirical_risk"),
    *("srm_objective", "average", "squared_bias", "variance", "picked_by_srm", "picked_by_holdout"),
    "picked_by_cv",
)
FROM_THE_RUN = ("bayes_risk", "approximation_error", "average", "squared_bias", "variance")


def rows_by_size(scene: SizedScene) -> Iterator[Record]:
    for place, scores in scene.tradeoff.scores.items():
        run = scene.tradeoff.results.get(place)
        yield {
            "size": stored(scene.scenario.family.size(scene.distribution)),
            "size" if scene.is_size else scene.experiment.tuned: stored(scene.sizes[place]),
            "n": scene.settings.n,
            "trials": scores.trials,
            **{name: getattr(run, name) for name in FROM_THE_RUN if run},
            "estimation_error": run and run.estimation_error and run.estimation_error.value,
            "true_risk": run and run.true_risk.value,
            "empirical_risk": scores.empirical_risk.value,
            "srm_objective": _srm_sum(scene, place, scores),
        }


def rows_along_n(scene: SizedScene) -> Iterator[Record]:
    if not (curve := scene.results.curve):
        return
    size = stored(scene.scenario.value(scene.experiment.tuned))
    for row, n in enumerate(map(int, curve.n)):
        true = None if curve.true is None else curve.true[row]
        risks = {"true_risk": true, "empirical_risk": curve.empirical[row]}
        yield {"size": size, "n": n, "trials": int(curve.trials[row]), **risks}


def _srm_sum(scene: SizedScene, place: int, scores: Scores) -> float | None:
    """The mean of what SRM minimises, at one size."""
    if not (scene.bounded and scene.is_size):
        return None
    srm = choosing(scene.experiment, "srm", scene.sizes)
    term = srm.candidates[place].guarantees.term(scene.settings.n)
    return None if term is None else scores.empirical_risk.value + term
