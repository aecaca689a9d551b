"""Being the learner: the keys and the mouse that move the placed rule."""

import math
from functools import partial

import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from tui_erm.core.absent import why_meaningless
from tui_erm.core.placed.geometry import as_predictor, kinds_on, nearest_member, starting_rule
from tui_erm.core.placed.rule import Placed
from tui_erm.core.settings import SETTINGS
from tui_erm.ui.charts.canvas import Spot
from tui_erm.ui.state import changes
from tui_erm.ui.state.action import Action
from tui_erm.ui.state.controls import FOCUS_KEYS, present_name
from tui_erm.ui.state.scene import Scene
from tui_erm.ui.state.state import State
from tui_erm.ui.views.pictures import Subject
from tui_erm.ui.views.view import KeyHelp

Point = tuple[float, float]
STEPS_ALONG, STEPS_ACROSS, DEGREES = 100, 40, 5  # presses to cross a line or the plane; the turn of one press


class Placing(Struct, frozen=True):
    upper_corner: bool = True  # which corner of a rectangle the arrows move
    anchor: Point = (0, 0)  # where the mouse went down


def is_on(state: State) -> bool:
    if state.scenario.settings.rule is None:
        return False
    if state.step and state.step.parts is not None:
        return "mine" in state.step.parts
    return state.scenario.display.placing


def _rule(scene: Scene) -> Placed:
    assert scene.settings.rule is not None
    return scene.settings.rule


def _placed(scene: Scene, kind: str, *numbers: float) -> State:
    """On a grid of such rules it goes to the nearest member, so that the bound for H covers it."""
    rule = Placed(kind, tuple(float(f"{number:.12g}") for number in numbers))
    return changes.set_to(scene.state, "rule", nearest_member(rule, scene.experiment.hypotheses) or rule)


def begin(scene: Scene) -> State:
    distribution = scene.distribution
    if why := why_meaningless("rule", scene.experiment):
        return scene.state.saying(why)
    rule = scene.settings.rule or starting_rule(kinds_on(distribution)[0], distribution)
    state = _placed(scene, rule.kind, *rule.numbers).keeping(Placing())
    return replace(state.showing(truth=False, placing=True), detailed=False)


def _leave(control: str, scene: Scene) -> State:
    """The rule stays, for the Gap view."""
    state = scene.state.showing(truth=True, placing=False)
    return replace(state, focus=present_name(state.scenario, control))


def _remove(scene: Scene) -> State:
    return changes.set_to(scene.state.showing(truth=True), "rule", None)


def _next_kind(scene: Scene) -> State:
    distribution = scene.distribution
    kinds = kinds_on(distribution)
    if len(kinds) == 1:
        return scene.state.saying("On a line, a threshold is the one rule that can be placed.")
    rule = starting_rule(kinds[(kinds.index(_rule(scene).kind) + 1) % len(kinds)], distribution)
    return _placed(scene, rule.kind, *rule.numbers)


def _other_corner(scene: Scene) -> State:
    placing = scene.state.kept(Placing)
    return scene.state.keeping(replace(placing, upper_corner=not placing.upper_corner))


def _flipped(rule: Placed) -> Placed:
    """The same line, with +1 on its other side."""
    degrees, offset = rule.numbers
    return Placed(rule.kind, ((degrees + 180) % 360, 0.0 - offset))


def _flip(scene: Scene) -> State:
    if (rule := _rule(scene)).kind != "line":
        return scene.state.saying(f"Only a line can be flipped, and yours is a {rule.kind}.")
    return _placed(scene, rule.kind, *_flipped(rule).numbers)


def handle(scene: Scene) -> Point | None:
    """The corner of a rectangle that the arrows move."""
    if (rule := _rule(scene)).kind != "rectangle":
        return None
    left, right, bottom, top = rule.numbers
    return (right, top) if scene.state.kept(Placing).upper_corner else (left, bottom)


def _try_again(scene: Scene) -> State:
    return changes.new_sample(scene.state.showing(truth=False))


def _round_to(number: float, step: float) -> float:
    """No more digits than a step has."""
    return round(number, 1 - math.floor(math.log10(step)))


def _moved(number: float, direction: int, low: float, high: float, steps: int) -> float:
    step = (high - low) / steps
    return _round_to(min(max(number + direction * step, low), high), step) if direction else number


def _move(across: int, up: int, scene: Scene) -> State:
    rule, subject = _rule(scene), Subject.of(scene)
    if rule.kind in ("threshold", "disc"):
        moved = Placed(rule.kind, (_moved(rule.numbers[0], across + up, *subject.line.span, STEPS_ALONG),))
        hypotheses = scene.experiment.hypotheses
        if nearest_member(moved, hypotheses) == rule:  # the grid is coarser than a step
            moved = nearest_member(rule, hypotheses, across + up) or moved
        return _placed(scene, rule.kind, *moved.numbers)
    left, right, bottom, top = subject.frame
    if rule.kind == "line":
        degrees, offset = rule.numbers
        far = math.hypot(max(-left, right), max(-bottom, top))
        turned = (degrees - DEGREES * across) % 360
        return _placed(scene, "line", turned, _moved(offset, up, -far, far, 2 * STEPS_ACROSS))
    x_low, x_high, y_low, y_high = rule.numbers
    if scene.state.kept(Placing).upper_corner:
        x_high = max(x_low, _moved(x_high, across, left, right, STEPS_ACROSS))
        y_high = max(y_low, _moved(y_high, up, bottom, top, STEPS_ACROSS))
    else:
        x_low = min(x_high, _moved(x_low, across, left, right, STEPS_ACROSS))
        y_low = min(y_high, _moved(y_low, up, bottom, top, STEPS_ACROSS))
    return _placed(scene, "rectangle", x_low, x_high, y_low, y_high)


