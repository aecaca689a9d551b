"""The core is too fast to watch, so trials are let through at a pace."""

from msgspec.structs import replace

from tui_erm.core.live.shown import MOST_WATCHED
from tui_erm.core.studies.stream import Stream
from tui_erm.ui.state.scene import Scene
from tui_erm.ui.state.state import RESTING_TRIALS, Pace, State

RAMP = 0
RATES: tuple[float | None, ...] = (0.5, 1, 2, 4, 40, 400, 4000, None)
OPENING = (*range(1, 9), 12, 20, 32, 100, 300, 1000, 3000, 10_000, RESTING_TRIALS)  # one every half second


def opening(state: State) -> State:
    """A scenario opens slowly, unless it asks for one sample."""
    slow = state.scenario.display.intro and not state.scenario.settings.failing
    state = state.showing(intro=False)
    return replace(state, pace=Pace(1, RAMP, state.pace.paused)) if slow else refilled(state)


def refilled(state: State) -> State:
    return replace(state, pace=Pace(1, state.pace.rate, paused=True) if state.pace.paused else Pace())


def after_change(before: State, after: State) -> State:
    """After a control moves, refill at full speed. While paused, a new simulation gets one sample."""
    if after.pace.paused and Stream.of(before.scenario.experiment) == Stream.of(after.scenario.experiment):
        return after
    return refilled(after)


def tick_seconds(pace: Pace) -> float | None:
    """How long until the next trials are due, if any are."""
    if pace.paused or pace.rate is None or pace.trials >= RESTING_TRIALS:
        return None
    return 0.5 if pace.rate == RAMP else max(0.25, 1 / pace.rate)


def tick(state: State) -> State:
    pace = state.pace
    if pace.rate == RAMP:
        trials = next((count for count in OPENING if count > pace.trials), RESTING_TRIALS)
        if state.message and state.message == state.scenario.description and trials > 8:
            state = state.saying("")
    else:
        trials = min(RESTING_TRIALS, pace.trials + max(1, int((pace.rate or 0) / 4)))
    return _advanced(state, replace(pace, trials=trials))


def _advanced(state: State, pace: Pace) -> State:
    """Show the newest trial's sample."""
    passed = pace.trials - state.pace.trials if pace.trials <= MOST_WATCHED else 1
    scenario = state.scenario.resampled(passed)
    return replace(state, scenario=scenario, pace=pace)


def _as_seen(scene: Scene) -> State:
    """The state, wound back to the trials and the sample that are on screen."""
    state, scores = scene.state, scene.results.scores
    scenario = replace(state.scenario, settings=scene.results.question.experiment.settings)
    return replace(state, scenario=scenario, pace=replace(state.pace, trials=scores.trials if scores else 1))


def toggle_pause(scene: Scene) -> State:
    pace = scene.state.pace
    if pace.paused:
        trials = max(RESTING_TRIALS, pace.trials) if pace.rate is None else pace.trials
        return replace(scene.state, pace=Pace(trials, pace.rate))
    state = _as_seen(scene)
    return replace(state, pace=replace(state.pace, paused=True))


def one_trial(scene: Scene) -> State:
    state = scene.state if scene.state.pace.paused else toggle_pause(scene)
    return _advanced(state, replace(state.pace, trials=state.pace.trials + 1))


def change_rate(scene: Scene, direction: int) -> State:
    state = _as_seen(scene)
    pace = state.pace
    place = RATES.index(2 if pace.rate == RAMP and pace.trials < 12 else pace.rate or None)
    rate = RATES[min(max(place + direction, 0), len(RATES) - 1)]
    if rate is None:
        full = replace(pace, rate=None) if pace.paused else Pace()
        return replace(state, pace=full).saying("Full speed.")
    if pace.trials >= RESTING_TRIALS:
        return replace(state, pace=Pace(1, 2, pace.paused)).saying("From the first trial again, at 2 trials a second.")
    return replace(state, pace=replace(pace, rate=rate)).saying(f"Trials a second: {rate:,g}.")
