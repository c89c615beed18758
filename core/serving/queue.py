"""First come, first served. Work that can be done together shares the server."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

MAX_IN_LINE = 120
WATCH_SECONDS = 0.25
FULL = "The server’s queue is full. Try again in a minute."

# Hears the place in line, from 1, or 0 during the work. It raises if its visitor has left.
Watch = Callable[[int], None]


class QueueFull(RuntimeError):
    """The message is fit to show a visitor."""


def unwatched(place: int) -> None:
    pass


class Turn:
    """One visitor's claim. It joins the line when first needed, so light work never waits."""

    def __init__(self, queue: "Queue", watch: Watch) -> None:
        self._queue, self._watch = queue, watch
        self.share = 0.0
        self.has_come = threading.Event()

    def wait(self, share: float = 1.0) -> None:
        """Return once this share of the server is ours. A turn that has come is kept."""
        if share > self.share:
            self._queue.leave(self)
            self.share = share
            self._queue.join(self)
        while place := self._queue.place_of(self):
            self._watch(place)
            self.has_come.wait(WATCH_SECONDS)
        self.go_on()

    def go_on(self) -> None:
        """Call this during the work, which ends here if its visitor has left."""
        self._watch(0)


class Queue:
    def __init__(self, places: int = MAX_IN_LINE) -> None:
        self.places = places
        self._served: list[Turn] = []
        self._waiting: list[Turn] = []
        self._lock = threading.Lock()

    @property
    def served(self) -> int:
        return len(self._served)

    @property
    def in_line(self) -> int:
        """Requests being served or waiting."""
        with self._lock:
            return len(self._served) + len(self._waiting)

    @contextmanager
    def turn(self, watch: Watch = unwatched) -> Iterator[Turn]:
        turn = Turn(self, watch)
        try:
            yield turn
        finally:
            self.leave(turn)

    def join(self, turn: Turn) -> None:
        with self._lock:
            if len(self._served) + len(self._waiting) >= self.places:
                turn.share = 0
                raise QueueFull(FULL)
            turn.has_come.clear()
            self._waiting.append(turn)
            self._admit()

    def leave(self, turn: Turn) -> None:
        with self._lock:
            for line in (self._served, self._waiting):
                if turn in line:
                    line.remove(turn)
            self._admit()

    def place_of(self, turn: Turn) -> int:
        with self._lock:
            return self._waiting.index(turn) + 1 if turn in self._waiting else 0

    def _admit(self) -> None:
        while self._waiting and sum(t.share for t in (*self._served, self._waiting[0])) <= 1:
            self._served.append(self._waiting.pop(0))
            self._served[-1].has_come.set()


QUEUE = Queue()  # shared by all visitors
