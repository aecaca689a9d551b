"""What the Train view says."""

import numpy as np

from tui_erm.core.absent import why_absent
from tui_erm.core.batch import Batch
from tui_erm.core.experiment import Experiment
from tui_erm.core.live.training import Moment, least_true
from tui_erm.core.numerics.quadrature import TOLERANCE
from tui_erm.notation import counted, risk, rounded
from tui_erm.ui.charts.inks import Ink
from tui_erm.ui.charts.text import inked, key
from tui_erm.ui.phrases import PENDING
from tui_erm.ui.promise import basis, covered, quoted_name
from tui_erm.ui.state.scene import Scene
from tui_erm.ui.views.train import playback
from tui_erm.ui.views.words import amount, capital, fitting, share

CLEARLY = 2.5 * TOLERANCE  # a difference of two true risks that quadrature cannot have made


def sentences(scene: Scene) -> list[str]:
    story, moments = playback.learner(scene).story, playback.seen(scene)
    if not moments:
        return [story.method]
    now, who = moments[-1], scene.scenario.family.who
    sample = f"errs on {amount(scene, now.empirical, Ink.EMPIRICAL)} of its sample"
    if now.true is None:
        return [fitting(f"{who} now {sample}. It cannot see its true risk.", f"It now {sample}."), _how(scene)]
    both = f"{sample} and on {amount(scene, now.true, Ink.TRUE)} of {scene.experiment.scored_on}."
    first = fitting(f"{who} now {both}", f"{who} {both}", f"It now {both}")
    if now.unseen is None:
        return [first, _how(scene)]
    unseen = f"It errs on {inked(Ink.UNSEEN, share(now.unseen))} of the rows not drawn."
    return [fitting(f"{unseen} {_how(scene, briefly=True)}", unseen), first]


def _how(scene: Scene, briefly: bool = False) -> str:
    """The one thing most worth saying of the training so far."""
    story, moments = playback.learner(scene).story, playback.seen(scene)
    now, best = moments[-1], least_true(moments)
    if now.stage.ended:
        steps = counted(now.step, story.step)
        return f"It stopped after {steps}." if briefly else f"{story.ending}, so it has stopped, after {steps}."
    if story.coin_loss and now.stage.objective > story.coin_loss and playback.is_over(scene):
        return "Its log loss is worse than a coin's." + ("" if briefly else " Try a lower rate, or more steps.")
    if not (best and _is_worse(now, best)):
        return story.method
    when = f"at {story.step} {best.step:,}"
    if not playback.is_best_of_all(scene, best):
        return f"Its best so far was {when}, with {amount(scene, best.true, Ink.TRUE)}."
    if briefly:
        return f"True risk was least {when}: {amount(scene, best.true, Ink.TRUE)}."
    was_best = f"It was best {when}, with {amount(scene, best.true, Ink.TRUE)}."
    overfits = now.empirical < min(best.empirical, now.true or 0) and not scene.settings.shift
    return fitting(f"{was_best} Then it began to overfit its sample.", was_best) if overfits else was_best


def _is_worse(now: Moment, best: Moment) -> bool:
    return (now.true or 0) > (best.true or 0) + CLEARLY and share(now.true) != share(best.true)


def hint(scene: Scene) -> str:
    if playback.is_held(scene):
        return f"Press {key('.')} and {key(',')} to step on and back, or {key('space')} to play."
    if not playback.is_over(scene):
        jump = f", or {key('j')} to jump to where it was best" if scene.results.truth else ""
        return f"Press {key('space')} to pause{jump}."
    if scene.settings.shift:
        return f"New points come from a world that shifted later. Press {key('space')} to watch again."
    if scene.state.focus == "n" and scene.settings.n < scene.experiment.largest_n:
        return f"Press {key('→')} to give it more points, or {key('space')} to watch it again."
    return f"Press {key('space')} to watch it again, or {key('r')} for another sample."


def details(scene: Scene) -> list[str]:
    learner, moments = playback.learner(scene), playback.seen(scene)
    if not moments:
        return [f"What it really minimises is the {learner.story.objective}."]
    now, n, step = moments[-1], scene.settings.n, learner.story.step
    errors = f"{counted(round(now.empirical * n), 'error')} on {counted(n, 'point')}"
    empirical = inked(Ink.EMPIRICAL, risk(now.empirical))
    return [
        f"At {step} {now.step:,}: empirical risk {empirical}, {errors}.{_true(scene, now)}",
        f"What it really minimises is the {learner.story.objective}: now {rounded(now.stage.objective)}.",
        *_mean_steps(scene),
        *_least(scene, moments),
        _bound(scene, now),
    ]


