"""A visitor's file as text, however an editor or a shell saved it."""

from typing import NamedTuple

from charset_normalizer import from_bytes

UTF_8 = "UTF-8"
ENCODINGS = {
    "utf_8": UTF_8,
    "utf_16": "UTF-16",
    "utf_16_le": "UTF-16",
    "utf_16_be": "UTF-16",
    "utf_32": "UTF-32",
    "cp1252": "Windows-1252",
}


class Decoded(NamedTuple):
    text: str
    encoding: str


def text_in(data: bytes) -> Decoded | None:
    """None if the bytes are not text."""
    # Rare letters can score above 1 for mess, and UTF-16 misread as UTF-8 scores about 4.
    # A `charset=` that the text quotes is no hint.
    readings = from_bytes(
        data, cp_isolation=list(ENCODINGS), threshold=3, preemptive_behaviour=False
    )
    # Other encodings are almost never valid UTF-8, so it wins even where another looks tidier.
    best = min(readings, key=lambda reading: reading.encoding != "utf_8", default=None)
    return None if best is None else Decoded(str(best).lstrip("\ufeff"), ENCODINGS[best.encoding])
