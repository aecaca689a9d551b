"""What each way of choosing a size has picked so far."""

from tui_erm.core.live.tradeoff import sizes_shown
from tui_erm.core.settings import Select
from tui_erm.core.studies.summary import RunResult
from tui_erm.ui.state.scene import Scene


def shares(scene: Scene, way: Select) -> dict[int, float]:
    """Of the samples on which it picks each size, by the size's place."""
    scores = scene.results.choices.scores.get(way) if scene.results.choices else None
    return dict(enumerate(scores.picked.values())) if scores and scores.picked else {}


def usual_size(scene: Scene, way: Select) -> object:
    """The size that it picks most often, or None until that is known."""
    picked = shares(scene, way)
    return sizes_shown(scene.experiment)[max(picked, key=picked.__getitem__)] if picked else None


def run_of(scene: Scene, way: Select) -> RunResult | None:
    return scene.results.choices.results.get(way) if scene.results.choices else None
