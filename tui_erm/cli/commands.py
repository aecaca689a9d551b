"""The commands that print results, and the entry to all commands."""

import gc
import re
import sys
from contextlib import nullcontext
from typing import Any

import click

from tui_erm import __version__
from tui_erm.cli import options, screens
from tui_erm.cli.certify import certify
from tui_erm.cli.output import emit, for_people, progress_bar, report, table
from tui_erm.cli.serve import serve
from tui_erm.cli.statuses import BAD_INPUT, CRASHED, INTERRUPTED
from tui_erm.cli.worked import worked
from tui_erm.core import homework
from tui_erm.core.numerics.announcing import announcing_compilation
from tui_erm.core.theory.calculator import KINDS
from tui_erm.errors import InputError, SettingError, WorkerError
from tui_erm.notation import flag_of, plain

HELP_FLAGS = ["-h", "--help"]
# As messages name them: `positive`, or `label = 3`.
TABLE_KEY = re.compile(r"`(label|positive|ignore|use|distinct|header|decimal|encoding)(?: = ([^`]+))?`")


@click.group(
    context_settings={"help_option_names": HELP_FLAGS, "max_content_width": 100},
    commands=[screens.play, screens.snapshot, screens.figure, screens.lesson, serve, certify],
    subcommand_metavar="[SCENARIO] [SETTINGS] | COMMAND [ARGS]...",
)
@click.version_option(__version__, message="tui-erm %(version)s")
def cli() -> None:
    """A playground for empirical risk minimisation: the truth beside the bound.

    With no command it opens the playground. SCENARIO is a built-in name, a .toml file, or a CSV file with --label.
    See `tui-erm play --help` for the settings.
    """


def dispatch(arguments: list[str]) -> int:
    if not arguments or arguments[0] not in (*cli.commands, *HELP_FLAGS, "--version"):
        arguments = ["play", *arguments]
    if arguments[0] == "play" and sys.stdout and sys.stdout.isatty():
        gc.disable()  # imports make many objects and no garbage; `launch` turns it on again
    try:
        with announcing_compilation(_say_compiling):
            return cli.main(arguments, "tui-erm", standalone_mode=False) or 0
    except click.Abort as abort:
        if isinstance(abort.__cause__, EOFError):  # click takes it for ctrl+d, but we prompt for nothing
            raise abort.__cause__ from None
        return INTERRUPTED
    except WorkerError as error:
        print(f"Error: {error}", file=sys.stderr)
        return CRASHED
    except click.ClickException as error:
        message = " ".join(error.format_message().split())
    except InputError as error:
        message = _with_flags(error)
    print(for_people(f"Error: {plain(message)}"), file=sys.stderr)
    return BAD_INPUT


def _say_compiling(kind: str) -> None:
    print(f"Compiling the learner '{kind}' for its first use. This takes a few seconds.", file=sys.stderr, flush=True)


def _with_flags(error: InputError) -> str:
    from tui_erm.core.learners.registry import ALL_SETTINGS

    message = str(error)
    names = (*ALL_SETTINGS, *homework.GIVENS, "one_sided", "trials", "workers", "size", "classes")
    for name in names if isinstance(error, SettingError) else ():
        message = message.replace(f"`{name}`", flag_of(name))
    return TABLE_KEY.sub(_table_flag, message)


def _table_flag(key: re.Match[str]) -> str:
    value = re.sub(r'^"([\w.,]+)"$', r"\1", key[2] or "")
    return f"--{key[1]} {value}".rstrip()


@cli.command("list")
def list_scenarios() -> None:
    """List the built-in scenarios."""
    from tui_erm.files import BUILT_IN
    from tui_erm.files.scenarios import built_in
    from tui_erm.files.toml import read_toml

    files = {name: read_toml(BUILT_IN / f"{name}.toml") for name in built_in()}
    rows = [
        (name, ", ".join(each["kind"] for each in file["class"]), file["description"]) for name, file in files.items()
    ]
    emit(table(("scenario", "classes", "about"), rows))


