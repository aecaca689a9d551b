"""The one thread that computes. A newer question cancels the old one, and newer results replace unread ones."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from tui_erm.core.live.crew import MOST_HANDS, Crew
from tui_erm.core.live.lab import Lab, Question
from tui_erm.core.live.results import Results, ask
from tui_erm.ui.app.scheduler import Scheduler


class Producer:
    def __init__(self, announce: Callable[[], object], scheduler: Scheduler) -> None:
        """`announce` is called on the thread when there is news."""
        self._announce, self._scheduler = announce, scheduler
        scheduler.on_turn = self._wake
        self._crew = Crew(MOST_HANDS if scheduler.shares_work else 0)
        self._changed = threading.Condition()
        self._question: Question | None = None
        self._news: Results | Exception | None = None
        self._stopped = self._held = self._by_user = False
        self._thread = threading.Thread(target=self._run, name="producer", daemon=True)

    def start(self) -> None:
        self._thread.start()

    def stop(self) -> None:
        self._stopped = True
        self._wake()
        if self._thread.is_alive():
            self._thread.join(0.2)  # one huge trial may outlast this, and ends with the process
        self._crew.dismiss()

    def ask(self, question: Question, by_user: bool = True) -> None:
        with self._changed:
            self._by_user |= by_user
            self._question = question
            self._changed.notify_all()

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
            self._changed.notify_all()

    def _interrupted(self) -> bool:
        return self._stopped or self._question is not None

    def _run(self) -> None:
        lab = Lab(self._crew.help_with)
        while True:
            with self._changed:
                self._changed.wait_for(self._interrupted)
                question, self._question = self._question, None
                self._scheduler.note_question(self._by_user)
                self._by_user = False
            if self._stopped or question is None:
                return
            try:
                self._answer(lab, question)
            except Exception as error:
                lab = Lab(self._crew.help_with)
                self._post(error)

    def _answer(self, lab: Lab, question: Question) -> None:
        self._await_turn()
        freeze = ask(lab, question)
        interval = self._scheduler.first_report
        due = time.monotonic() + interval
        for _ in lab.work(self._unwanted):
            if (time.monotonic() >= due or not self._scheduler.may_work()) and not self._interrupted():
                self._post(freeze(False))
                self._await_turn()
                interval = min(4 * interval, self._scheduler.longest_report)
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

    def _await_turn(self) -> None:
        with self._changed:
            while not (self._scheduler.may_work() or self._interrupted()):
                self._scheduler.ask_for_turn()
                self._changed.wait()

    def _give_way(self) -> None:
        with self._changed:
            if seconds := self._scheduler.rest():
                self._changed.wait_for(lambda: self._stopped, seconds)
            self._changed.wait_for(lambda: self._stopped or not self._held)

    def _post(self, news: Results | Exception) -> None:
        with self._changed:
            unread, self._news = self._news, news
            if unread is None and not self._stopped:
                self._announce()
