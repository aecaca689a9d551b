"""What a class answered and drew, as a table. It holds counts alone, so no row leads back to a guest."""

from collections import Counter
from collections.abc import Iterator

from tui_erm.files.records import to_csv
from tui_erm.serve.seats import Seats
from tui_erm.ui.lessons.placeholders import unit_of
from tui_erm.ui.state.lesson import Lesson, Step
from tui_erm.ui.state.scene import Scene
from tui_erm.ui.state.state import State

HEADER = ("step", "title", "what", "value", "unit", "choice", "count")


def as_csv(lesson: Lesson, seats: Seats) -> str:
    rows = [
        (index + 1, step.title, *row) for index, step in enumerate(lesson.steps) for row in _rows(step, index, seats)
    ]
    return to_csv(HEADER, rows)


def _rows(step: Step, index: int, seats: Seats) -> Iterator[tuple[str, float | None, str, str, int]]:
    guesses, scene = Counter(seats.guesses(index)), Scene.unanswered(State(step.scenario, step.origin))
    if step.choices:
        yield from (("choice", position, "", text, guesses[position]) for position, text in enumerate(step.choices, 1))
    else:
        yield from (("guess", value, unit_of(step.answer, scene), "", count) for value, count in guesses.items())
    results = Counter(round(result.value, 12) for result in seats.results(index))
    yield from ((step.each.strip("{}"), value, unit_of(step.each, scene), "", n) for value, n in results.items())
