"""The one thread that computes. A newer question cancels the old one, and newer results replace unread ones."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from tui_erm.core.live.lab import Lab, Question
from tui_erm.core.live.results import Results, ask
from tui_erm.ui.app.allowance import Allowance

FIRST_REPORT, REPORT_INTERVAL = 0.01, 0.125  # seconds
FIRST_PICTURE, GUEST_REST = 0.03, 12  # seconds of each question with no rest; then, rest for each unit of work


class Producer:
    def __init__(self, announce: Callable[[], object], allowance: Allowance | None = None) -> None:
        """`announce` is called on the thread when there is news."""
        self._announce, self._allowance = announce, allowance
        self._changed = threading.Condition()
        self._question: Question | None = None
        self._news: Results | Exception | None = None
        self._stopped = self._held = False
        self._thread = threading.Thread(target=self._run, name="producer", daemon=True)

    def start(self) -> None:
        self._thread.start()

    def stop(self) -> None:
        with self._changed:
            self._stopped = True
            self._changed.notify()
        if self._thread.is_alive():
            self._thread.join(0.2)  # one huge trial may outlast this, and ends with the process

    def ask(self, question: Question) -> None:
        with self._changed:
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
            with self._changed:
                self._held = False
                self._changed.notify()

    def _interrupted(self) -> bool:
        return self._stopped or self._question is not None

    def _run(self) -> None:
        lab = Lab()
        while True:
            with self._changed:
                self._changed.wait_for(self._interrupted)
                question, self._question = self._question, None
            if self._stopped or question is None:
                return
            try:
                self._answer(lab, question)
            except Exception as error:
                lab = Lab()
                self._post(error)

    def _answer(self, lab: Lab, question: Question) -> None:
        freeze = ask(lab, question)
        interval = FIRST_REPORT
        start = resumed = time.monotonic()
        due = start + interval
        for _ in lab.work():
            if time.monotonic() >= due and not self._interrupted():
                self._post(freeze(False))
                interval = min(4 * interval, REPORT_INTERVAL * (4 if self._allowance else 1))
                due = time.monotonic() + interval
            self._give_way(time.monotonic() - max(resumed, start + FIRST_PICTURE))
            resumed = time.monotonic()
            if self._interrupted():
                return
        self._post(freeze(True))

    def _give_way(self, worked: float) -> None:
        """A guest also rests in proportion to the clock time worked, so all guests ease off on a crowded machine."""
        with self._changed:
            if self._allowance:
                self._changed.wait_for(self._interrupted, max(0, worked) * GUEST_REST)
                self._changed.wait_for(lambda: self._stopped, self._allowance.wait())
            self._changed.wait_for(lambda: self._stopped or not self._held)

    def _post(self, news: Results | Exception) -> None:
        with self._changed:
            unread, self._news = self._news, news
            if unread is None and not self._stopped:
                self._announce()