def _point_at(scene: Scene, spot: Spot, x: int, y: int) -> Point:
    subject = Subject.of(scene)
    on_line = _rule(scene).kind == "threshold"
    left, right, bottom, top = (*subject.line.span, 0, 1) if on_line else subject.frame
    across = min(max((x - spot.x + 0.5) / spot.width, 0), 1)
    down = min(max((y - spot.y + 0.5) / spot.height, 0), 1)
    width, height = right - left, top - bottom
    return _round_to(left + across * width, width / STEPS_ALONG), _round_to(top - down * height, height / STEPS_ALONG)


def press(scene: Scene, spot: Spot, x: int, y: int) -> State:
    state = scene.state.keeping(replace(scene.state.kept(Placing), anchor=_point_at(scene, spot, x, y)))
    return drag(replace(scene, state=state), spot, x, y)


def drag(scene: Scene, spot: Spot, column: int, row: int) -> State:
    """A rectangle or a line runs from where the button went down."""
    rule, (x, y), (x_0, y_0) = _rule(scene), _point_at(scene, spot, column, row), scene.state.kept(Placing).anchor
    if rule.kind == "threshold":
        return _placed(scene, rule.kind, x)
    if rule.kind == "disc":
        return _placed(scene, rule.kind, float(f"{math.pi * (x**2 + y**2):.3g}"))
    if rule.kind == "rectangle":
        if x == x_0 or y == y_0:
            return scene.state.saying("To draw a rectangle, drag from one corner to the opposite one.")
        return _placed(scene, rule.kind, *sorted((x_0, x)), *sorted((y_0, y)))
    if (x, y) == (x_0, y_0):  # until the mouse moves, a line keeps its direction and its side
        return _placed(scene, rule.kind, *_line_through((x, y), rule.numbers[0]).numbers)
    degrees = round(math.degrees(math.atan2(y - y_0, x - x_0)) + 90) % 180
    drawn = _line_through((x_0, y_0), degrees)
    better = min(drawn, _flipped(drawn), key=partial(_errors, scene))
    state = _placed(scene, rule.kind, *better.numbers)
    return state.saying("Its +1 side is the one that errs less. Press y to flip it.")


def _line_through(point: Point, degrees: float) -> Placed:
    offset = point[0] * math.cos(math.radians(degrees)) + point[1] * math.sin(math.radians(degrees))
    return Placed("line", (degrees, float(f"{offset:.3g}")))


def _errors(scene: Scene, rule: Placed) -> int:
    """On the points that have been drawn so far."""
    if not (shown := scene.results.shown):
        return 0
    predicted = as_predictor(rule, scene.distribution).predict(shown.sample.x)
    return int(np.count_nonzero(predicted != shown.sample.y))


BEGIN = Action(("m",), "Be the learner: place a rule of your own", begin, opens_view=True)
KEYS = (
    Action(("left", "<"), "Move your rule left, or turn your line", partial(_move, -1, 0)),
    Action(("right", ">"), "Move your rule right, or turn your line", partial(_move, 1, 0)),
    Action(("up",), "Move your rule up", partial(_move, 0, 1)),
    Action(("down",), "Move your rule down", partial(_move, 0, -1)),
    Action(("tab", "shift+tab"), "The other corner of your rectangle", _other_corner),
    Action(("y",), "Flip your line: +1 on its other side", _flip),
    Action(("r",), "New sample, with the truth hidden", _try_again),
    Action(("v", "enter"), "Type your rule", "type_rule"),
    Action(("k",), "Another kind of rule", _next_kind),
    Action(("del", "backspace"), "Remove your rule", _remove),
    Action(("m", "esc"), "Back to the chart", partial(_leave, "n")),
    *(Action((key,), f"Focus {SETTINGS[name].symbol}", partial(_leave, name)) for key, name in FOCUS_KEYS.items()),
)


def footer(scene: Scene) -> list[KeyHelp]:
    moves = {
        "threshold": [("←→", "move")],
        "disc": [("←→", "resize")],
        "line": [("←→", "turn"), ("↑↓", "slide"), ("y", "flip")],
        "rectangle": [("←→", "width"), ("↑↓", "height"), ("tab", "corner")],
    }[_rule(scene).kind]
    kinds = [("k", "kind")] if len(kinds_on(scene.distribution)) > 1 else []
    return [*moves, ("t", "hide" if scene.results.truth else "show"), ("m", "back"), *kinds, ("r", "resample")]
