"""The one thread that computes. A newer question cancels the old one, and newer results replace unread ones."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from tui_erm.core.live.lab import Lab, Question
from tui_erm.core.live.results import Results, ask

FIRST_REPORT, REPORT_INTERVAL = 0.01, 0.125  # seconds
FREE_BURST = 0.03  # seconds of each question that are never rationed


class Producer:
    def __init__(self, announce: Callable[[], object], share: float = 1.0) -> None:
        """`announce` is called on the thread when there is news. `share` rations the time spent computing."""
        self._announce, self._share = announce, share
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
            self._thread.join(0.5)  # one huge trial may outlast this, and ends with the process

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
        start = resumed = time.monotonic()
        interval = FIRST_REPORT
        due = start + interval
        for _ in lab.work():
            if time.monotonic() >= due and not self._interrupted():
                self._post(freeze(False))
                interval = min(4 * interval, REPORT_INTERVAL / self._share**0.5)
                due = time.monotonic() + interval
            now = time.monotonic()
            with self._changed:
                if self._share < 1 and now > start + FREE_BURST:
                    self._changed.wait_for(self._interrupted, (now - resumed) * (1 / self._share - 1))
                self._changed.wait_for(lambda: self._stopped or not self._held)
            if self._interrupted():
                return
            resumed = time.monotonic()
        self._post(freeze(True))

    def _post(self, news: Results | Exception) -> None:
        with self._changed:
            unread, self._news = self._news, news
            if unread is None and not self._stopped:
                self._announce()
