"""“Run it again now”: a live search in the server's queue, shared by all who ask meanwhile."""

import time
from collections.abc import Iterator
from concurrent.futures import Future, wait
from contextlib import contextmanager
from threading import Lock, Thread

from core.agent.run import Setup
from core.agent.search.recorded import Found, find
from core.serving.queue import QUEUE

GRACE_SECONDS = 1.0  # a rerun of a page stops watching for a moment


class Abandoned(Exception):
    """Nobody is watching any more."""


class LiveSearch:
    """Its thread belongs to no visitor, so it goes on when the one who began it leaves."""

    def __init__(self, setup: Setup) -> None:
        self.place, self.runs, self.seconds = 0, 0, 0.0
        self.future: Future[Found] = Future()
        self._watchers: set[object] = set()
        self._last_watched = time.monotonic()
        Thread(target=self._work, args=[setup], name="search", daemon=True).start()

    @contextmanager
    def watched(self) -> Iterator[None]:
        self._watchers.add(watcher := object())
        try:
            yield
        finally:
            self._last_watched = time.monotonic()
            self._watchers.remove(watcher)

    @property
    def was_abandoned(self) -> bool:
        return self.future.done() and isinstance(self.future.exception(), Abandoned)

    def ends_within(self, seconds: float) -> bool:
        return bool(wait([self.future], seconds).done)

    def _work(self, setup: Setup) -> None:
        try:
            with QUEUE.turn(self._note_place) as turn:
                turn.wait()
                started = time.monotonic()
                found = find(setup, self._count_run)
            self.seconds = time.monotonic() - started
            self.future.set_result(found)
        except Exception as error:
            self.future.set_exception(error)

    def _note_place(self, place: int) -> None:
        if not self._watchers and time.monotonic() - self._last_watched > GRACE_SECONDS:
            raise Abandoned
        self.place = place

    def _count_run(self, share: float) -> None:
        self._note_place(0)
        self.runs += 1


_LATEST: dict[Setup, LiveSearch] = {}  # bounded by the page's menus
_LOCK = Lock()


def live_search(setup: Setup) -> LiveSearch:
    """The one that is under way for these settings, or else a new one."""
    with _LOCK:
        if setup not in _LATEST or _LATEST[setup].future.done():
            _LATEST[setup] = LiveSearch(setup)
        return _LATEST[setup]
