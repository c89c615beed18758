"""Fetch and read the model's files: from huggingface.co, or a folder that the host names."""

import hashlib
import io
import logging
import os
import threading
from collections.abc import Callable
from concurrent.futures import Future, wait
from pathlib import Path
from typing import Any, Generic, TypeVar

from ..models import ModelCard, ModelUnavailable

Progress = Callable[[int, int], None]  # bytes so far, bytes in all
Fetch = Callable[[ModelCard, str, Progress, bool], Path]
Loaded = TypeVar("Loaded")

WEIGHTS, TOKENIZER = "model.safetensors", "tokenizer.json"
ADVICE = "Try again in a moment. The recorded examples still work."

log = logging.getLogger(__name__)


def from_hub(card: ModelCard, name: str, progress: Progress, afresh: bool = False) -> Path:
    """The file from the Hugging Face cache, downloaded first if it is not there."""
    # Plain HTTP holds one chunk in memory at a time, and reports progress as it goes.
    os.environ.setdefault("HF_HUB_DISABLE_XET", "1")
    from huggingface_hub import hf_hub_download
    from huggingface_hub.utils.tqdm import tqdm

    class Bar(tqdm):
        def __init__(self, **options: Any) -> None:
            silent = options | {"file": io.StringIO(), "disable": False}
            super().__init__(**silent)  # type: ignore[no-untyped-call]

        def update(self, n: int = 1) -> None:
            self.n += n
            progress(self.n, self.total or 0)

    return Path(
        hf_hub_download(
            card.name, name, revision=card.revision, force_download=afresh, tqdm_class=Bar
        )
    )


def from_folder(folder: Path) -> Fetch:
    def fetch(card: ModelCard, name: str, progress: Progress, afresh: bool) -> Path:
        file = folder / name
        if not file.is_file():
            raise ModelUnavailable(f"The host's model folder has no {name}.")
        # Every result is labelled with the model's name, so another model must not stand in.
        with file.open("rb") as opened:
            found = hashlib.file_digest(opened, "sha256").hexdigest()
        if found != (card.weights_sha256 if name == WEIGHTS else card.tokenizer_sha256):
            raise ModelUnavailable(f"The {name} in the host's folder is not from {card.label}.")
        return file

    return fetch


class LoadOnce(Generic[Loaded]):
    """Fetch and read a file once for all visitors, and again only if that failed.

    The work has a thread of its own, so a visitor who leaves does not cancel the download.
    """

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
