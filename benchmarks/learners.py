"""A whole trial of each trained learner through `tui_erm.run`, against the training alone of learner_baselines.py."""

import time
import warnings

import numpy as np
from msgspec.structs import replace

import tui_erm
from benchmarks import learner_baselines as peers
from benchmarks.timing import Rows
from tui_erm.core.distributions.blobs import Blob, Blobs
from tui_erm.core.learners.trained import Boosting, Logistic, Network, warm
from tui_erm.core.predictor import Predictor
from tui_erm.core.scenario import Scenario

BLOBS = Blobs((Blob(1, (1, 0), 1), Blob(-1, (-1, 0), 1)))  # the peers' distribution
FAMILIES = (
    Logistic(1, peers.PENALTY),
    Network(peers.WIDTH, peers.STEPS, peers.RATE),
    Boosting(peers.ROUNDS, peers.DEPTH, peers.SHRINKAGE),
)
SCENARIO = Scenario(BLOBS, FAMILIES)
NS = (50, 200, 2000)
RUN_COST = 3e8  # rough nanoseconds for each timed run


def microseconds(scenario: Scenario) -> float:
    """Of CPU time for one trial: like the peers, the best of three after a first run."""
    trials = max(10, int(RUN_COST / scenario.experiment.cost(scenario.settings.n)))
    return peers.microseconds(lambda: tui_erm.run(scenario, trials=trials).trials, trials)


def lightgbm_risks(n: int, trials: int) -> tuple[float, float]:
    rng, risks = np.random.default_rng(0), []
    for _ in range(trials):
        sample = BLOBS.draw(rng, n)
        trees = peers.lightgbm_boosting(sample.x, sample.y.astype(float))
        h = Predictor("LightGBM", lambda x, trees=trees: trees.predict(x, num_threads=1) >= 0.5)
        risks.append((np.mean(h.predict(sample.x) != sample.y), BLOBS.risk(h)))
    empirical, true = np.mean(risks, axis=0)
    return empirical, true


def measure() -> Rows:
    warnings.simplefilter("ignore")  # scikit-learn warns of every network that stops after its set steps
    start = time.perf_counter()
    warm()
    yield "loading every learner's loops, seconds", time.perf_counter() - start, ""
    for n in NS:
        for kind, theirs in peers.measure(n).items():
            ours = microseconds(tui_erm.load(SCENARIO, class_=kind, n=n))
            what = f"{kind}, N = {n:,} ({ours:,.1f} µs, {theirs['scikit-learn'] / ours:,.0f}x scikit-learn)"
            target = 4 if (kind, n) == ("boosting", 200) else 2
            yield f"{what}: times the fastest library", theirs["fastest"] / ours, f">= {target}"
    result = tui_erm.run(SCENARIO, class_="boosting", n=200, trials=2000)
    for name, ours, theirs in zip(
        ("empirical", "true"), (result.empirical_risk, result.true_risk), lightgbm_risks(200, 150), strict=True
    ):
        yield f"boosting's mean {name} risk less LightGBM's, in points", 100 * abs(ours.value - theirs), "<= 0.5"
    network = tui_erm.load(
        replace(SCENARIO, shifted=Blobs((Blob(1, (1, 1), 1), Blob(-1, (-1, 1), 1)))), class_="network", n=200
    )
    plain = microseconds(network)
    for setting in ({"repeats": 4}, {"shift": 0.5}, {"select": "holdout"}):
        yield (
            f"the network with {next(iter(setting))}, over a plain trial",
            microseconds(tui_erm.load(network, **setting)) / plain,
            "",
        )
