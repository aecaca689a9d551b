"""Train: how does one sample's predictor take shape, and does more training help?"""

from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from typing import ClassVar

import numpy as np
from msgspec.structs import replace

from tui_erm.core.absent import why_absent
from tui_erm.core.learners.registry import ALL_SETTINGS
from tui_erm.core.sample import Sample
from tui_erm.core.scenario import Display, Scenario
from tui_erm.ui.charts.canvas import Canvas, Spot
from tui_erm.ui.charts.chart import Chart
from tui_erm.ui.charts.text import key
from tui_erm.ui.state.action import Action, Effect
from tui_erm.ui.state.controls import tuned_parameters
from tui_erm.ui.state.scene import Scene
from tui_erm.ui.state.state import State
from tui_erm.ui.views.pictures import Subject, curve, draw_picture, with_picture
from tui_erm.ui.views.train import drawing, playback, words
from tui_erm.ui.views.view import Columns, KeyHelp, View
from tui_erm.ui.views.words import meaning_of, this_pick


def _on_curve(scenario: Scenario) -> bool:
    """A curve is fitted in one step, so the view is its picture alone."""
    return scenario.distribution.domain == "curve"


def _stepping(effect: Effect) -> Effect:
    note = "A curve is fitted in one step. Press r for another sample."
    return lambda scene: scene.state.saying(note) if _on_curve(scene.scenario) else effect(scene)


def _new_sample(scene: Scene) -> State:
    return replace(scene.state, scenario=scene.scenario.resampled())


class TrainView(View):
    name = "Train"
    mishap = None
    guide = (
        "Watch one sample's rule take shape. Training lowers the empirical risk, but the true risk can turn and rise "
        "again: that is overfitting. The star marks where it was least, which the learner itself cannot know."
    )
    sidebar_from = 130
    parts: ClassVar[Mapping[str, str]] = {
        "sample": "the picture of the sample and the rule",
        "empirical": "the empirical risk against the step",
        "true": "the true risk against the step",
        "unseen": "on a table, the risk on the rows not drawn",
        "least": "the mark where the true risk was least",
        "target": "in the picture, where the rule differs from the best rule; on a curve, the target",
        "rule": "on a curve, the fit",
        "others": "on a curve, the fits to other samples",
    }
    actions = (
        Action(("space",), "Pause or go on", _stepping(playback.toggle_pause)),
        Action((".",), "One step on", _stepping(partial(playback.move, 1))),
        Action((",",), "One step back", _stepping(partial(playback.move, -1))),
        Action(("a",), "Play it again", _stepping(partial(playback.play_from, 1))),
        Action(("j",), "Jump to the least true risk", _stepping(playback.to_best)),
        Action(("end",), "Skip to the end", _stepping(partial(playback.play_from, playback.END))),
        Action(("+", "="), "Play faster", _stepping(partial(playback.change_speed, 1))),
        Action(("-", "_"), "Play slower", _stepping(partial(playback.change_speed, -1))),
        Action(("r",), "New sample", _new_sample),
    )
    tick_seconds = staticmethod(playback.tick_seconds)
    tick = staticmethod(playback.tick)

    def basics(self, state: State) -> Iterable[str]:
        """No other fit may stand before the one that is watched, since a fit can take many seconds."""
        if state.playing:  # a lesson's text may quote them
            return super().basics(state)
        return ("shown",) if _on_curve(state.scenario) else ()

    def needs(self, state: State) -> Sequence[str]:
        return ("others",) if _on_curve(state.scenario) else ("training",)

    def obstacle(self, scenario: Scenario) -> str | None:
        if _on_curve(scenario) or not (why := why_absent("training", scenario.experiment)):
            return None
        if scenario.settings.select:
            return f"{why} Turn select off to watch one size."
        if any(family.learner(scenario.distribution).trains for family in scenario.families):
            return f"{why} Press {key('c')} until the class is one that trains, such as a network."
        return f"{why} Press {key('s')} until the scenario is Perceptron or Two moons."

    def controls(self, scenario: Scenario) -> Sequence[str]:
        size = [scenario.family.control] if scenario.family.resizable else []
        return ["n", *size, *tuned_parameters(scenario), *([] if _on_curve(scenario) else ["noise"])]

    def charts(self, scene: Scene) -> list[Chart]:
        return [curve.chart(Subject.of(scene)) if _on_curve(scene.scenario) else drawing.risks(scene)]

    def panels(self, scene: Scene) -> Columns:
        if _on_curve(scene.scenario):
            return with_picture([], replace(Subject.of(scene), title=drawing.TITLE))
        return drawing.panels(scene)

    def draw(self, canvas: Canvas, scene: Scene) -> None:
        if _on_curve(scene.scenario):
            draw_picture(canvas, replace(Subject.of(scene), title=drawing.TITLE))
        else:
            drawing.draw(canvas, scene)

    def sentences(self, scene: Scene) -> list[str]:
        rows = words.curve_sentences(scene) if _on_curve(scene.scenario) else words.sentences(scene)
        if scene.settings.select:
            rows = [rows[0], this_pick(scene)]
        if scene.focus in scene.scenario.family.parameters and not scene.experiment.overrules(scene.state.focus):
            return [*rows, meaning_of(scene, scene.state.focus)]
        return rows

    def hint(self, scene: Scene) -> str:
        if not _on_curve(scene.scenario):
            return words.hint(scene)
        is_set_by_hand = scene.scenario.family.resizable and not scene.settings.select
        resize = f", or {key('h')} and {key('→')} for a curve that bends more" if is_set_by_hand else ""
        return f"Press {key('r')} for another sample{resize}."

    def details(self, scene: Scene) -> list[str]:
        return words.curve_details(scene) if _on_curve(scene.scenario) else words.details(scene)

    def footer(self, scene: Scene) -> list[KeyHelp]:
        keys = [("←→", f"change {ALL_SETTINGS[scene.state.focus].symbol}"), ("↑↓", "control")]
        keys += [*[("c", "class")] * (len(scene.scenario.families) > 1), ("r", "resample")]
        if _on_curve(scene.scenario):
            return [*keys, ("s", "scenario")]
        deed = "replay" if playback.is_over(scene) else "play" if playback.is_held(scene) else "pause"
        return [("space", deed), *keys]

    def press(self, scene: Scene, spot: Spot, x: int, y: int, right_button: bool) -> State:
        return self.drag(scene, spot, x, y)

    def drag(self, scene: Scene, spot: Spot, x: int, y: int) -> State:
        """The chart is a slider for the step."""
        if spot.action != "steps" or not (training := scene.results.training):
            return scene.state
        steps = [each.step for each in training.moments]
        distances = np.abs(drawing.step_axis(scene).unit(steps) - (x - spot.x) / max(spot.width - 1, 1))
        return scene.state.showing(train_step=steps[distances.argmin()])

    def sample(self, scene: Scene) -> Sample | None:
        return scene.results.training.sample if scene.results.training else super().sample(scene)

    def flags(self, display: Display, before: Display) -> list[str]:
        return ["--train-step", str(display.train_step)] if display.train_step != before.train_step else []
