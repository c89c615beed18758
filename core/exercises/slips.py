"""Slips that the sandbox would let pass, though Python does not, or would word badly."""

import re

from .types import Mistake

# Closing quotes are optional, so that no search starts over.
_NOT_CODE = re.compile(
    r"""("{3}|'{3})(?s:\\.|.)*?(?:\1|\Z)|(["'])(?:\\(?s:.)|.)*?(?:\2|$)|#.*""", re.MULTILINE
)
_SLIPS = (
    (r"^return\b", "has a return outside the function, so indent it"),
    (
        r'\bis (not )?("|\w+\.(operation|issue|team)_id\b)',
        "compares text with “is”, which asks for the same object, so write == or !=",
    ),
    (r"\belse if\b", "has “else if”, and Python writes elif"),
    (r"&&|\|\|", "has && or ||, and Python writes “and” and “or”"),
    (r"(?:\bif|\band|\bor|\breturn) \(?!(?!=)", "has !, and Python writes “not”"),
)


def refuse_slips(source: str) -> None:
    code = _NOT_CODE.sub(_emptied, source)
    for pattern, words in _SLIPS:
        if found := re.search(pattern, code, re.MULTILINE):
            line = code.count("\n", 0, found.start()) + 1
            raise Mistake(f"Line {line} {words}.", line)


def _emptied(text: re.Match[str]) -> str:
    return "" if text[0].startswith("#") else '"' + "\n" * text[0].count("\n") + '"'
