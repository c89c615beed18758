"""Tidies a text without moving it, so that a span in the result is a span in the original."""

import re
import unicodedata
from collections.abc import Iterable

from .figure import Span

BLANK = "\x00"  # not a space, so the words on its two sides never join

_PLAIN = str.maketrans("−‐‑‒﹣－⁄’٫٬٪％＄：．", "------/'.,%%$:.")
_ESCAPE = re.compile(r"\\[nrt]|\\xa0|\\u(?!d[89a-f])([0-9a-f]{4})")
_THIN_SEPARATOR = re.compile(r"(?<=\d)[\u00a0\u2009\u202f，](?=\d{3}(?!\d))")
_NOT_ASCII = re.compile(r"[^\x00-\x7f]")
_FIRST_GROUP = r"(?<![\d.,:])\d{1,3}"
_SURELY_SPLIT = re.compile(
    rf"{_FIRST_GROUP}(?:(?: ?, \d{{3}}){{0,5}}(?: ?,)? 0\d\d(?: ?, \d{{3}}){{0,5}}"
    r"| \. \d{1,6}(?= ?%| (?:[mb]illion|per ?cent)))(?!\d)"
    rf"|(?<=[$£€₹] ){_FIRST_GROUP}(?:(?: , \d{{3}}){{1,6}}| \. \d{{1,6}})(?!\d)"
)
_MAYBE_SPLIT = re.compile(
    rf"{_FIRST_GROUP}(?:(?:(?: ?, ?| )\d{{3}}(?!\d)){{1,6}}(?: ?\. ?\d{{1,6}})?"
    r"| ?\. \d{1,6}| ?: \d\d)(?!\d)"
)


def tidy(text: str) -> str:
    """Plain digits, signs and spaces, with JSON escapes and markdown emphasis out of the way."""
    text = _ESCAPE.sub(lambda m: (chr(int(m[1], 16)) if m[1] else "").rjust(len(m[0])), text)
    text = _THIN_SEPARATOR.sub(",", text).translate(_PLAIN).replace("**", "  ")
    return _NOT_ASCII.sub(_plain_character, text)


def rejoin(text: str, *, boldly: bool = False) -> str:
    """Close up numbers that a tokeniser split: "1, 000", "$ 5 . 5".

    Boldly, also "12, 500" and "3. 5", which may just as well be two numbers.
    """
    pattern = _MAYBE_SPLIT if boldly else _SURELY_SPLIT
    return pattern.sub(
        lambda m: re.sub(r"(?<=\d) (?=\d)", ",", m[0]).replace(" ", "").rjust(len(m[0])), text
    )


def blank(text: str, spans: Iterable[Span]) -> str:
    """Hide the spans from every later step."""
    characters = list(text)
    for start, end in spans:
        characters[start:end] = BLANK * (end - start)
    return "".join(characters)


def before(text: str, position: int, width: int = 30) -> str:
    """A short look back. Its fixed width keeps the reader's time linear."""
    return text[max(0, position - width) : position]


def _plain_character(match: re.Match[str]) -> str:
    character = match[0]
    if character.isdecimal():
        return str(unicodedata.decimal(character))
    return " " if character.isspace() else character