@cli.command(cls=options.TakesParameters)
@options.experiment
@click.option("--each", is_flag=True, help="Print the two risks of every trial, in place of a summary.")
def run(scenario: str, style: str, each: bool, trials: Any, workers: Any, **settings: Any) -> None:
    """Run the learner on many samples, and compare it with the bounds."""
    from tui_erm import api
    from tui_erm.cli import each_trial, reports

    with progress_bar("Simulating") as progress:
        opened = api.load(scenario, progress=progress, **settings)
        if each:
            risks = api.trials(opened, trials=trials, workers=workers, progress=progress)
        else:
            result = api.run(opened, trials=trials, workers=workers, progress=progress)
    if each:
        # On a terminal, the rows themselves show the progress.
        with nullcontext(lambda _: None) if sys.stdout.isatty() else progress_bar("Writing") as progress:
            for text in each_trial.written(risks, style, progress):
                emit(text)
    else:
        report(style, result, lambda: reports.run(result, opened))


@cli.command(cls=options.TakesParameters)
@options.experiment
@click.option("--over", metavar="SETTING", required=True, help="The setting to vary, such as n or penalty.")
@click.option("--values", metavar="10,20,50", required=True, help="Its values, separated by commas.")
def sweep(scenario: str, over: Any, values: str, style: str, trials: Any, workers: Any, **settings: Any) -> None:
    """Run once for each value of one setting."""
    from tui_erm import api
    from tui_erm.cli import reports

    with progress_bar("Simulating") as progress:
        opened = api.load(scenario, progress=progress, **settings)
        results = api.sweep(opened, over, values.split(","), trials=trials, workers=workers, progress=progress)
    report(style, results, lambda: reports.sweep(results, opened, results.over))


@cli.command(cls=options.TakesParameters)
@options.experiment
@click.option("--classes", metavar="A,B", help="Only these, each with any settings of its own: polynomial:degree=4.")
def compare(scenario: str, classes: str | None, style: str, trials: Any, workers: Any, **settings: Any) -> None:
    """Fit every class on the same samples, and rank them.

    A setting such as --degree or --select goes to each class that can take it.
    """
    from tui_erm import api
    from tui_erm.cli import comparison

    opening = {name: settings.pop(name) for name in api.OPENING if name in settings}
    with progress_bar("Comparing") as progress:
        opened = api.load(scenario, progress=progress, **opening)
        found = api.compare(opened, classes=classes, trials=trials, workers=workers, progress=progress, **settings)
    if style == "csv":  # stdout stays one table
        print(for_people(comparison.verdict(found)), end="", file=sys.stderr)
    report(style, found.classes if style == "csv" else found, lambda: comparison.described(found, opened))


@cli.command(cls=options.TakesParameters)
@options.experiment
def proof(scenario: str, style: str, trials: Any, workers: Any, **settings: Any) -> None:
    """Evaluate each step of both proofs."""
    from tui_erm import api
    from tui_erm.cli import reports

    with progress_bar("Proving") as progress:
        opened = api.load_for_proof(scenario, progress=progress, **settings)
        result = api.proof(opened, population=settings["population"], trials=trials, workers=workers, progress=progress)
    report(style, result, lambda: reports.proof(result, opened))


@cli.command()
@click.argument("kind", metavar="|".join(KINDS))
@options.together(*map(options.flag, homework.GIVENS.values()))
@click.option("--one-sided", is_flag=True, help="For hoeffding: bound the true risk from above only.")
@options.output_format
def bound(kind: str, style: str, **givens: Any) -> None:
    """Solve a bound for the one quantity left out.

    These four say that, with N points, this event has a chance of at most delta:

    \b
    hoeffding   some rule's empirical and true risk differ by more than epsilon
    vc          the same, by VC dimension, for a class that may be infinite
    realisable  ERM's true risk is over epsilon, where H holds a perfect rule
    agnostic    ERM's true risk is more than epsilon above the best in H

    binomial and hypergeometric take a count of errors in place of epsilon, and give an upper limit on the true risk.

    \b
    Examples: tui-erm bound hoeffding --epsilon 0.1 --delta 0.05 --hypotheses 61
              tui-erm bound binomial --errors 69 -n 390 --delta 0.05 --hypotheses 61
    """
    solution = homework.bound(kind, **givens)
    report(style, solution, lambda: worked(solution, givens["growth"], givens["one_sided"]))
