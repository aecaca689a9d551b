import time

import pytest

from tui_erm.serve.share import BURST, Allowance, GuestScheduler


def test_an_idle_guest_saves_up_one_burst_and_no_more(monkeypatch):
    clock = {"wall": 0.0, "processor": 5.0}
    monkeypatch.setattr(time, "monotonic", lambda: clock["wall"])
    monkeypatch.setattr(time, "process_time", lambda: clock["processor"])
    allowance = Allowance(0.1)
    clock["wall"] += 1000
    assert allowance.wait() == 0
    clock["processor"] += BURST + 0.2
    assert (allowance.wait(), allowance.wait(overdraft=0.15)) == pytest.approx((2, 0.5))


def test_a_guest_in_debt_rests_first_then_waits_for_pictures_and_last_loses_input(monkeypatch):
    clock = {"processor": 0.0}
    monkeypatch.setattr(time, "monotonic", lambda: 0.0)
    monkeypatch.setattr(time, "process_time", lambda: clock["processor"])
    scheduler, seen = GuestScheduler(ask=lambda: None, pay=lambda _: None), []
    for clock["processor"] in (0, 0.1, 0.5, 1):
        seen.append((scheduler.rest() == 0, scheduler.may_paint(), scheduler.takes_input()))
    assert seen == [(True, True, True), (False, True, True), (False, False, True), (False, False, False)]
