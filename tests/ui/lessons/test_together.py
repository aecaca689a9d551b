"""A class's screens, without a server: what the lecturer and each guest see and may do."""

import random
import re

import numpy as np
import pytest
from msgspec import structs

import tui_erm
from tests.support.lessons import STEPS, asking, at, built_in, typed, with_only
from tests.support.screens import blank, drawn, pressed
from tui_erm.ui import lessons
from tui_erm.ui.charts.canvas import Canvas
from tui_erm.ui.charts.inks import Ink, Look
from tui_erm.ui.charts.text import bare
from tui_erm.ui.lessons import marking, touring
from tui_erm.ui.lessons.placeholders import fill, parts_needed, unit_of
from tui_erm.ui.lessons.together import entries, moves
from tui_erm.ui.lessons.together.histogram import Mark, draw_histogram
from tui_erm.ui.screen import actions, layout
from tui_erm.ui.state.together import Cue, Result

QUESTION, EACH = "ERM, and the memorizer", "A sample of your own"
QUESTIONS = [title for title, (name, index) in STEPS.items() if built_in(name).steps[index].ask]
LINK = "http://lectern.example.edu:8000/m4tk-9vqe-h2xw-7cdn/"


def guest(title):
    return moves.gathered(asking(title))


def lecturer(title, stage=None, guesses=(), results=()):
    state = guest(title)
    cue = Cue(STEPS[title][1], stage or state.together.cue.stage, guesses)
    return moves.rejoined(moves.having(state, cue=cue, leading=True, invitation=LINK, guests=100, results=results))


def as_guest_presses(state, *keys):
    for key in keys:
        state = moves.checked(typed(state, key), state)
    return state


def test_the_lecturer_goes_from_a_question_to_its_guesses_to_its_answer_and_back():
    state, index, places = lecturer(QUESTION), STEPS[QUESTION][1], []
    for key in ("enter", "pgup", "pgdn", "enter", "enter", "pgup", "pgup"):
        state = moves.led(pressed(state, key))
        places.append(state.together.cue.place)
    stages = ["polled", "asked", "polled", "told", "asked", "told", "asked"]
    assert places == list(zip([index] * 4 + [index + 1] + [index] * 2, stages, strict=True))


@pytest.mark.parametrize("title", QUESTIONS)
def test_no_action_takes_a_guest_from_an_open_question(title):
    state = guest(title)
    assert state.playing.step.tolerance is not None or state.playing.step.correct
    wishes = [touring.begin(state, lessons.load(STEPS[title][0])), touring.forward(state), state.leaving_lesson()]
    for action in actions.available(state):
        if not isinstance(action.effect, str):
            wishes.append(action.effect(blank(state)))
    for wish in wishes:
        after = moves.checked(wish, state)
        assert (after.truth, after.detailed, after.step.words) == (False, False, False)
        assert after.playing.index == state.playing.index


def test_an_explorer_stays_until_they_rejoin_or_a_step_needs_everyone():
    index = STEPS[EACH][1]
    away = as_guest_presses(guest("What a learner is given"), "esc", "s")
    moved_on = moves.followed(away, Cue(1, "told"))
    assert moved_on.scenario == away.scenario
    assert "The class is on step 2. Press 0" in layout.draw(blank(moved_on), 80, 24).to_text()
    assert as_guest_presses(moved_on, "0", "enter", "p").playing.index == 1
    for cue in (Cue(index - 1, "asked"), Cue(index, "told")):
        assert moves.followed(moved_on, cue).playing.index == cue.index
    elsewhere = moves.checked(touring.begin(away, built_in("learners")), away)
    assert as_guest_presses(elsewhere, "enter").playing.title == built_in("learners").title
    assert as_guest_presses(elsewhere, "0").playing.title == "Overfitting"


def test_a_sent_guess_is_replaced_by_the_next_and_marked_by_the_lecturers_answer():
    state = as_guest_presses(guest(QUESTION), "5", "enter", "5", "0", "enter")
    assert (state.playing.asking, entries.guesses(state.playing, blank(state))) == (True, (50,))
    told = moves.followed(state, Cue(state.playing.index, "told", answer="50%"))
    assert marking.recorded(blank(told)).playing.guess.verdict == "right"


@pytest.mark.parametrize("title", QUESTIONS)
def test_an_answers_unit_is_known_before_its_value(title):
    state = at(title)
    step = state.playing.step
    if not step.choices:
        answer = bare(fill(step.answer, with_only(state, *parts_needed(step.answer), trials=50)))
        assert unit_of(step.answer, blank(asking(title))) == "%" * ("%" in answer)


