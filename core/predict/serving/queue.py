"""One request at a time, first come first served, behind a short queue."""

import threading
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager

from ..models import MAX_WAIT_SECONDS, MAX_WAITING, Busy

BUSY = "The model is busy with other visitors. Try again in a moment, or use a recorded example."


class Queue:
    def __init__(self, waiting: int = MAX_WAITING, seconds: float = MAX_WAIT_SECONDS) -> None:
        self._places, self._seconds = waiting + 1, seconds
        self._line: deque[object] = deque()
        self._changed = threading.Condition()

    @property
    def in_line(self) -> int:
        """Requests being served or waiting."""
        return len(self._line)

    @contextmanager
    def take(self) -> Iterator[None]:
        ticket = object()
        with self._changed:
            if len(self._line) >= self._places:
                raise Busy(BUSY)
            self._line.append(ticket)
        try:
            with self._changed:
                if not self._changed.wait_for(lambda: self._line[0] is ticket, self._seconds):
                    raise Busy(BUSY)
            yield
        finally:
            with self._changed:
                self._line.remove(ticket)
                self._changed.notify_all()
