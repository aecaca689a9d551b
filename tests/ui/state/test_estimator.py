import numpy as np
import pytest
from msgspec.structs import replace

import tui_erm
from tui_erm.core.live.results import settle
from tui_erm.ui.screen import share
from tui_erm.ui.screen.layout import question
from tui_erm.ui.state import changes
from tui_erm.ui.state.scene import Scene


class AlwaysSaysPlusOne:
    def fit(self, X, y):
        pass

    def predict(self, X):
        return np.ones(len(X))


def opened():
    return changes.start(tui_erm.load("threshold", learner=AlwaysSaysPlusOne()))


def test_its_name_leaves_room_for_the_control():
    assert "class AlwaysSays..." in tui_erm.snapshot("threshold", learner=AlwaysSaysPlusOne(), trials=2).text


def test_it_stays_in_the_list_of_scenarios():
    assert opened().custom.family.kind == "AlwaysSaysPlusOne"


def test_it_outlives_an_edit_of_the_file():
    scenario = changes.reloaded(opened(), tui_erm.load("threshold", n=7), {}).scenario
    assert (scenario.family.kind, scenario.settings.n) == ("AlwaysSaysPlusOne", 7)


def test_no_command_line_can_name_it():
    state = changes.start(tui_erm.load(opened().scenario, n=5))
    with pytest.raises(tui_erm.InputError, match="exists only in Python"):
        share.command_words(Scene(state, settle(replace(question(state), trials=1))))
