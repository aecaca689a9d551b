import time

import pytest

from tui_erm.ui.app.allowance import BURST, Allowance


def test_an_idle_guest_saves_up_one_burst_and_no_more(monkeypatch):
    clock = {"wall": 0.0, "processor": 5.0}
    monkeypatch.setattr(time, "monotonic", lambda: clock["wall"])
    monkeypatch.setattr(time, "process_time", lambda: clock["processor"])
    allowance = Allowance(0.1)
    clock["wall"] += 1000
    assert allowance.wait() == 0
    clock["processor"] += BURST + 0.2
    assert (allowance.wait(), allowance.wait(overdraft=0.15)) == pytest.approx((2, 0.5))
