"""Work that keeps its place in the queue while its page is drawn again."""

import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future, wait
from contextlib import contextmanager
from threading import Thread
from traceback import clear_frames
from typing import Generic, TypeVar

from .queue import QUEUE

Result = TypeVar("Result")
# A page stops watching while it is drawn, and it watches for the first time only after that.
GRACE_SECONDS, FIRST_GRACE_SECONDS = 2.0, 20.0


class Abandoned(Exception):
    """Nobody is watching any more."""


class Job(Generic[Result]):
    """Its thread belongs to no visitor. It goes on for as long as any of them watches."""

    def __init__(self, work: Callable[[Callable[[], None]], Result]) -> None:
        """`work` is given a function to call often, which raises once the job is abandoned."""
        self.place, self.seconds = 0, 0.0
        self.future: Future[Result] = Future()
        self._watchers: set[object] = set()
        self._kept_until = time.monotonic() + FIRST_GRACE_SECONDS
        Thread(target=self._run, args=[work], name="job", daemon=True).start()

    @property
    def was_abandoned(self) -> bool:
        return self.future.done() and isinstance(self.future.exception(), Abandoned)

    def ends_within(self, seconds: float) -> bool:
        return bool(wait([self.future], seconds).done)

    @contextmanager
    def watched(self) -> Iterator[None]:
        self._watchers.add(watcher := object())
        try:
            yield
        finally:
            self._kept_until = time.monotonic() + GRACE_SECONDS
            self._watchers.remove(watcher)

    def _run(self, work: Callable[[Callable[[], None]], Result]) -> None:
        try:
            with QUEUE.turn(self._note_place) as turn:
                turn.wait()
                started = time.monotonic()
                result = work(turn.go_on)
            self.seconds = time.monotonic() - started
            self.future.set_result(result)
        except Exception as error:
            # The error's frames lead back here, in a cycle that would keep a visitor's input.
            del work
            clear_frames(error.__traceback__)
            self.future.set_exception(error)

    def _note_place(self, place: int) -> None:
        if not self._watchers and time.monotonic() > self._kept_until:
            raise Abandoned
        self.place = place
