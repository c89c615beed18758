"""One load of a file for all visitors, and what they are told while it fails."""

import logging
import math
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, wait
from dataclasses import dataclass
from pathlib import Path
from typing import Generic, TypeVar

from ..models import ModelCard, ModelUnavailable
from .download import Fetch, Progress, Refused

Loaded = TypeVar("Loaded")
UNASKED_REPEATS = 3  # of a download that broke off, since each one costs the host traffic

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Limits:
    """In seconds."""

    silence: float = 4  # a request needs two files, and both waits must fit into ten seconds
    glance: float = 0.5  # how long the request that starts a retry watches for its first bytes
    cool_down: float = 1  # between two tries; it doubles while they fail
    longest_pause: float = 60

    def pause(self, failures: int) -> float:
        return min(self.cool_down * (1 << min(failures, 20)), self.longest_pause)


LIMITS = Limits()


class LoadOnce(Generic[Loaded]):
    """Fetch and read a file once for all visitors, and again only if that failed.

    One try runs at a time, in a thread of its own, so a visitor who leaves does not cancel it.
    Once it has failed or gone silent, nobody waits for it until bytes arrive again.
    """

    def __init__(
        self,
        card: ModelCard,
        name: str,
        fetch: Fetch,
        read: Callable[[Path], Loaded],
        limits: Limits = LIMITS,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self._card, self._name, self._fetch, self._read = card, name, fetch, read
        self._limits, self._clock = limits, clock
        self._loaded: Future[Loaded] = Future()
        self._damaged = False
        self._lock = threading.Lock()  # guards all that follows
        self._trying = False
        self._bytes = (0, 0)
        self._silent_from = math.inf  # when the wait for the next bytes will have been too long
        self._problem = ""
        self._failures = self._wasted_downloads = 0
        self._not_before = -math.inf
        self._retry: threading.Timer | None = None

    @property
    def ready(self) -> bool:
        return self._loaded.done()

    def get(self, progress: Progress | None = None) -> Loaded:
        """Wait for the result. `progress` is called in the caller's thread, as Streamlit needs."""
        has_failed = bool(self._problem)
        if self._clock() >= self._not_before and self._start() and has_failed:
            wait([self._loaded], self._limits.glance)
        while not self.ready:
            if message := self._message():
                raise ModelUnavailable(message)
            done, total = self._bytes
            if progress and total:
                progress(done, total)
            wait([self._loaded], 0.2)
        return self._loaded.result()

    def _message(self) -> str:
        with self._lock:
            now = self._clock()
            if now >= self._silent_from:
                self._problem = f"The download of {self._name} {self._got()}: no answer came."
            if not self._problem:
                return ""
            left = 0 if self._trying else self._not_before - now
            when = f"{math.ceil(left)} seconds" if left > 2 else "a moment"
            busy = " The server keeps trying." if self._trying or self._retry else ""
            return f"{self._problem}{busy} Try again in {when}. The recorded examples still work."

    def _got(self) -> str:
        done, total = self._bytes
        if not done:
            return "could not start"
        return f"stopped at {done / total:.0%}" if total else f"stopped at {done / 1e6:.0f} MB"

    def _start(self) -> bool:
        with self._lock:
            if self._trying or self.ready:
                return False
            if self._retry:
                self._retry.cancel()
            threading.Thread(target=self._try, daemon=True).start()
            self._trying, self._retry, self._bytes = True, None, (0, 0)
            return True

    def _try(self) -> None:
        try:
            file = self._fetch(self._card, self._name, self._note, self._damaged)
        except ModelUnavailable as error:
            self._fail(str(error), error)
        except BaseException as error:  # whatever it is, the waiting visitors must hear of it
            why = f": the hub answered with HTTP {error}" if isinstance(error, Refused) else ""
            self._fail(f"The download of {self._name} {self._got()}{why}.", error, passing=True)
        else:
            self._read_file(file)

    def _read_file(self, file: Path) -> None:
        with self._lock:
            self._problem, self._silent_from, self._damaged = "", math.inf, False
        try:
            self._loaded.set_result(self._read(file))
        except MemoryError as error:
            self._fail("The server is short of memory.", error)
        except BaseException as error:
            self._damaged = True
            self._fail(f"The file {self._name} is damaged.", error)

    def _note(self, done: int, total: int) -> None:
        with self._lock:
            self._bytes = (done, total)
            self._silent_from = (
                math.inf if 0 < done == total else self._clock() + self._limits.silence
            )
            if done:
                self._problem = ""

    def _fail(self, problem: str, error: BaseException, *, passing: bool = False) -> None:
        """A `passing` failure, such as the network's, is retried though nobody asks."""
        log.warning("Could not load %s: %r", self._name, error)
        with self._lock:
            self._problem, self._silent_from, self._trying = problem, math.inf, False
            # A try that moved no bytes is cheap, so a visitor may soon start another.
            wasted = self._bytes[0] > 0
            rest = self._limits.pause(self._wasted_downloads if wasted else 0)
            self._not_before = self._clock() + rest
            self._failures += 1
            self._wasted_downloads += wasted
            if passing and not (wasted and self._wasted_downloads > UNASKED_REPEATS):
                self._retry = threading.Timer(self._limits.pause(self._failures), self._start)
                self._retry.daemon = True
                self._retry.start()
