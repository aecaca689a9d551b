"""Guests simulate in turns, so that a full class leaves room to answer keys."""

import asyncio
import queue
import threading
from types import SimpleNamespace

import pytest

from tests.support.screens import opened
from tests.support.terminal import DEADLINE
from tui_erm.serve import rota as rotas
from tui_erm.serve import share
from tui_erm.serve.rota import LONGEST_WAIT, SLACK, Rota
from tui_erm.serve.share import GuestScheduler
from tui_erm.ui.app.producer import Producer
from tui_erm.ui.screen import layout


def test_one_guest_never_waits_and_a_crowd_waits_for_what_it_spent(monkeypatch):
    monkeypatch.setattr(rotas, "BUSY_SHARE", 0.5)
    now, rota = 100.0, Rota(cores=4)
    monkeypatch.setattr(rotas, "time", type("Clock", (), {"monotonic": lambda: now}))

    def delay_after(spent):
        rota.charge(spent)
        return rota.delay()

    assert delay_after(0.05) == 0
    now += 60
    assert [delay_after(0.2) for _ in range(3)] == pytest.approx([0.1 - SLACK, 0.2 - SLACK, 0.3 - SLACK])
    assert delay_after(1000) == pytest.approx(LONGEST_WAIT)


async def test_a_waiting_turn_is_put_off_by_what_is_spent_meanwhile_but_not_for_ever(monkeypatch):
    now, rota, begun = 100.0, Rota(cores=1), []

    async def keys_keep_coming(seconds):
        nonlocal now
        now += seconds
        rota.charge(0.125)

    monkeypatch.setattr(rotas, "time", SimpleNamespace(monotonic=lambda: now))
    monkeypatch.setattr(rotas, "asyncio", SimpleNamespace(sleep=keys_keep_coming))
    rota.charge(0.125)
    await rota.turn(lambda: begun.append(now))
    assert begun == [pytest.approx(100 + LONGEST_WAIT)]


async def test_on_two_cores_a_turn_begins_only_when_the_one_before_has_ended(monkeypatch):
    monkeypatch.setattr(rotas, "LONGEST_TURN", DEADLINE)
    rota, begun = Rota(cores=2), asyncio.Queue()
    first, second = (asyncio.create_task(rota.turn(lambda name=name: begun.put_nowait(name))) for name in "ab")
    assert (await begun.get(), begun.empty()) == ("a", True)
    first.cancel()
    assert await begun.get() == "b"
    second.cancel()


async def test_no_turn_begins_until_every_pause_is_over():
    rota, begun = Rota(cores=2), asyncio.Event()
    with rota.paused():
        with rota.paused():
            turn = asyncio.create_task(rota.turn(begun.set))
        await asyncio.sleep(0)
        assert not begun.is_set()
    await begun.wait()
    turn.cancel()


@pytest.mark.parametrize("by_user", [True, False])
def test_only_the_first_picture_of_a_guests_own_change_comes_without_a_turn(by_user):
    asked, announced = threading.Event(), threading.Event()
    scheduler = GuestScheduler(asked.set, pay=lambda _: None)
    producer = Producer(announced.set, scheduler)
    producer.ask(layout.question(opened("intervals", trials=100_000)), by_user)
    producer.start()
    try:
        assert asked.wait(DEADLINE)
        assert (producer.take() is not None) == by_user
        announced.clear()
        scheduler.grant_turn()
        assert announced.wait(DEADLINE)
    finally:
        producer.stop()


def test_what_a_quick_first_picture_leaves_unspent_does_not_pay_for_streaming(monkeypatch):
    monkeypatch.setattr(share, "FIRST_PICTURE", DEADLINE)
    happened = queue.SimpleQueue()
    producer = Producer(
        lambda: happened.put("results"), GuestScheduler(lambda: happened.put("asked for a turn"), pay=lambda _: None)
    )
    producer.ask(layout.question(opened("threshold", trials=1)))
    producer.start()
    try:
        assert happened.get(timeout=DEADLINE) == "results"
        producer.take()
        producer.ask(layout.question(opened("threshold", trials=2)), by_user=False)
        assert happened.get(timeout=DEADLINE) == "asked for a turn"
    finally:
        producer.stop()
