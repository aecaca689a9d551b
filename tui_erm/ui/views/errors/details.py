"""Everything that the Errors view knows, with intervals and methods."""

from tui_erm.core.absent import why_absent
from tui_erm.core.settings import Select
from tui_erm.notation import counted, risk, shortened
from tui_erm.ui import phrases
from tui_erm.ui.charts.inks import Ink
from tui_erm.ui.charts.text import inked
from tui_erm.ui.views.errors.choices import WAYS, ways_shown, winners_score
from tui_erm.ui.views.errors.parts import parts_of
from tui_erm.ui.views.errors.places import NO_PARTS, SizedScene
from tui_erm.ui.views.errors.sentences import ends, span
from tui_erm.ui.views.words import amount, capital


def entries(scene: SizedScene) -> list[str]:
    return [
        _means(scene),
        _sum(scene),
        *_ways(scene),
        _floors(scene),
        _best_size(scene),
        _trend(scene),
        _samples(scene),
    ]


def _means(scene: SizedScene) -> str:
    run, scores = scene.results.run, scene.results.scores
    text = f"Mean empirical risk {inked(Ink.EMPIRICAL, phrases.mean(scores.empirical_risk if scores else None))}"
    true = f"; {run.average} true {inked(Ink.TRUE, phrases.mean(run.true_risk))}" if run else ""
    return f"{text}{true} (± is 95%)."


def _sum(scene: SizedScene) -> str:
    if not (run := scene.results.run):
        return ""
    if not scene.has_parts:
        return NO_PARTS
    parts = [f"{part.short} {amount(scene, value, Ink.TEXT, decimals=2)}" for part, value in parts_of(run).items()]
    return f"In parts: {' + '.join(parts)}."


def _ways(scene: SizedScene) -> list[str]:
    runs = scene.results.choices.results if scene.results.choices else {}
    return [
        f"{capital(WAYS[way].name)}: {run.average} true risk {inked(WAYS[way].ink, phrases.mean(run.true_risk))}, "
        f"{_score(scene, way)}from {counted(run.trials, 'sample')}."
        for way, run in runs.items()
        if way in ways_shown(scene)
    ]


def _score(scene: SizedScene, way: Select) -> str:
    score = winners_score(scene, way)
    return f"winner's score {inked(Ink.EMPIRICAL, phrases.mean(score))}, " if score else ""


def _floors(scene: SizedScene) -> str:
    if not (facts := scene.results.facts) or facts.bayes_risk is None:
        return ""
    text = f"Bayes risk {risk(facts.bayes_risk)} ({facts.world.in_use.bayes_scoring})"
    if facts.best_risk is None:
        return f"{text}. {why_absent('best', scene.experiment)}"
    name = f", {shortened(facts.best.name, 26)}," if facts.best and not scene.settings.select else ""
    return f"{text}; the best rule{name} has {risk(facts.best_risk)}."


def _best_size(scene: SizedScene) -> str:
    tradeoff = scene.tradeoff
    if (best := tradeoff.best) is None:
        return ""
    least = risk(tradeoff.medians[best]) if tradeoff.medians else phrases.mean(tradeoff.results[best].true_risk)
    size, so_far = scene.size_at(best), "" if tradeoff.measured else " so far"
    return f"Best {scene.noun} shown{so_far}: {size}, with {scene.true_name} {inked(Ink.TRUE, least)}."


def _trend(scene: SizedScene) -> str:
    """Over the sizes whose error has the same parts as the smallest's."""
    parts = {place: parts_of(run) for place, run in scene.tradeoff.results.items()}
    alike = {place: each for place, each in parts.items() if each.keys() == parts[min(parts)].keys()}
    if len(alike) < 2 or not scene.has_parts:
        return ""
    _, *moving = alike[min(alike)]
    changes = [f"{part.name} {ends(scene, {place: each[part] for place, each in alike.items()})}" for part in moving]
    return f"{span(scene, alike)}: {'; '.join(changes)}."


def _samples(scene: SizedScene) -> str:
    counts = [each.trials for place, each in scene.tradeoff.scores.items() if place != scene.present_place]
    scoring = {"exact": "exact", "quadrature": "by quadrature"}[scene.experiment.scoring]
    scoring = scoring if scene.has_parts else f"on {scene.experiment.scored_on}"
    sizes = f"Each other {scene.noun} has at least {counted(min(counts), 'sample')}." if counts else ""
    return f"{sizes} Each rule's true risk is {scoring}.".strip() if scene.results.truth else sizes