def _true(scene: Scene, now: Moment) -> str:
    if now.true is None:
        return ""
    method = "exact" if scene.experiment.scoring == "exact" else f"by quadrature, within {TOLERANCE}"
    unseen = "" if now.unseen is None else f" On the rows not drawn {inked(Ink.UNSEEN, risk(now.unseen))}."
    return f" True risk {inked(Ink.TRUE, risk(now.true))}, {method}.{unseen}"


def _mean_steps(scene: Scene) -> list[str]:
    if not (training := scene.results.training) or not (steps := training.steps):
        return []
    learner = playback.learner(scene)
    margin = f" ± {rounded(steps.margin, 2)}" if steps.varies else ""
    mean = f"{rounded(steps.mean)}{margin} {learner.story.step}s"
    return [f"Over {counted(steps.count, 'sample')} it took {mean} on average, of at most {learner.steps:,}."]


def _least(scene: Scene, moments: tuple[Moment, ...]) -> list[str]:
    if not (best := least_true(moments)):
        return []
    step = playback.learner(scene).story.step
    measured = f", of the {len(moments):,} {step}s measured" if len(moments) < moments[-1].step else ""
    bayes = "" if scene.bayes_risk is None else f" The Bayes risk is {risk(scene.bayes_risk)}."
    return [f"The least true risk so far was {risk(best.true or 0)}, at {step} {best.step:,}{measured}.{bayes}"]


def _bound(scene: Scene, now: Moment) -> str:
    """A bound on the whole class covers every step. Test points score the final rule alone."""
    experiment, training = scene.experiment, scene.results.training
    if not experiment.bound:
        return why_absent("bound", experiment) or ""
    if experiment.bound.extra == "test":
        start, bound = f"For the final rule, {basis(experiment)}", training.test_bound if training else None
    else:
        errors = np.array([now.empirical])
        step = Batch(errors, true=np.full(1, np.nan))
        start, bound = _counting(experiment), float(experiment.bound.values(step, experiment.case)[0])
    name, what = scene.promise.named(quoted_name(experiment)), covered(experiment).removeprefix("the ")
    text = f"{start}, the {name} on its {what} is "
    if bound is None:
        return text + PENDING
    text += inked(Ink.BOUND, rounded(bound))
    text += ", which is over 1 and says nothing." if bound > 1 else "."
    return f"{text} {scene.promise.why_invalid()}".strip()


def _counting(experiment: Experiment) -> str:
    """What a bound on the whole class rests on."""
    capacity, told_size = experiment.learner.capacity, experiment.bound and experiment.bound.told_size
    if experiment.claimed:
        return f"Told that |H| is {experiment.claimed}"
    if capacity.finite and not told_size:
        return capital(basis(experiment))
    return f"Counting {capacity.counted}"


def curve_sentences(scene: Scene) -> list[str]:
    shown = scene.results.shown
    if not shown:
        return ["It picks the curve that comes closest to the points."]
    sample = f"mean squared error is {inked(Ink.EMPIRICAL, squared(shown.empirical))} on its sample"
    if shown.true is None:
        return [f"The fit's {sample}.", "It cannot see the target, or how it would do on new points."]
    new = f"and {inked(Ink.TRUE, squared(shown.true))} on new points."
    others = "The faint curves fit other samples. The more they differ, the more is luck."
    return [fitting(f"The fit's {sample}, {new}", f"Its {sample}, {new}"), *([others] if scene.results.others else [])]


def squared(value: float) -> str:
    """A perfect fit leaves only rounding."""
    return "0" if value < 1e-18 else rounded(value, 2)


def curve_details(scene: Scene) -> list[str]:
    shown, bayes = scene.results.shown, scene.bayes_risk
    rows = ["The loss is the squared error, (y − h(x))². The fit is found in one step, so there is nothing to replay."]
    if shown:
        rows.append(f"The fit is {shown.predictor.name}. Its empirical risk is {squared(shown.empirical)}.")
    if shown and shown.true is not None and bayes is not None:
        method = "exact" if scene.experiment.scoring == "exact" else "by quadrature"
        rows.append(f"Its true risk is {squared(shown.true)}, {method}. No curve can get below {squared(bayes)}.")
    return rows
