"""Fetch the model's files: from huggingface.co, or a folder that the host names."""

import hashlib
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import BinaryIO

from ..models import ModelCard, ModelUnavailable

# Bytes so far, and bytes in all (0 if unknown). A fetch reports (0, 0) when it turns to the
# network, and equal numbers when it has done with it. Only between the two can it be said to hang.
Progress = Callable[[int, int], None]
Fetch = Callable[[ModelCard, str, Progress, bool], Path]

WEIGHTS, TOKENIZER = "model.safetensors", "tokenizer.json"
SOCKET_SECONDS = 10  # a connection that is silent for this long is closed


class Refused(ConnectionError):
    """The hub answered with an error. The argument is its HTTP status."""


def from_hub(
    card: ModelCard,
    name: str,
    progress: Progress,
    afresh: bool = False,
    timeout: float = SOCKET_SECONDS,
) -> Path:
    """The pinned file from the Hugging Face cache, downloaded first if it is not there."""
    from huggingface_hub import constants

    folder = Path(constants.HF_HUB_CACHE, f"models--{card.name.replace('/', '--')}")
    file = folder / "snapshots" / card.revision / name
    if file.is_file() and not afresh:
        if not _is_pinned(file, card, name):
            file.unlink(missing_ok=True)
            raise ModelUnavailable(_mismatch(f"The cached {name}", card))
        return file
    file.parent.mkdir(parents=True, exist_ok=True)
    # A file enters the cache whole and checked, by one rename, so nothing needs a lock.
    with TemporaryDirectory(dir=folder) as scratch:
        with (arrived := Path(scratch, name)).open("wb") as out:
            _download(card, name, out, progress, timeout)
        if not _is_pinned(arrived, card, name):
            raise ModelUnavailable(_mismatch(f"The downloaded {name}", card))
        return arrived.replace(file)


def _download(
    card: ModelCard, name: str, out: BinaryIO, progress: Progress, timeout: float
) -> None:
    """Not `hf_hub_download`: it retries for minutes under a lock, and reports only every 10 MB."""
    from huggingface_hub import get_session, get_token, hf_hub_url

    client, url = get_session(), hf_hub_url(card.name, name, revision=card.revision)
    progress(0, 0)
    headers = {"Accept-Encoding": "identity"}
    if token := get_token():
        headers["Authorization"] = f"Bearer {token}"
    while True:
        had = out.tell()
        rest = {"Range": f"bytes={had}-"} if had else {}
        try:
            with client.stream("GET", url, headers=headers | rest, timeout=timeout) as reply:
                if not reply.is_success:
                    raise Refused(reply.status_code)
                if reply.status_code != 206:  # the whole file, whatever was asked for
                    out.seek(0)
                length = int(reply.headers.get("Content-Length", 0))
                total = length and out.tell() + length
                for chunk in reply.iter_bytes():
                    out.write(chunk)
                    progress(out.tell(), total)
        except Exception:
            if out.tell() <= had:  # go on only for as long as each connection gets further
                raise
        else:
            progress(out.tell(), out.tell())
            return


def from_folder(folder: Path) -> Fetch:
    def fetch(card: ModelCard, name: str, progress: Progress, afresh: bool) -> Path:
        file = folder / name
        if not file.is_file():
            raise ModelUnavailable(f"The host’s model folder has no {name}.")
        if not _is_pinned(file, card, name):
            raise ModelUnavailable(_mismatch(f"The {name} in the host’s folder", card))
        return file

    return fetch


def _is_pinned(file: Path, card: ModelCard, name: str) -> bool:
    """Every result is labelled with the model's name, so another model must not stand in."""
    with file.open("rb") as opened:
        found = hashlib.file_digest(opened, "sha256").hexdigest()
    return found == (card.weights_sha256 if name == WEIGHTS else card.tokenizer_sha256)


def _mismatch(subject: str, card: ModelCard) -> str:
    return f"{subject} has the wrong SHA-256 for {card.label}, so it was not used."
