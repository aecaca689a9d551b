import pytest
from msgspec.structs import replace

from tests.support.screens import opened, pressed
from tui_erm import InputError
from tui_erm.serve.limits import GuestLimit, is_too_heavy
from tui_erm.ui.state import changes


def guest(name, **settings):
    state = opened(name, **settings)
    return replace(state, guest=True, limit=GuestLimit(state.scenario))


@pytest.mark.parametrize(("name", "keys"), [("intervals", "n right"), ("coins", "h right")])
def test_a_guest_is_held_to_a_share_of_the_work(name, keys):
    state = guest(name, **({"n": 10_000} if name == "intervals" else {"hypotheses": 10**5}))
    refused = pressed(state, *keys.split())
    assert (refused.scenario, "guest's share" in refused.message) == (state.scenario, True)


def test_a_guest_can_return_to_what_was_served():
    state = guest("intervals", n=50_000)
    assert pressed(state, "left", "left", "right", "right", "right").scenario.settings.n == 50_000


def test_material_past_the_limits_stays_usable_but_cannot_grow():
    state = guest("threshold", hypotheses=10**6)
    assert changes.set_to(state, "epsilon", 0.2).scenario.settings.epsilon == 0.2
    with pytest.raises(InputError, match="guest's share"):
        changes.set_to(state, "hypotheses", 10**7)


def test_the_size_steps_over_what_is_too_heavy_to_infinity_and_back():
    infinite = pressed(guest("threshold", hypotheses=10**5), "h", "right")
    assert not infinite.scenario.value("hypotheses").finite
    assert pressed(infinite, "left").scenario.value("hypotheses").count == 10**5


def test_n_gives_way_to_a_heavier_class_and_says_so():
    state = pressed(changes.set_to(guest("circle", class_="discs"), "n", 20_000), "c")
    assert (state.scenario.family.kind, state.scenario.settings.n) == ("network", 10_000)
    assert state.message.startswith("N is now 10,000")


def test_a_wide_network_gets_only_the_points_that_it_can_train_on_quickly():
    state = changes.set_to(changes.set_to(guest("circle", class_="network"), "n", 10_000), "width", 256)
    assert (state.scenario.value("width"), is_too_heavy(state.scenario)) == (256, False)
    assert "guest's share" in pressed(state, "n", "right").message
