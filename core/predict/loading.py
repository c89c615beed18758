"""Fetch and read a file once for all visitors, and again only if that failed."""

import logging
import threading
from collections.abc import Callable
from concurrent.futures import Future, wait
from pathlib import Path
from typing import Generic, TypeVar

from .files import Fetch, Progress
from .models import ModelCard, ModelUnavailable

Loaded = TypeVar("Loaded")
ADVICE = "Try again in a moment. The recorded examples still work."

log = logging.getLogger(__name__)


class LoadOnce(Generic[Loaded]):
    """The work has a thread of its own, so a visitor who leaves does not cancel the download."""

    def __init__(
        self, card: ModelCard, name: str, fetch: Fetch, read: Callable[[Path], Loaded]
    ) -> None:
        self._card, self._name, self._fetch, self._read = card, name, fetch, read
        self._lock = threading.Lock()
        self._attempt: Future[Loaded] | None = None
        self._bytes = (0, 0)
        self._damaged = False

    @property
    def ready(self) -> bool:
        attempt = self._attempt
        return attempt is not None and attempt.done() and attempt.exception() is None

    def get(self, progress: Progress | None = None) -> Loaded:
        """Wait for the result. `progress` is called in the caller's thread, as Streamlit needs."""
        with self._lock:
            if self._attempt is None or (self._attempt.done() and not self.ready):
                self._attempt, self._bytes = Future(), (0, 0)
                threading.Thread(target=self._run, args=[self._attempt], daemon=True).start()
            attempt = self._attempt
        while not attempt.done():
            wait([attempt], timeout=0.2)
            done, total = self._bytes
            if progress and total:
                progress(done, total)
        return attempt.result()

    def _run(self, attempt: Future[Loaded]) -> None:
        try:
            attempt.set_result(self._read_file(self._fetch_file()))
        except BaseException as error:  # whatever it is, the waiting visitors must hear of it
            log.warning("Could not load %s: %r", self._name, error.__cause__ or error)
            attempt.set_exception(error)

    def _fetch_file(self) -> Path:
        try:
            return self._fetch(self._card, self._name, self._note, self._damaged)
        except ModelUnavailable:
            raise
        except Exception as error:  # the hub client raises many unrelated types
            done, total = self._bytes
            what = f"stopped at {done / total:.0%}" if total else "could not start"
            raise ModelUnavailable(f"The download of {self._name} {what}. {ADVICE}") from error

    def _read_file(self, file: Path) -> Loaded:
        try:
            return self._read(file)
        except MemoryError as error:
            raise ModelUnavailable(f"The server is short of memory. {ADVICE}") from error
        except Exception as error:
            self._damaged = True
            raise ModelUnavailable(f"The file {self._name} is damaged. {ADVICE}") from error

    def _note(self, done: int, total: int) -> None:
        self._bytes = (done, total)
