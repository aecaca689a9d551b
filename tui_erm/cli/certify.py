"""The command that bounds the true risk of the best of several models."""

import sys
from decimal import ROUND_CEILING, Context
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from tui_erm.cli import options
from tui_erm.cli.output import figure, for_people, progress_bar, report, table
from tui_erm.core.settings import DEFAULTS, SETTINGS
from tui_erm.notation import left_out_lines, listing, percent, plain, real, whole

if TYPE_CHECKING:
    from tui_erm.core.theory.certify import Certificate, Model


@click.command()
@click.argument("predictions", type=click.Path(path_type=Path))
@options.table
@options.flag(SETTINGS["delta"], default=str(DEFAULTS.delta), show_default=True)
@options.output_format
def certify(predictions: Path, delta: str, style: str, **keywords: Any) -> None:
    """Bound the true risk of the best of several models."""
    from tui_erm.files.tables.certify import certify

    level = SETTINGS["delta"].parse(delta)
    with progress_bar("Reading") as progress:
        found = certify(predictions, delta=level, progress=progress, **keywords)
    if style == "csv":  # stdout stays one table
        print(for_people(_caveats(found)), end="", file=sys.stderr)
    report(
        style, found.models if style == "csv" else found, lambda: _limits(found) + _verdicts(found) + _caveats(found)
    )


def _limits(found: "Certificate") -> str:
    best, rows = found.ranked[0], []
    for model in found.ranked:
        risks = map(figure, (model.empirical_risk, model.hoeffding_upper, model.binomial_upper))
        rows.append((model.name, whole(model.errors), *risks, _standing(model, best)))
    vacuous = ", which is vacuous" if best.hoeffding_upper > 1 else ""
    return (
        table(("model", "errors", "empirical risk", "Hoeffding upper", "binomial upper", "verdict"), rows)
        + f"\nThe best of {whole(found.hypotheses)}, '{plain(best.name)}', errs on {whole(best.errors)} of "
        f"{whole(found.n)} examples ({percent(best.empirical_risk)}).\n"
        f"Except with probability {real(found.delta)}, its true risk is at most {_upward(best.binomial_upper)} "
        f"(Hoeffding's looser limit: {_upward(best.hoeffding_upper)}{vacuous}).\n"
    )


def _standing(model: "Model", best: "Model") -> str:
    if model.errors == best.errors:
        return "best" if model is best else "tied"
    return "worse" if model.worse_than_best else "too close"


def _verdicts(found: "Certificate") -> str:
    best, *others = found.ranked
    openings = {
        "tied": "Tied with it, with as few errors",
        "too close": "These examples cannot tell it apart from",
        "worse": f"Truly worse than it, by a paired test that errs with probability at most {real(found.delta)}",
    }
    groups = {
        opening: [model.name for model in others if _standing(model, best) == standing]
        for standing, opening in openings.items()
    }
    return "".join(f"{opening}: {listing(names)}.\n" for opening, names in groups.items() if names)


def _caveats(found: "Certificate") -> str:
    lines = ["This assumes that:", *(f"  {assumption}" for assumption in found.assumptions)]
    if positive := found.read["positive"]:
        lines.append(f"An error is a mistake about whether the label is {positive}; the other labels count as one")
    lines += [*left_out_lines(found.left_out), *(f"Warning: {warning}." for warning in found.warnings)]
    return "".join(f"{plain(line)}\n" for line in lines)


def _upward(limit: float) -> str:
    """An upper limit is never rounded down."""
    return str(Context(prec=3, rounding=ROUND_CEILING).create_decimal(repr(limit)))
