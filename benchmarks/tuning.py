"""Cross-validation against GridSearchCV on the same work, and a comparison against its learners' plain trials."""

import time
import warnings
from collections.abc import Callable
from functools import partial
from typing import Any

from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.linear_model import LinearRegression, LogisticRegression
from sklearn.model_selection import GridSearchCV, KFold
from sklearn.neighbors import KNeighborsClassifier
from sklearn.neural_network import MLPClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures
from threadpoolctl import threadpool_limits

import tui_erm
from benchmarks.timing import Rows
from tui_erm.core.experiment import Experiment
from tui_erm.core.numerics.sampling import generator
from tui_erm.core.studies.stream import plain_trials

TARGETS = {200: 10, 5000: 2}
FOLDS, NETWORK_STEPS = 10, 50
SETTINGS = {
    "polynomial": ("sine", {"degree": 9}),
    "logistic": ("moons", {"degree": 4}),
    "neighbours": ("moons", {"neighbours": 1}),
    "boosting": ("moons", {"rounds": 100}),
    "network": ("moons", {"width": 8, "steps": NETWORK_STEPS}),
}
COMPARED = {"circle": ("memorizer,discs", 500), "moons": (None, 200), "tumours": (None, 200)}


def peer(kind: str, sizes: list[Any], n: int) -> tuple[Any, dict[str, list[Any]]]:
    """The scikit-learn estimator that does the same fit, and its grid."""
    if kind == "neighbours":
        return KNeighborsClassifier(), {"n_neighbors": sizes}
    if kind == "boosting":
        options = {"max_depth": 2, "max_bins": 32, "learning_rate": 0.3, "min_samples_leaf": 1}
        return HistGradientBoostingClassifier(l2_regularization=1, **options), {"max_iter": sizes}
    if kind == "network":
        options = {"max_iter": NETWORK_STEPS, "n_iter_no_change": NETWORK_STEPS, "learning_rate_init": 0.03}
        return MLPClassifier(batch_size=n, shuffle=False, **options), {"hidden_layer_sizes": sizes}
    linear = LinearRegression() if kind == "polynomial" else LogisticRegression(C=1000 / n, solver="newton-cholesky")
    return make_pipeline(PolynomialFeatures(), linear), {"polynomialfeatures__degree": sizes}


def searches(experiment: Experiment) -> tuple[Callable[[], object], Callable[[], object]]:
    """Ours and the peer's, on one sample: every size on every fold, and then the winner on all the points."""
    n = experiment.settings.n
    sample = experiment.world.draw(generator(0), n)
    search = GridSearchCV(*peer(experiment.family.kind, list(experiment.sizes), n), cv=KFold(FOLDS))
    ours = partial(experiment.learner.fit, sample, generator(1))
    return ours, partial(search.fit, experiment.distribution.features(sample.x), sample.y)


def cpu_seconds(work: Callable[[], object], repeats: int) -> float:
    times = []
    for _ in range(repeats):
        start = time.process_time()
        work()
        times.append(time.process_time() - start)
    return min(times)


def measure() -> Rows:
    threadpool_limits(1)
    warnings.simplefilter("ignore")  # the peer's network is told to stop early, and says so
    for kind, (source, settings) in SETTINGS.items():
        for n, target in TARGETS.items():
            scenario = tui_erm.load(source, class_=kind, n=n, select="cv", folds=FOLDS, **settings)
            ours, theirs = (cpu_seconds(search, 3) for search in searches(scenario.experiment))
            yield f"cv of {kind}, N = {n:,} ({1000 * ours:.1f} ms): times GridSearchCV", theirs / ours, f">= {target}"
    for source, (classes, trials) in COMPARED.items():
        kinds = classes.split(",") if classes else [family.kind for family in tui_erm.load(source).families]
        experiments = [tui_erm.load(source, class_=kind).experiment for kind in kinds]
        plain = sum(cpu_seconds(partial(plain_trials, each, generator(0), trials), 4) for each in experiments)
        paired = cpu_seconds(partial(tui_erm.compare, tui_erm.load(source), classes=classes, trials=trials), 4)
        yield f"compare {source}: over its {len(kinds)} learners' plain trials", paired / plain, "<= 1"
