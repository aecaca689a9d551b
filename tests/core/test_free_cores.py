"""Other cores help with a trained learner's trials, and change no result."""

import multiprocessing

import loky
import numpy as np
import pytest
from msgspec.structs import astuple

import tui_erm
from tui_erm.core.batch import Batch
from tui_erm.core.live.crew import Crew
from tui_erm.core.live.lab import Growing, Lab, Question
from tui_erm.core.live.results import ask, settle
from tui_erm.core.studies.stream import Stream
from tui_erm.serve.share import GuestScheduler

DEADLINE = 60


def question(name, trials=25, **settings):
    return Question(tui_erm.load(name, **settings).experiment, frozenset({"run", "curve"}), trials)


def numbers(results):
    return np.append(astuple(results.curve), results.run.true_risk.value)


@pytest.fixture
def crew(monkeypatch):
    monkeypatch.setattr(loky, "cpu_count", lambda: 2)
    crew = Crew()
    yield crew
    crew.dismiss()


@pytest.fixture
def drawn_here(monkeypatch):
    drawn, batch = [], Stream.batch
    monkeypatch.setattr(Stream, "batch", lambda *given: drawn.append(given) or batch(*given))
    return drawn


def patiently(crew):
    """A lab that lets its crew catch up before each step, so that the crew is sure to draw some batches."""

    def enlist(runs):
        crew.help_with(runs)
        for hand in crew.hands:
            hand.helper.submit(int).exception(DEADLINE)

    return Lab(enlist)


def test_a_crew_and_workers_give_the_results_of_one_process(crew, drawn_here, monkeypatch):
    monkeypatch.setattr("tui_erm.core.live.crew.WORTH_A_FRESH_START", 1)
    asked = question("tumours", class_="network")
    alone, batches = numbers(settle(asked)), len(drawn_here)
    drawn_here.clear()
    np.testing.assert_array_equal(numbers(settle(asked, lab=patiently(crew))), alone)
    assert len(drawn_here) < 0.7 * batches
    assert len(crew.hands) == 1  # on two cores

    seen = []
    in_workers = settle(asked, lambda share: seen.append((share, len(multiprocessing.active_children()))), workers=2)
    np.testing.assert_array_equal(numbers(in_workers), alone)
    shares, children = zip(*seen, strict=True)
    assert (list(shares), shares[-1], max(children)) == (sorted(shares), 1, 2)

    other = question("tumours", class_="neighbours")
    np.testing.assert_array_equal(numbers(settle(other, lab=patiently(crew))), numbers(settle(other)))


def test_a_helper_that_dies_with_work_in_hand_changes_no_result(crew, monkeypatch):
    monkeypatch.setattr("tui_erm.core.live.crew.WORTH_A_FRESH_START", 1)
    asked, lab = question("tumours", class_="neighbours"), patiently(crew)
    freeze, killed = ask(lab, asked), False
    for _ in lab.work():
        if not killed and any(run.promised for run in lab.portable_runs):
            crew.hands[0].helper.process.kill()
            killed = True
    assert killed
    np.testing.assert_array_equal(numbers(freeze(True)), numbers(settle(asked)))


def test_batches_count_in_their_order_however_they_arrive():
    stream = Stream.of(tui_erm.load("rectangle", n=10**3).experiment)
    run = Growing(stream)
    run.wanted = stream.start_of(5)
    run.promised = {0}
    run.add(stream.batches([3]))
    assert (list(run.untaken), run.cost_left) == ([1, 2, 4], 3 * run.batch_cost)
    for _ in range(3):
        run.advance()
    assert run.value is None
    run.advance()  # the promise is not kept
    run.add(stream.batches([0]))  # or too late
    np.testing.assert_array_equal(run.value.true, Batch.join(list(stream.batches(range(5)).values())).true)
    assert run.drawn == run.wanted


@pytest.mark.parametrize(("kind", "trials"), [("stumps", 10**5), ("logistic", 100)])
def test_an_exact_class_or_little_work_starts_no_process(crew, kind, trials):
    lab = Lab(crew.help_with)
    ask(lab, question("tumours", trials, class_=kind))
    next(lab.work())
    assert not crew.hands


def test_a_dismissed_crew_leaves_no_process(crew):
    lab = Lab(crew.help_with)
    ask(lab, question("moons", 2000, class_="neighbours"))
    next(lab.work())
    [hand] = crew.hands
    crew.dismiss()
    assert hand.helper.process.returncode is not None
    next(lab.work())
    assert not crew.hands


def test_a_guest_keeps_to_one_process():
    assert not GuestScheduler(lambda: None, pay=lambda _: None).shares_work
