"""The numbers that one guest adds to the class's chart."""

from tui_erm.ui.lessons.marking import guessed_number
from tui_erm.ui.lessons.numbers import NUMBERS
from tui_erm.ui.lessons.placeholders import is_known, numbers_in
from tui_erm.ui.state.lesson import Playing, Step
from tui_erm.ui.state.scene import Scene
from tui_erm.ui.state.together import Result

LIMITS = {"true_risk": "bound", "my_true_risk": "my_bound", "largest_gap": "epsilon"}


def guesses(playing: Playing, scene: Scene) -> tuple[float | None, ...]:
    """The guest's one guess, or none."""
    guess = playing.guess
    if guess.choice:
        return (guess.choice,)
    return (guessed_number(playing.step, guess, scene),) if guess.text else ()


def limit_name(step: Step, scene: Scene) -> str | None:
    """The live number that `each` should not exceed. Where H holds the target, a true risk over ε is a failure."""
    (name,) = numbers_in(step.each)
    return "epsilon" if name == "true_risk" and scene.realisable else LIMITS.get(name)


def result(step: Step, scene: Scene) -> Result | None:
    """Only from the sample that the guest was dealt, or the unlucky would draw again."""
    if not (step.each and scene.scenario == step.scenario and scene.results.facts and is_known(step.each, scene)):
        return None
    (name,), limit = numbers_in(step.each), limit_name(step, scene)
    has_limit = limit and is_known(f"{{{limit}}}", scene)
    return Result(_value(name, scene), _value(limit, scene) if limit and has_limit else None)


def _value(name: str, scene: Scene) -> float:
    number = NUMBERS[name]
    value = number.read(scene)
    assert isinstance(value, int | float)
    return float(value) * (100 if number.is_share(scene) else 1)
