"""What some bounds need besides the sample: a score on test points, or a fit to labels from coins."""

import math
from collections.abc import Collection
from functools import lru_cache

import numpy as np
from msgspec import Struct

from tui_erm.core.batch import Batch
from tui_erm.core.distributions.table import SplitTable
from tui_erm.core.experiment import Experiment
from tui_erm.core.loss import empirical_risk
from tui_erm.core.numerics.arrays import Floats
from tui_erm.core.predictor import Predictor
from tui_erm.core.sample import Draw, Sample
from tui_erm.core.theory.risk_bounds import RISK_BOUNDS, Extra


class CoinFit(Struct, frozen=True):
    """A sample relabelled by coins, and what the learner made of it."""

    sample: Sample
    predictor: Predictor
    empirical: float


def needed(experiment: Experiment) -> frozenset[Extra]:
    bound = experiment.bound
    return frozenset([bound.extra] if bound and bound.extra else [])


def worth_keeping(experiment: Experiment) -> frozenset[Extra]:
    """Test scores cost next to nothing, and with them at hand a switch to that bound keeps the trials."""
    return needed(experiment) | ({"test"} if experiment.allows(RISK_BOUNDS["test"]) else set())


def tested(trials: Batch, experiment: Experiment, rng: np.random.Generator) -> Floats:
    """Each rule's share of errors on test points, which come as the sample's do. Only their count is drawn."""
    table, copies = experiment.distribution, experiment.settings.repeats
    points = experiment.test_points(experiment.settings.n)
    draws = math.ceil(points / copies)
    risks = trials.true if trials.unshifted is None else trials.unshifted
    if isinstance(table, SplitTable) and not any(table.flips):
        others = table.rows - experiment.draws
        bad = np.rint(risks * others).astype(int)
        wrong = rng.hypergeometric(bad, others - bad, draws)
    else:
        wrong = rng.binomial(draws, risks.clip(0, 1))
    errors = copies * wrong
    if missing := copies * draws - points:  # copies of the last draw
        errors -= missing * (draws * rng.random(len(wrong)) < wrong)
    return errors / points


@lru_cache(maxsize=2)  # the screen asks again with each picture
def fit_to_coins(sample: Sample, on_coins: Experiment) -> CoinFit:
    """The very same points, relabelled. Copies of a point share its coin, as they share its label."""
    originals = np.arange(len(sample.x)) // on_coins.settings.repeats
    coins = sample.generator(Draw.RELABEL).random(len(originals)) < 0.5
    relabelled = Sample(sample.x, coins[originals], sample.n, (*sample.seed, Draw.RELABEL))
    if on_coins.hypotheses:  # it takes a sample that is partly counts
        h, trial = on_coins.hypotheses.fit(relabelled, "first")
        return CoinFit(relabelled, h, float(trial.empirical[0]))
    h = on_coins.learner.fit(relabelled, relabelled.generator(Draw.LEARNER))
    return CoinFit(relabelled, h, empirical_risk(h, relabelled, on_coins.distribution.loss))


def of_one_sample(trial: Batch, sample: Sample, experiment: Experiment, extras: Collection[Extra]) -> Batch:
    """A batch of one, with these extras."""
    if "test" in extras:
        trial = trial._replace(tested=tested(trial, experiment, sample.generator(Draw.TEST)))
    if "coins" in extras:
        trial = trial._replace(on_coins=np.array([fit_to_coins(sample, experiment.on_coins).empirical]))
    return trial
