"""On paper every step is in sight at once. This finds what one step would give away of another's answer."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from tui_erm.ui.charts.axes import LogAxis
from tui_erm.ui.charts.chart import Chart
from tui_erm.ui.charts.text import bare
from tui_erm.ui.lessons import placeholders
from tui_erm.ui.lessons.numbers import NUMBERS
from tui_erm.ui.state.lesson import Step
from tui_erm.ui.state.scene import Scene
from tui_erm.ui.views import applies, view_of

OF_ONE_SAMPLE = {"shown", "profile", "training"}
PICTURE = {"sample", "rule", "target"}  # the parts that show no average


class Page(Struct, frozen=True):
    """A step, with its results before and after its question is answered."""

    number: int
    step: Step
    asked: Scene
    answered: Scene


class Spoilers(Struct, frozen=True):
    """What a step must keep back."""

    numbers: frozenset[str] = frozenset()  # of its words
    truth: bool = False  # of its figure
    figure: bool = False  # all of it, since even a learner could read an answer there


def find(page: Page, pages: Sequence[Page]) -> Spoilers:
    numbers: set[str] = set()
    truth = figure = False
    for question in pages:
        if question is page or not question.step.ask or not _same_world(page, question):
            continue
        same_class = _draws_class_of(page, question)
        figure |= _draws_hidden_rule(page, question)
        for name in _asked_for(question.step):
            numbers.update(_quoting(page, question, name))
            truth |= same_class and NUMBERS[name].truth and _could_show(page, name)
            figure |= _is_set_to(page, question, name) or (same_class and _learner_reads(page, question, name))
    return Spoilers(frozenset(numbers), truth, figure)


def charts_of(scene: Scene) -> list[Chart]:
    columns = view_of(scene.state).panels(scene) if applies(scene.state) else []
    return [panel for column in columns for panel in column if isinstance(panel, Chart)]


def _asked_for(step: Step) -> list[str]:
    """A fixed answer is taken to rest on the truths that explain it, or else on the true risk."""
    explaining = [name for name in placeholders.numbers_in(step.text) if NUMBERS[name].truth]
    return placeholders.numbers_in(step.answer) or explaining or ["true_risk"]


def _value(name: str, page: Page) -> str | None:
    number, scene = f"{{{name}}}", page.answered
    return bare(placeholders.fill(number, scene)) if placeholders.is_known(number, scene) else None


def _world(page: Page) -> object:
    scenario = page.step.scenario
    if not view_of(page.answered.state).uses_scenario:
        return scenario.board.kind
    return scenario.distribution, scenario.settings.repeats, scenario.settings.shift


def _same_world(page: Page, question: Page) -> bool:
    """Numbers of different worlds agree only by chance."""
    return not (page.step.alone or question.step.alone) and _world(page) == _world(question)


def _same_kind(page: Page, question: Page) -> bool:
    return page.step.scenario.family.kind == question.step.scenario.family.kind


def _draws_class_of(page: Page, question: Page) -> bool:
    """Some charts draw every class, or every size of one."""
    scene = page.answered
    view = scene.scenario.display.view
    if not view_of(scene.state).uses_scenario:
        return len(scene.scenario.board.points) == len(question.step.scenario.board.points)
    if scene.shows("classes", usually=False):
        return True
    if view == "errors" or (scene.sizing and view != "train"):
        return _same_kind(page, question)
    return scene.scenario.family == question.step.scenario.family


def _draws_hidden_rule(page: Page, question: Page) -> bool:
    """Whether it draws the very rule that the question keeps for its answer."""
    is_kept_back = question.answered.shows("rule", usually=False) and not question.asked.shows("rule")
    is_the_same = page.step.scenario.experiment == question.step.scenario.experiment
    return is_kept_back and is_the_same and page.asked.shows("rule", usually=False)


def _runs_along_n(page: Page) -> bool:
    return any(chart.key == "n" and isinstance(chart.x, LogAxis) for chart in charts_of(page.asked))


def _could_show(page: Page, name: str) -> bool:
    """Only a chart along N tells how many points are enough. Any other truth might be anywhere."""
    return not name.startswith("enough.") or page.step.readout or _runs_along_n(page)


def _quoting(page: Page, question: Page, name: str) -> Iterator[str]:
    """The numbers in its words that equal the answer, or are the same truth at another N or on average."""
    if not _same_kind(page, question):
        return
    for quoted in placeholders.numbers_in(" ".join([page.step.ask or page.step.text, *page.step.choices])):
        is_akin = NUMBERS[name].truth and _quantity(quoted) == _quantity(name) and _draws_class_of(page, question)
        if is_akin or _value(quoted, page) == _value(name, question):
            yield quoted


def _quantity(name: str) -> str:
    return name.removeprefix("mean_").removeprefix("median_")


def _is_set_to(page: Page, question: Page, name: str) -> bool:
    """Whether the answer is its N or the size of its class, which a caption gives."""
    settings = ("n", page.step.scenario.family.control)
    values = (_value(each, page) for each in settings if each in NUMBERS)
    return _same_kind(page, question) and _value(name, question) in values


def _learner_reads(page: Page, question: Page, name: str) -> bool:
    """Whether an answer that needs no truth is there: at the step's N, or along a chart."""
    step, asked = page.step, question.step.scenario
    if NUMBERS[name].truth:
        return False
    is_of_one_sample = NUMBERS[name].part in OF_ONE_SAMPLE
    if step.show is not None and step.show <= PICTURE and not (step.readout or is_of_one_sample):
        return False
    if _runs_along_n(page) and step.scenario.settings.bound == asked.settings.bound:
        return True
    return not step.ask and _value(name, page) == _value(name, question)
