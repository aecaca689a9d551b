"""The commands that show the playground's screen: live, as a snapshot or a figure, or in a lesson."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click
from msgspec.structs import replace

from tui_erm.cli import options
from tui_erm.cli.output import emit, progress_bar, table
from tui_erm.core.settings import SETTINGS, whole_from
from tui_erm.errors import InputError
from tui_erm.notation import quoted
from tui_erm.ui.terminal.abilities import require_terminal

if TYPE_CHECKING:
    from tui_erm.ui.state.lesson import Lesson

WITHOUT_A_TERMINAL = "use `tui-erm run` for numbers or `tui-erm snapshot` for the screen"


@click.command(cls=options.TakesParameters)
@click.argument("scenario", default="threshold")
@options.settings
@options.screen
def play(**flags: Any) -> int:
    """Open the playground. This is the default command."""
    state, settings = options.open_screen(**flags)
    require_terminal(WITHOUT_A_TERMINAL)
    from tui_erm.ui.app.launch import launch

    return launch(state, settings)


@click.command(cls=options.TakesParameters)
@options.drawing
@click.option("--size", default="80x24", metavar="COLUMNSxROWS", show_default=True)
@click.option("-o", "--output", type=click.Path(path_type=Path), metavar="FILE.svg|FILE.txt", help="Instead of stdout.")
def snapshot(trials: str, workers: str, size: str, output: Path | None, **flags: Any) -> None:
    """Draw the screen as text or SVG, with no terminal."""
    from tui_erm.files.write import write_atomically
    from tui_erm.ui.screen.snapshot import Snapshot

    suffix = output.suffix.lower() if output else ".txt"
    if suffix not in (".svg", ".txt"):
        raise InputError(f"-o {quoted(output)} must end in .svg or .txt.")
    state, _ = options.open_screen(**flags)
    with progress_bar("Simulating") as progress:
        shot = Snapshot.take(state, trials, size, progress, workers)
    picture = shot.svg if suffix == ".svg" else shot.text
    if output:
        write_atomically(output, picture)
    else:
        emit(picture)


@click.command(cls=options.TakesParameters)
@options.drawing
@click.option("--size", default="80x24", metavar="COLUMNSxROWS", show_default=True, help="80x24 is 10 inches by 5.6.")
@click.option("-o", "--output", type=click.Path(path_type=Path), required=True, metavar="FILE.pdf|FILE.png|FILE.svg")
def figure(light: bool, ascii_only: bool, trials: str, workers: str, size: str, output: Path, **flags: Any) -> None:
    """Draw a view as a figure, for slides or a paper."""
    from tui_erm.files.write import write_atomically
    from tui_erm.ui.screen import figure

    kind = figure.kind_of(output)
    state, _ = options.open_screen(**flags)
    with progress_bar("Simulating") as progress:
        drawn = figure.take(state, trials, size, progress, workers)
    write_atomically(output, drawn.as_bytes(kind))


@click.command()
@click.argument("name", required=False, metavar="[NAME|FILE]")
@options.number("--step", whole_from(1, 10**9), "I", default="1", help="The step to start at.")
@click.option("--source", is_flag=True, help="Print the lesson's file, to copy and edit.")
@options.number("--seed", SETTINGS["seed"].parse, "S", help="Draw other samples.")
@click.option("--handout", type=click.Path(path_type=Path), metavar="FILE.html", help="Write a page to print.")
@click.option("--key", is_flag=True, help="With --handout: give the answers too.")
@options.look
def lesson(
    name: str | None,
    step: int,
    source: bool,
    seed: int | None,
    handout: Path | None,
    key: bool,
    light: bool,
    ascii_only: bool,
) -> int:
    """List the guided lessons, play one, or write it as a handout."""
    from tui_erm.ui import lessons

    if key and not handout:
        raise InputError("--key gives a handout's answers. Add --handout FILE.html.")
    if name is None and (handout or seed is not None):
        raise InputError(f"Name a lesson: a .toml file, or one of {', '.join(lessons.BUILT_IN)}.")
    if name is None:
        emit(table(("lesson", "about"), [(name, about) for name, (_, about) in lessons.built_in().items()]))
        return 0
    tour = lessons.load(name).seeded(seed)
    if source:
        emit(lessons.locate(name).read_text("utf-8-sig"))
        return 0
    if handout:
        command = ["tui-erm", "lesson", Path(name).name, *([] if seed is None else ["--seed", str(seed)])]
        _write_handout(tour, command, handout, key)
        return 0
    if step > len(tour.steps):
        raise InputError(f"--step {step} is past the end: this lesson has {len(tour.steps)} steps.")
    require_terminal(WITHOUT_A_TERMINAL)
    from tui_erm.ui.app.launch import launch
    from tui_erm.ui.charts.inks import Look
    from tui_erm.ui.lessons.touring import opening

    return launch(replace(opening(tour, step - 1), look=Look(light, ascii_only)))


def _write_handout(tour: "Lesson", command: list[str], path: Path, with_key: bool) -> None:
    from tui_erm.files.write import write_atomically
    from tui_erm.ui.screen import handout, shell

    if path.suffix.lower() not in (".html", ".htm"):
        raise InputError(f"--handout {quoted(path)} must end in .html. For a PDF, print that page from a browser.")
    with progress_bar("Simulating") as progress:
        page = handout.page(tour, shell.join(command), with_key, progress)
    write_atomically(path, page)
