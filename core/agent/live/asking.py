"""Ask the model on a thread of its own, within the hour's budget, while a page stays usable."""

import time
from collections import deque
from collections.abc import Callable, Sequence
from itertools import islice
from math import ceil
from threading import Lock, Thread

from ..model.host import EndpointError, Host
from ..model.recording import Recording, Take
from ..run import Setup
from .drive import drive

HOUR_SECONDS = 3600


class Budget:
    """The runs that all visitors together have begun in the last hour."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock, self._begun, self._lock = clock, deque[float](), Lock()

    def spend(self, runs: int, limit: int) -> None:
        """All of them or none, so that nobody else can cut a batch short."""
        with self._lock:
            now = self._clock()
            while self._begun and now - self._begun[0] >= HOUR_SECONDS:
                self._begun.popleft()
            left = max(limit - len(self._begun), 0)
            if runs <= left:
                self._begun.extend([now] * runs)
                return
            problem = f"The host allows {limit} run{'s' * (limit != 1)} an hour"
            if runs > limit:
                raise EndpointError(f"{problem}, and this needs {runs}.")
            free_at = self._begun[len(self._begun) + runs - limit - 1] + HOUR_SECONDS
            wait = f"Try again in {ceil((free_at - now) / 60)} min."
            raise EndpointError(f"{problem}, and this needs {runs} with {left} left. {wait}")

    def give_back(self, runs: int) -> None:
        with self._lock:
            for _ in range(min(runs, len(self._begun))):
                self._begun.pop()


BUDGET = Budget()


class Asking:
    """Drives takes one after another. `recording` grows with each turn, whatever happens next."""

    def __init__(
        self,
        host: Host,
        recording: Recording,
        setup: Setup,
        takes: Sequence[tuple[int, Take]],
        most_turns: int,
    ) -> None:
        """Each of `takes` comes with its place in the recording, and may add `most_turns`."""
        self.recording, self.setup, self.runs = recording.keeping(*takes[0]), setup, len(takes)
        self.finished, self.problem, self.is_over = 0, "", False
        self.on_news: Callable[[], None] = lambda: None
        self.thread = Thread(target=self._ask, args=(host, takes, most_turns), daemon=True)

    def stop(self) -> None:
        """A reply that is on its way is dropped."""
        self.is_over = True

    def _ask(self, host: Host, takes: Sequence[tuple[int, Take]], most_turns: int) -> None:
        try:
            for place, take in takes:
                for longer in islice(drive(host, self.setup, take), most_turns):
                    if self.is_over:
                        return
                    self.recording = self.recording.keeping(place, longer)
                    self.on_news()
                self.finished += 1
                if self.is_over:
                    return
        except EndpointError as error:
            self.problem = "" if self.is_over else str(error)
        except Exception as error:  # its text and its traceback might hold the key
            self.problem = f"Asking the model failed in an unexpected way ({type(error).__name__})."
        finally:
            BUDGET.give_back(max(self.runs - self.finished - 1, 0))
            self.is_over = True
            self.on_news()
