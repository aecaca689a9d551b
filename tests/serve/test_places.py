"""What is kept of an absent guest, and the scenario files that a guest may open."""

import random

import pytest
from msgspec.structs import replace

import tui_erm
from tests.support.lessons import STEPS, asking, typed
from tests.support.screens import opened, pressed
from tui_erm import InputError
from tui_erm.files import scenarios
from tui_erm.serve import uploads
from tui_erm.serve.limits import MOST_POINTS, GuestLimit
from tui_erm.serve.messages import LARGEST_UPLOAD, Upload
from tui_erm.serve.places import Places
from tui_erm.serve.seats import SEATS_FOR_EACH_PLACE, Seats
from tui_erm.ui.lessons.scope import why_outside


def as_guest(state):
    return replace(state, guest=True, limit=GuestLimit(state.scenario))


def upload(opening, text):
    return uploads.opened(opening, Upload("mine.toml", text.encode()), opening)


def test_a_place_is_small_and_gives_back_the_very_state(shifted_scenario):
    state = as_guest(opened(shifted_scenario))
    places, rng = Places(state), random.Random(0)
    for _ in scenarios.built_in():
        state = pressed(state, *rng.choices(["right", "left", "down", "c", "r", "1", "2", "5", "t", "i"], k=6), "s")
        place = places.saved(state)
        assert places.restored(place) == state.saying("")
        assert len(place) < 30_000
    assert state.visits


def test_a_place_in_any_built_in_lesson_comes_back_within_its_step():
    places = Places(opened("threshold"))
    for title in {name: title for title, (name, _) in STEPS.items()}.values():
        state = typed(asking(title), "pgup", "5")
        restored = places.restored(places.saved(state))
        assert restored.playing == state.playing
        assert why_outside(restored) == why_outside(state)


def test_seats_are_capped_and_the_longest_absent_goes_first():
    seats = Seats(max_guests=1)
    for number in range(SEATS_FOR_EACH_PLACE):
        seats.take(str(number), present=())
    seats.leave("1")
    seats.take("new", present={"0"})
    assert [ticket in seats for ticket in ("0", "1", "2", "3", "new")] == [True, True, False, True, True]


@pytest.mark.parametrize("name", scenarios.built_in())
def test_a_saved_built_in_scenario_opens_as_it_was(name, shifted_scenario):
    saved = pressed(opened(name), "right", "2").scenario
    found = upload(as_guest(opened(shifted_scenario)), scenarios.to_toml(saved, None)).scenario
    assert (found.experiment, found.display) == (saved.experiment, saved.display)


@pytest.mark.parametrize("population", [True, False])
def test_a_saved_scenario_gets_the_lecturers_tables_from_memory(shifted_scenario, population):
    opening = as_guest(opened(shifted_scenario))
    saved = opening.scenario.changed({"population": population, "shift": 0.5, "n": 7})
    for table in shifted_scenario.parent.parent.rglob("*.csv"):
        table.unlink()
    assert upload(opening, scenarios.to_toml(saved, None)).scenario.experiment == saved.experiment


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('"first.csv"', '"FOLDER/first.csv"'),
        ('"first.csv"', '"next.csv"'),
        ('"next.csv"', '"../other/next.csv"'),
        ('"first.csv"', '"built-in:../pyproject.toml"'),
        ('label = "sick"', "label = 1"),
    ],
)
def test_a_guests_file_names_no_file_of_the_hosts(shifted_scenario, monkeypatch, old, new):
    monkeypatch.chdir(shifted_scenario.parent)
    opening = as_guest(opened(shifted_scenario))
    text = scenarios.to_toml(opening.scenario, None).replace(
        old, new.replace("FOLDER", shifted_scenario.parent.as_posix())
    )
    with pytest.raises(InputError, match=r"mine\.toml: This server does not offer the table"):
        upload(opening, text)


def test_a_guests_file_gets_the_guests_limits():
    opening = as_guest(opened("threshold"))
    for heavy in (opened("threshold", hypotheses=10**6), opened("moons", n=2 * MOST_POINTS, **{"class": "network"})):
        with pytest.raises(InputError, match="more work than a guest's share"):
            upload(opening, scenarios.to_toml(heavy.scenario, None))
    lowered = upload(as_guest(opened("threshold", n=10**6)), scenarios.to_toml(heavy.scenario, None))
    assert {state.scenario.settings.n for state in (lowered, pressed(lowered, "z"))} == {MOST_POINTS}
    with pytest.raises(InputError, match="100 kB"):
        upload(opening, "#" * (LARGEST_UPLOAD + 1))
    with pytest.raises(InputError, match=r"mine\.toml: This is not valid TOML"):
        upload(opening, "a,b\n1,2")


@pytest.mark.parametrize("turns", [1, 2])
def test_a_place_keeps_a_table_whose_copies_were_dropped(shifted_scenario, turns):
    state = as_guest(opened(shifted_scenario, shift=0.5))
    places = Places(state)
    state = pressed(replace(state, focus="distinct"), *["right"] * turns)
    restored = places.restored(places.saved(state)).scenario
    assert restored.value("distinct") == (turns == 1)
    assert tui_erm.run(restored, trials=5).true_risk == tui_erm.run(state.scenario, trials=5).true_risk