@pytest.mark.parametrize("title", QUESTIONS)
def test_every_stage_of_every_question_fits_the_lecturers_screen(title):
    guesses = (1, 2, 2) if guest(title).playing.step.choices else (1, 20, 20, 1e300, None)
    for stage in ("asked", "polled", "told"):
        state = lecturer(title, stage, guesses)
        screen = layout.draw(blank(moves.flipped(state) if stage == "told" else state), 80, 24)
        assert screen.clipped == []
        assert all(words in screen.to_text() for words in (LINK, "100 guests", f"{len(guesses)} answered."))


def test_the_answer_joins_the_chart_only_when_it_is_told():
    polled = lecturer(QUESTION, "polled", (0, 50, 52, 90))
    told = lecturer(QUESTION, "told", (0, 50, 52, 90))
    told = moves.having(told, cue=structs.replace(told.together.cue, answer="50%"), flipped=True)
    before, after = drawn(polled, trials=20).to_text(), drawn(told, trials=20).to_text()
    assert ("answer 50%" in before, "right" in before, "median guess is 51%" in before) == (False, False, True)
    assert ("answer 50%" in after, "2 of 4 right" in after) == (True, True)


@pytest.mark.parametrize("seed", range(20))
def test_a_histogram_accounts_for_every_number(seed):
    rng, canvas = random.Random(seed), Canvas(78, 10, Look())
    scale = 10 ** rng.randint(-3, 7)
    values = [rng.choice([0, -1, 1e300, *[round(rng.expovariate(0.3), 1) * scale] * 12]) for _ in range(40)]
    mark = rng.choice([None, Mark(2 * scale, "", Ink.TRUE, is_edge=rng.random() < 0.5)])
    draw_histogram(canvas, values, rng.choice(["", "%"]), Ink.YOURS, mark)
    above_axis = canvas.cells[:2, :-1].transpose(1, 0, 2)
    rows = ["".join(chr(code) if ink != Ink.TRUE else " " for code, ink in row.T) for row in above_axis]
    assert sum(map(int, re.findall(r"\d+", " ".join(rows)))) == len(values)


def test_each_guest_has_a_sample_of_their_own_and_about_delta_of_them_are_unlucky():
    state, results = guest(EACH), []
    for seat in range(1, 601):
        own = moves.with_a_sample_each(state, seat)
        results.append(entries.result(own.playing.step, with_only(own, "shown")))
    n, unlucky = state.scenario.settings.n, sum(result.value > 10 + 1e-9 for result in results)
    chances = [tui_erm.run(state.scenario, n=each, trials=40_000).p_failure.value for each in (n - 1, n)]
    assert chances[0] > 0.05 >= chances[1]
    assert abs(unlucky - 600 * chances[1]) < 3 * np.sqrt(600 * 0.05)
    assert {result.limit for result in results} == {10}
    assert f"{unlucky} of 600 samples" in drawn(lecturer(EACH, results=tuple(results)), trials=1).to_text()
    assert entries.result(own.playing.step, with_only(pressed(own, "r"), "shown")) is None


def test_a_risk_of_exactly_epsilon_is_no_failure():
    results = (Result(100 * 0.1, 10.0), Result(100 * (0.4 - 0.3), 10.0), Result(11, 10.0))
    assert "1 of 3 samples (33.3%) came out over ε" in drawn(lecturer(EACH, results=results), trials=1).to_text()


def test_where_no_rule_is_perfect_each_guest_is_set_against_their_own_bound(tmp_path):
    (tmp_path / "a.toml").write_text('format = 1\n[[step]]\nscenario = "threshold"\ntext = "a"\neach = "{true_risk}"')
    state = moves.gathered(touring.begin(asking(EACH), lessons.load(str(tmp_path / "a.toml"))))
    scenes = [with_only(moves.with_a_sample_each(state, seat), "shown") for seat in (1, 2)]
    results = tuple(entries.result(scene.state.playing.step, scene) for scene in scenes)
    assert results == tuple(Result(100 * each.results.shown.true, 100 * each.results.shown.bound) for each in scenes)
    leading = moves.having(state, leading=True, invitation=LINK, results=results)
    assert all(words in drawn(leading, trials=1).to_text() for words in ("mean bound", "(0%) came out over the bound"))


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ('each = "{n}"\nscenario = "circle"', "depends on the sample"),
        ('each = "true_risk"\nscenario = "circle"', "depends on the sample"),
        ('each = "{true_risk}"\nscenario = "circle"\ntruth = false', "hidden"),
        ('each = "{true_risk}"', "needs a `scenario`"),
    ],
)
def test_an_each_that_could_give_no_chart_is_refused(tmp_path, keys, cause):
    (tmp_path / "a.toml").write_text(f'format = 1\n[[step]]\ntext = "a"\n{keys}', "utf-8")
    with pytest.raises(tui_erm.InputError, match=cause):
        lessons.load(str(tmp_path / "a.toml"))
