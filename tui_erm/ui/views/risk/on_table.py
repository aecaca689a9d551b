"""What Risk says of a table: which rows its numbers rest on, and whether more of them would help."""

from tui_erm.core.distributions.table import SplitTable, Table
from tui_erm.core.live.levelling import levelling
from tui_erm.core.studies.cautions import roughness
from tui_erm.notation import counted, risk, whole
from tui_erm.ui.charts.inks import Ink
from tui_erm.ui.charts.text import inked
from tui_erm.ui.state.scene import Scene
from tui_erm.ui.views.names import TRUE
from tui_erm.ui.views.risk.scores import on_average, usual_bound
from tui_erm.ui.views.words import WHOLE_WORLD, amount, cautions, fitting


def answer(scene: Scene) -> list[str]:
    """The most pressing first, since only three rows are shown."""
    if not scene.distribution.known:
        return [on_average(scene), *cautions(scene), *trend(scene), usual_bound(scene)]
    run, rest = scene.results.run, [*cautions(scene), usual_bound(scene)]
    if scene.experiment.learner.is_erm or not (run and run.unseen_risk):
        return [f"{WHOLE_WORLD}, so the {TRUE} counts rows that were trained on.", on_average(scene), *rest]
    unseen = amount(scene, run.unseen_risk.value, Ink.UNSEEN)
    return [f"It errs on {unseen} of the rows not drawn. {WHOLE_WORLD} here.", on_average(scene), *rest]


def trend(scene: Scene) -> list[str]:
    curve = scene.results.curve
    if scene.distribution.known or not (curve and (found := levelling(curve, scene.experiment))):
        return []
    before, after = (amount(scene, each, Ink.TRUE, decimals=1) for each in found.risks)
    half, largest = map(whole, found.ns)
    end, both = f"the largest N, {largest}", f"{after}, from {before} at {half}"
    change = {
        "level": f"has levelled off by {end}, at {after}",
        "falling": f"still falls at {end}: {both}",
        "rising": f"rises at {end}: {both}",
        "unclear": f"shows no clear fall at {end}: {both}",
    }[found.trend]
    return [fitting(f"The {TRUE} {change}.", f"It {change}.")]


def details(scene: Scene) -> list[str]:
    table, run = scene.distribution, scene.results.run
    if not (isinstance(table, SplitTable) and run) or scene.settings.shift:
        return [*cautions(scene), *trend(scene)]
    others = table.rows - scene.experiment.draws
    rough = f"Each true risk rests on {counted(others, 'row')}: ± {risk(roughness(run.true_risk.value, others))}."
    return [f"{rough} More samples do not remove the luck of the table itself.", *cautions(scene), *trend(scene)]


def population(scene: Scene) -> list[str]:
    """The control explains itself."""
    if scene.distribution.known:
        return [f"On: {WHOLE_WORLD.lower()}, and samples draw them with repeats.", on_average(scene)]
    return ["Off: a sample is N different rows, and is scored on all the others.", on_average(scene)]


def distinct(scene: Scene) -> list[str]:
    table = scene.distribution
    assert isinstance(table, Table)
    copies = (table.data.with_copies or table.data).duplicates
    if not copies:
        return ["No row of this table is a copy of another, so distinct changes nothing.", on_average(scene)]
    rows = inked(Ink.STRONG, counted(copies, "copied row"))
    if table.distinct:
        return [f"Distinct leaves out {rows}, so that no two rows are equal.", on_average(scene)]
    return [f"The table has {rows}, which may be both learned from and scored on.", on_average(scene)]
