"""Which step of the training is on screen. It plays by itself, unless `train_step` holds it at one step."""

import math
from typing import cast

from msgspec import Struct
from msgspec.structs import replace

from tui_erm.core.experiment import Experiment
from tui_erm.core.learners.trained.base import Trained
from tui_erm.core.live.training import Moment, least_true
from tui_erm.core.settings import JUDGING_SETTINGS
from tui_erm.notation import real
from tui_erm.ui.state import pacing
from tui_erm.ui.state.scene import Scene
from tui_erm.ui.state.state import State

PLAY_SECONDS, QUICKEST_FRAME, SLOWEST_FRAME = 6, 0.15, 0.6  # for a whole run, and for one picture
SPEEDS = (0.125, 0.25, 0.5, 1, 2, 4)
END = 10**9


class Playhead(Struct, frozen=True):
    """Any run but this one starts from its first step."""

    run: Experiment | None = None
    step: int = 1
    speed: float = 1


def learner(scene: Scene) -> Trained:
    """The view applies only where the learner trains."""
    return cast(Trained, scene.experiment.learner)


def _run(scene: Scene) -> Experiment:
    return scene.results.question.experiment.ignoring(*JUDGING_SETTINGS)


def _step(scene: Scene) -> int:
    state, head = scene.state, scene.state.kept(Playhead)
    if held := scene.scenario.display.train_step:
        return held
    if head.run == _run(scene):
        return head.step
    return 1 if state.animated else END


def seen(scene: Scene) -> tuple[Moment, ...]:
    """The moments up to the one on screen, which is the last."""
    training = scene.results.training
    return training.until(_step(scene)) if training else ()


def is_held(scene: Scene) -> bool:
    return bool(scene.scenario.display.train_step or scene.state.pace.paused)


def is_over(scene: Scene) -> bool:
    training = scene.results.training
    return bool(training and training.finished and _step(scene) >= training.moments[-1].step)


def is_best_of_all(scene: Scene, moment: Moment) -> bool:
    """Whether no later step will beat it."""
    training = scene.results.training
    return bool(training and training.finished and moment is least_true(training.moments))


def last_step(scene: Scene) -> int:
    """Until the run has finished, the furthest that it may go."""
    training = scene.results.training
    return training.moments[-1].step if training and training.finished else learner(scene).steps


def tick_seconds(scene: Scene) -> float | None:
    if not scene.results.training or is_held(scene) or is_over(scene):
        return None
    frame = min(PLAY_SECONDS / last_step(scene), SLOWEST_FRAME)
    return max(frame / scene.state.kept(Playhead).speed, QUICKEST_FRAME)


def tick(scene: Scene) -> State:
    """Each picture multiplies the step by the same factor, so the chart's logarithmic axis fills at a steady pace."""
    training, head = scene.results.training, scene.state.kept(Playhead)
    if not training:
        return scene.state
    step = _step(scene)
    factor = last_step(scene) ** (QUICKEST_FRAME * head.speed / PLAY_SECONDS)
    following = min(max(step + 1, math.floor(step * factor)), training.moments[-1].step)
    return scene.state.keeping(replace(head, run=_run(scene), step=following))


def play_from(step: int, scene: Scene) -> State:
    state = pacing.toggle_pause(scene) if scene.state.pace.paused else scene.state
    return state.showing(train_step=0).keeping(replace(state.kept(Playhead), run=_run(scene), step=step))


def toggle_pause(scene: Scene) -> State:
    """At the end there is nothing to pause, so it plays again."""
    moments = seen(scene)
    step = moments[-1].step if moments else scene.scenario.display.train_step or 1
    if is_over(scene):
        return play_from(1, scene)
    return play_from(step, scene) if is_held(scene) else scene.state.showing(train_step=step)


def move(direction: int, scene: Scene) -> State:
    """Hold it at the next moment, or at the one before."""
    if not (training := scene.results.training):
        return scene.state
    place = min(max(len(seen(scene)) - 1 + direction, 0), len(training.moments) - 1)
    return scene.state.showing(train_step=training.moments[place].step)


def to_best(scene: Scene) -> State:
    if not (training := scene.results.training):
        return scene.state
    if not (best := least_true(training.moments)):
        return scene.state.saying("Only the true risk tells which step was best, and a learner never sees it.")
    return scene.state.showing(train_step=best.step)


def change_speed(direction: int, scene: Scene) -> State:
    head = scene.state.kept(Playhead)
    speed = SPEEDS[min(max(SPEEDS.index(head.speed) + direction, 0), len(SPEEDS) - 1)]
    return scene.state.keeping(replace(head, speed=speed)).saying(f"It plays at {real(speed)} times the usual speed.")
