"""Read flawless JSON at the speed of the C parser. Anything else is left to the tolerant scan."""

import json
from typing import Any

from .limits import MAX_DEPTH

DECODER = json.JSONDecoder()
QUOTE, OPENERS = ord('"'), b"[{"
NOT_A_MARK = bytes(set(range(256)) - set(b'"[]{}'))


def leading_json(source: str) -> tuple[Any, int]:
    """The value that opens `source` and its length, which is 0 if it is flawed or too deep."""
    try:
        if len(source) <= 2 * MAX_DEPTH or _is_shallow(source):  # a level takes two characters
            return DECODER.raw_decode(source)
    except (ValueError, RecursionError):
        pass
    return None, 0


def _is_shallow(source: str) -> bool:
    if source.count("{") + source.count("[") <= MAX_DEPTH:
        return True
    unescaped = source.encode("ascii", "ignore").replace(b"\\\\", b"").replace(b'\\"', b"")
    depth, in_string = 0, False
    for mark in unescaped.translate(None, NOT_A_MARK).replace(b'""', b""):
        if mark == QUOTE:
            in_string = not in_string
        elif not in_string:
            depth += 1 if mark in OPENERS else -1
            if depth > MAX_DEPTH:
                return False
    return True
