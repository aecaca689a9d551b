"""Other cores help with a trained learner's trials, and change no result."""

import multiprocessing
import threading

import loky
import numpy as np
import pytest
from msgspec.structs import astuple

import tui_erm
from tui_erm.core.live.lab import Lab, Question
from tui_erm.core.live.results import settle
from tui_erm.core.numerics.dropping import Dropped, drop_if_unwanted, dropping_when
from tui_erm.core.numerics.threads import side_by_side
from tui_erm.core.studies.stream import Stream
from tui_erm.serve.share import GuestScheduler

DEADLINE = 60


def question(name, trials=25, **settings):
    return Question(tui_erm.load(name, **settings).experiment, frozenset({"run", "curve"}), trials)


def numbers(results):
    return np.append(astuple(results.curve), results.run.true_risk.value)


@pytest.fixture
def threads_that_drew(monkeypatch):
    monkeypatch.setattr(loky, "cpu_count", lambda: 3)
    threads, batch = set(), Stream.batch
    monkeypatch.setattr(Stream, "batch", lambda *given: threads.add(threading.get_ident()) or batch(*given))
    return threads


def test_threads_and_workers_give_the_results_of_one_thread(threads_that_drew):
    asked = question("tumours", class_="network")
    alone = numbers(settle(asked))
    assert len(threads_that_drew) == 1
    np.testing.assert_array_equal(numbers(settle(asked, lab=Lab(threaded=True))), alone)
    assert len(threads_that_drew) > 1

    seen = []
    in_workers = settle(asked, lambda share: seen.append((share, len(multiprocessing.active_children()))), workers=2)
    np.testing.assert_array_equal(numbers(in_workers), alone)
    shares, children = zip(*seen, strict=True)
    assert (list(shares), shares[-1], max(children)) == (sorted(shares), 1, 2)


@pytest.mark.parametrize("kind", ["stumps", "logistic"])
def test_short_fits_keep_to_one_thread(threads_that_drew, kind):
    settle(question("tumours", trials=100, class_=kind), lab=Lab(threaded=True))
    assert len(threads_that_drew) == 1


def test_a_guest_keeps_to_one_thread():
    assert not GuestScheduler(lambda: None, pay=lambda _: None).threaded


@pytest.mark.parametrize("ending", [Dropped, KeyboardInterrupt])
def test_the_other_threads_end_with_the_first(ending):
    started, unwanted, dropped = threading.Barrier(3, timeout=DEADLINE), threading.Event(), []

    def work(item):
        started.wait()
        if item == 0 and ending is KeyboardInterrupt:
            raise ending
        if item == 0:
            unwanted.set()  # which only the others look at
            return
        try:
            for _ in range(10**8):
                drop_if_unwanted()
        except Dropped:
            dropped.append(item)
            raise

    with pytest.raises(ending), dropping_when(unwanted.is_set):
        side_by_side(work, range(3))
    assert sorted(dropped) == [1, 2]
