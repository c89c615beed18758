"""The recordings on disk: one gzipped text file for each model and method.

The first line names the model and its revision. Each later line is a request, a tab and the
answer, both as JSON.
"""

import gzip
import json
from collections.abc import Mapping
from functools import cache
from pathlib import Path

from ..models import ModelCard

FOLDER = Path(__file__).parents[1] / "recordings"


def request_key(*arguments: object) -> str:
    return json.dumps(arguments)


def file_of(card: ModelCard, method: str) -> Path:
    return FOLDER / f"{card.name.split('/')[-1]}.{method}.gz"


@cache  # bounded by the files that ship
def read(card: ModelCard, method: str) -> Mapping[str, str]:
    file = file_of(card, method)
    if not file.exists():
        return {}
    header, *lines = gzip.decompress(file.read_bytes()).decode().split("\n")
    if header != _header(card):
        raise RuntimeError(f"{file.name} was not recorded from {card.label}. Run `make record`.")
    return dict(line.split("\t") for line in lines)


def write(card: ModelCard, method: str, answers: Mapping[str, str]) -> None:
    lines = [_header(card), *(f"{key}\t{answers[key]}" for key in sorted(answers))]
    FOLDER.mkdir(exist_ok=True)
    file_of(card, method).write_bytes(gzip.compress("\n".join(lines).encode(), mtime=0))


def _header(card: ModelCard) -> str:
    return json.dumps({"model": card.name, "revision": card.revision})
