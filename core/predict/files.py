"""Where the model's files come from: huggingface.co, or a folder that the host names."""

import hashlib
import io
import os
from collections.abc import Callable
from pathlib import Path
from typing import Any

from .models import ModelCard, ModelUnavailable

Progress = Callable[[int, int], None]  # bytes so far, bytes in all
Fetch = Callable[[ModelCard, str, Progress, bool], Path]

WEIGHTS, TOKENIZER = "model.safetensors", "tokenizer.json"


def download(card: ModelCard, name: str, progress: Progress, afresh: bool = False) -> Path:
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
