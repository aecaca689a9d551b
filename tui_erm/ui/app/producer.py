"""The one thread that computes. A newer question cancels the old one, and newer results replace unread ones."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from tui_erm.core.live.lab import Lab, Question
from tui_erm.core.live.results import Results, ask
from tui_erm.ui.app.allowance import Allowance, Turns

FIRST_REPORT, REPORT_INTERVAL = 0.01, 0.125  # seconds
GUEST_REPORT_INTERVAL = 0.5
FIRST_PICTURE = 0.015  # processor seconds in which a guest's own change is answered without waiting for a turn


class Producer:
    def __init__(
        self, announce: Callable[[], object], allowance: Allowance | None = None, turns: Turns | None = None
    ) -> None:
        """`announce` is called on the thread when there is news. Only a guest has an allowance, and takes turns."""
        self._announce, self._allowance, self._turns = announce, allowance, turns
        self._free_until = 0.0
        if turns:
            turns.on_grant = self._wake
        self._changed = threading.Condition()
        self._question: Question | None = None
        self._news: Results | Exception | None = None
        self._stopped = self._held = self._by_user = False
        self._thread = threading.Thread(target=self._run, name="producer", daemon=True)

    def start(self) -> None:
        self._thread.start()

    def stop(self) -> None:
        with self._changed:
            self._stopped = True
            self._changed.notify()
        if self._thread.is_alive():
            self._thread.join(0.2)  # one huge trial may outlast this, and ends with the process

    def ask(self, question: Question, by_user: bool = True) -> None:
        with self._changed:
            self._by_user |= by_user
            self._question = question
            self._changed.notify()

    def take(self) -> Results | Exception | None:
        with self._changed:
            news, self._news = self._news, None
            return news

    @contextmanager
    def held(self) -> Iterator[None]:
        """Begin no new step meanwhile, so that drawing does not compete for the interpreter."""
        self._held = True
        try:
            yield
        finally:
            self._held = False
            self._wake()

    def _wake(self) -> None:
        with self._changed:
            self._changed.notify()

    def _interrupted(self) -> bool:
        return self._stopped or self._question is not None

    def _run(self) -> None:
        lab = Lab()
        while True:
            with self._changed:
                self._changed.wait_for(self._interrupted)
                question, self._question = self._question, None
                by_user, self._by_user = self._by_user, False
                self._free_until = time.thread_time() + FIRST_PICTURE if by_user else 0.0
                if by_user and self._turns:
                    self._turns.end()  # so that the first picture is reported as soon as it is made
            if self._stopped or question is None:
                return
            try:
                self._answer(lab, question)
            except Exception as error:
                lab = Lab()
                self._post(error)

    def _answer(self, lab: Lab, question: Question) -> None:
        self._await_turn()
        freeze = ask(lab, question)
        interval, longest = (GUEST_REPORT_INTERVAL,) * 2 if self._turns else (FIRST_REPORT, REPORT_INTERVAL)
        due = time.monotonic() + interval
        for _ in lab.work(self._unwanted):
            if (time.monotonic() >= due or not self._may_work()) and not self._interrupted():
                self._post(freeze(False))
                self._await_turn()
                interval = min(4 * interval, longest)
                due = time.monotonic() + interval
            self._give_way()
            if self._interrupted():
                return
        if not self._interrupted():
            self._post(freeze(True))

    def _unwanted(self) -> bool:
        """Asked from within a long step, which also waits here while the screen is drawn."""
        if self._held:
            with self._changed:
                self._changed.wait_for(lambda: self._stopped or not self._held)
        return self._interrupted()

    def _may_work(self) -> bool:
        return self._turns is None or self._turns.mine or self._is_free()

    def _is_free(self) -> bool:
        return time.thread_time() < self._free_until

    def _await_turn(self) -> None:
        while self._turns and not (self._may_work() or self._interrupted()):
            self._turns.request()
            with self._changed:
                self._changed.wait_for(lambda: self._interrupted() or not (self._turns and self._turns.waiting))

    def _give_way(self) -> None:
        with self._changed:
            if self._allowance and not self._is_free():
                self._changed.wait_for(lambda: self._stopped, self._allowance.wait())
            self._changed.wait_for(lambda: self._stopped or not self._held)

    def _post(self, news: Results | Exception) -> None:
        with self._changed:
            unread, self._news = self._news, news
            if unread is None and not self._stopped:
                self._announce()
