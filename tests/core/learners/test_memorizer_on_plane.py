"""In the plane too, the memorizer fits every sample and learns nothing."""

import numpy as np
import pytest

import tui_erm
from tui_erm.core.numerics.sampling import generator
from tui_erm.core.studies.outcome import ordinary


@pytest.mark.parametrize(("ties", "risk"), [("first", 1.2 * 1.0 / 4), ("random", 0.5)])
def test_it_recalls_its_sample_and_errs_elsewhere_as_often_as_it_reports(ties, risk):
    experiment = tui_erm.load("rectangle", class_="memorizer", ties=ties, n=200).experiment
    shown, fresh = ordinary(experiment), experiment.distribution.draw(generator(5), 40_000)
    assert np.array_equal(shown.predictor.predict(shown.sample.x), shown.sample.y)
    assert shown.trial.true[0] == pytest.approx(risk)
    assert np.mean(shown.predictor.predict(fresh.x) != fresh.y) == pytest.approx(risk, abs=0.01)


@pytest.mark.parametrize(
    ("scenario", "settings", "why"),
    [("rectangle", {"hypotheses": "2^4"}, "no cells"), ("perceptron", {}, "fixed target")],
)
def test_it_says_what_it_cannot_do(scenario, settings, why):
    with pytest.raises(tui_erm.InputError, match=why):
        tui_erm.load(scenario, class_="memorizer", **settings)


def test_a_textbooks_opening_example_names_both_axes(tmp_path):
    path = tmp_path / "papayas.toml"
    law = '[distribution]\nkind = "square"\ntarget = { rectangle = [-0.7, 0.7, -0.7, 0.7] }\n'
    path.write_text(f'format = 1\nx_name = "softness"\ny_name = "colour"\n{law}[[class]]\nkind = "memorizer"\n')
    screen = str(tui_erm.snapshot(path, trials=5))
    assert all(words in screen for words in ("→ softness", "↑ colour", "49% of new points", "wrong on new points"))
