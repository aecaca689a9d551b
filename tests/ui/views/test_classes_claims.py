"""With the class in focus, whatever Risk says of the classes is true of their lines."""

import math

import pytest
from msgspec.structs import replace

import tui_erm
from tests.support.claims import Claims, rounds_to
from tests.support.screens import opened, pressed
from tui_erm.core.learners.exact.memorizer import Memorizer
from tui_erm.core.learners.exact.thresholds import Thresholds
from tui_erm.core.live.lab import Lab
from tui_erm.core.live.race import Lead, Race
from tui_erm.core.live.results import ask, settle
from tui_erm.core.numerics.estimate import Estimate
from tui_erm.ui.charts.text import bare, to_ascii
from tui_erm.ui.screen import layout
from tui_erm.ui.state.scene import Scene
from tui_erm.ui.views import VIEWS
from tui_erm.ui.views.risk import classes

STIFF_AND_RICH = (Memorizer("2^8"), Memorizer("2^256"))
ALIKE = tuple(Thresholds(low=140, high=200, hypotheses=size) for size in (61, 62))
claims = Claims()
that = claims.that


def racing(source, families=None, trials=200, **settings):
    scenario = tui_erm.load(source)
    state = replace(
        opened(replace(scenario, families=families or scenario.families), trials=trials, **settings), focus="class"
    )
    return Scene(state, settle(replace(layout.question(state), parts=frozenset({"race"}))))


def at(scene, n=None):
    """Each class's risk at one N, by the name of its line."""
    names = [line.name for line in classes.chart(scene).layers[:-1]]
    return {name: risks[n or scene.settings.n] for name, risks in zip(names, scene.results.race.risks, strict=True)}


def margins_apart(scene, first, second):
    one, other = at(scene)[first], at(scene)[second]
    return abs(one.value - other.value) / math.hypot(one.high - one.value, other.high - other.value)


def wins(scene, best, risk, next_risk, second):
    risks = {name: each.value for name, each in at(scene).items()}
    in_order = sorted(risks, key=risks.get)[:2] == [best, second] and margins_apart(scene, best, second) > 1
    return in_order and rounds_to(risks[best], risk) and rounds_to(risks[second], next_risk)


def is_lowest(scene, name, first, last):
    first, last = (float(text.replace("k", "e3")) for text in (first, last or first))
    lines = [at(scene, n) for n in scene.results.race.risks[0] if first <= n <= last]
    return lines and all(each[name].value == min(risk.value for risk in each.values()) for each in lines)


NAME = r"(\w+ \d)"
that(r"[Aa]t N = #[,:]", lambda s, n: int(n.replace(",", "")) == s.settings.n)
that(rf"{NAME} wins: (?:true risk )?#, against # for {NAME}", wins)
that(
    rf"{NAME} and {NAME} are too close to call(?:: # to #)?", lambda s, one, other, *_: margins_apart(s, one, other) < 2
)
that(rf"{NAME} at (?:N = )?(\d+k?)(?: to (\d+k?))?", is_lowest)
that(rf"{NAME} # (?:± [\d.?]+|\(.*?\))", lambda s, name, risk: rounds_to(at(s)[name].value, risk))


def test_every_sentence_is_true_and_fits_its_row():
    scenes = [racing("tradeoff", STIFF_AND_RICH, n=n) for n in (3, 1000)]
    scenes.append(racing("threshold", ALIKE, trials=30))
    for scene in scenes:
        rows = classes.sentences(scene)
        claims.hold_in(scene, [*rows, *classes.details(scene)])
        assert all(len(to_ascii(bare(row))) <= 78 for row in rows)
    assert claims.unmet == []


def test_a_stiff_class_leads_on_few_points_and_a_rich_one_on_many():
    scene = racing("tradeoff", STIFF_AND_RICH)
    assert [lead.place for lead in scene.results.race.leads] == [0, 1]
    assert "The lead changes: memorizer 1" in bare(VIEWS["risk"].sentences(scene)[2])
    alone = tui_erm.run("tradeoff", hypotheses="2^256", trials=200).true_risk
    assert at(scene)["memorizer 2"].value == pytest.approx(alone.value)


def test_lines_that_cross_by_luck_alone_change_no_lead():
    def line(*risks):
        return {n: Estimate(risk, risk - 0.01, risk + 0.01, "simulated") for n, risk in enumerate(risks)}

    assert Race((line(0.3, 0.201, 0.1), line(0.301, 0.2, 0.101)), "mean").leads == []
    assert Race((line(0.3, 0.2, 0.101), line(0.4, 0.3, 0.1)), "mean").leads == [Lead(0, (0, 1))]


def test_changing_the_class_keeps_the_lines_and_their_trials():
    state, lab = racing("tradeoff", STIFF_AND_RICH).state, Lab()
    results = settle(layout.question(state), lab=lab)
    following = replace(layout.question(pressed(state, "right")), trials=200)
    assert results.carried_to(following).race is results.race
    assert ask(lab, following)(False).race.risks[1][1000] == results.race.risks[1][1000]
    assert results.carried_to(layout.question(pressed(state, "n", "right"))).race is None


def test_the_learners_view_and_a_lone_class_keep_the_usual_lines():
    several, lone = (replace(opened(name), focus="class") for name in ("moons", "threshold"))
    assert ["race" in layout.question(state).parts for state in (several, pressed(several, "t"), lone)] == [
        True,
        False,
        False,
    ]
