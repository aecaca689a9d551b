import tui_erm
from tests.support.screens import opened, pressed
from tui_erm.ui.state import changes, pacing
from tui_erm.ui.state.state import RESTING_TRIALS


def test_a_scenario_opens_at_two_trials_a_second_and_reaches_full_speed_within_ten():
    state, clock, seen = changes.start(tui_erm.load("threshold")), 0, {}
    while seconds := pacing.tick_seconds(state.pace):
        seen[clock] = state.pace.trials, state.scenario.settings.sample
        state, clock = pacing.tick(state), clock + seconds
    assert [seen[time] for time in (0, 0.5, 1, 3)] == [(1, 0), (2, 1), (3, 2), (7, 6)]
    assert (clock < 10, state.pace.trials) == (True, RESTING_TRIALS)


def test_a_class_with_a_lower_limit_takes_n_down_and_says_so():
    state = pressed(
        changes.set_to(pressed(opened("circle", class_="discs", hypotheses="inf"), "c", "c", "c"), "n", "1e9"), "c"
    )
    assert (state.scenario.settings.n, state.message) == (10**6, "N is now 1,000,000, the limit for this class.")
