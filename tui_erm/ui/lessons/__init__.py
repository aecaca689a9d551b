"""Lesson files: the built-in ones beside this file, and reading any of them."""

from functools import cache
from pathlib import Path
from typing import Annotated, Any

import msgspec

from tui_erm.core.scenario import Scenario
from tui_erm.errors import InputError
from tui_erm.files import scenarios
from tui_erm.files.toml import blame, convert, read_toml
from tui_erm.notation import quoted
from tui_erm.ui.lessons.step_table import StepTable, prose
from tui_erm.ui.state.lesson import Lesson

FOLDER = Path(__file__).parent
BUILT_IN = (
    "overfitting",
    "uniform-convergence",
    "vc-dimension",
    "no-free-lunch",
    "learners",
    "sharper-bounds",
    "assumptions",
)


class _File(msgspec.Struct, forbid_unknown_fields=True):
    step: Annotated[list[dict[str, Any]], msgspec.Meta(min_length=1, max_length=500)]
    title: str = ""
    description: str = ""


@cache
def built_in() -> dict[str, tuple[str, str]]:
    """The title and description of each built-in lesson, by name."""
    files = {name: read_toml(FOLDER / f"{name}.toml") for name in BUILT_IN}
    return {name: (file["title"], file["description"]) for name, file in files.items()}


def locate(source: str) -> Path:
    path = FOLDER / f"{source}.toml" if source in BUILT_IN else Path(source)
    if not path.suffix:
        raise InputError(f"There is no lesson {quoted(source)}. Use a .toml file, or one of: {', '.join(BUILT_IN)}.")
    return path


def load(source: str) -> Lesson:
    """Every step is checked now, so that none can fail in front of a class."""
    path = locate(source)

    @cache
    def open_scenario(name: str) -> Scenario:
        return scenarios.load(path.parent / name if name.endswith(".toml") else name)

    with blame(path):
        file, steps = convert(read_toml(path), _File), []
        title = prose(file.title or path.stem)
        last_named = "threshold"  # which stands behind a step of text alone
        for index, table in enumerate(file.step):
            with blame(f"step {index + 1}" + (f" ({quoted(table['title'])})" if "title" in table else "")):
                step = convert(table, StepTable)
                last_named = step.scenario or last_named
                steps.append(step.checked(open_scenario(last_named), title))
    return Lesson(title, prose(file.description), tuple(steps))
