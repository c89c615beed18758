"""Joins numerals and scale words: "2 lakh 50 thousand", "two and a half million"."""

import re
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction

from .figure import Number
from .text import before

SCALES = {"dozen": 12, "hundred": 100, "thousand": 10**3, "lakh": 10**5, "lac": 10**5}
SCALES |= {"million": 10**6, "crore": 10**7, "billion": 10**9, "trillion": 10**12}
SCALE_WORD = re.compile("|".join(SCALES))
_MOST_PARTS = 16  # more than any real number has; it bounds the work on "million million ..."

_SCALE = re.compile(
    rf"(?ai)(?:[ -]{{1,3}}(?:(?:of )?a[ -])?)?({SCALE_WORD.pattern})(?:s\b(?! of)|\b)"
)
_BARE_SCALE = re.compile(rf"(?ai)\b(?:a|the|per) (?=(?:{SCALE_WORD.pattern})\b)")


def join_scales(text: str, numerals: list[Number]) -> Iterator[Number]:
    numerals = sorted([*numerals, *_implied_ones(text)], key=lambda number: number.start)
    index = reached = 0
    while index < len(numerals):
        if numerals[index].start < reached:  # the "a" inside "half a million"
            index += 1
            continue
        number, index = _one_number(text, numerals, index)
        reached = number.end
        yield number


def _implied_ones(text: str) -> Iterator[Number]:
    for match in _BARE_SCALE.finditer(text):
        yield Number(match.start(), match.end() - 1, Fraction(1), spelled=True)


def _one_number(text: str, numerals: list[Number], index: int) -> tuple[Number, int]:
    """The longest number that starts at this numeral, and the index of the next numeral."""
    number, index = numerals[index], index + 1
    if isinstance(number.value, str):
        return number, index
    parts = [number.value]
    for _ in range(_MOST_PARTS):
        following = numerals[index] if index < len(numerals) else None
        if number.ordinal:
            break
        if match := _SCALE.match(text, number.end):
            scale, scaled = SCALES[match[1].lower()], parts.pop()
            while parts and parts[-1] < scale:  # "two hundred fifty" before "thousand"
                scaled += parts.pop()
            parts.append(scaled * scale)
            number = replace(number, end=match.end(), scale=scale)
            continue
        if following is None or isinstance(following.value, str):
            break
        if _is_spelled_year(text, number, following):
            parts = [parts[0] * 100]
        elif not _continues(text, number, following):
            break
        parts.append(following.value * (number.scale if 0 < following.value < 1 else 1))
        number = replace(number, end=following.end, ordinal=following.ordinal, scale=1)
        index += 1
    return replace(number, value=sum(parts, Fraction())), index


def _is_spelled_year(text: str, first: Number, second: Number) -> bool:
    """As in "nineteen eighty-four", but not "twenty ten-dollar notes"."""
    return (
        text[first.start : second.start].lower() in ("eighteen ", "nineteen ", "twenty ")
        and second.spelled
        and not second.ordinal
        and second.value in range(10, 100)
        and not text.startswith("-", second.end)
    )


def _continues(text: str, number: Number, following: Number) -> bool:
    gap = text[number.end : following.start].lower().replace("-", " ")
    if gap not in (" ", " and ") or isinstance(following.value, str):
        return False
    if following.spelled and 0 < following.value < 1:
        return gap == " and " and "between" not in before(text, number.start, 8)
    if following.value >= number.scale or number.scale < 100:
        return False
    if match := _SCALE.match(text, following.end):
        # Two numbers: "one million and two million". One: "one hundred and two million".
        scale = SCALES[match[1].lower()]
        return scale < number.scale or number.scale == 100 < scale
    return number.spelled and following.spelled
