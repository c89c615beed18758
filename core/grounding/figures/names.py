"""Digits that are part of a name: COVID-19, F-16, 5G, v1.2.3, a web address."""

import re
from collections.abc import Iterator

from .figure import Figure, Force, Reading
from .text import before
from .units import CURRENCY, unit_after

_TOKEN = re.compile(r"[A-Za-z0-9_]++(?:[-.][A-Za-z0-9_]++)*+")
_LETTERS_THEN_DIGIT = re.compile(r"(?<![A-Za-z0-9])(?<!\d-)([A-Za-z_]++)(-?)\d")
_DIGITS_THEN_LETTER = re.compile(r"(\d++)(?:[A-JLN-Z]|[A-Za-z]++\d\w*+)")
_MEASURES = re.compile(r"(?i)[\d.]++(?:(?:x|ft|h|hr|st|lb)\d++[a-z]*+)++")
_DOTTED = re.compile(r"\d++(?:\.\d++){2,}+")
_ADDRESS = re.compile(r"(?:https?://|www\.)\S++|(?<![\w.+-])[\w.+-]++@[\w.-]++")
_TICKET = re.compile(r"\b([A-Za-z]++) (#\d{3,}+)(?![,.]\d)")  # a short one is a rank: "the #1 seed"
# Ordinary words that take a hyphen before a real number: "under-21", "mid-2020", "5-to-10".
_ORDINARY = re.compile(
    r"(?i)under|over|top|mid|pre|post|sub|early|late|last|then|now|aged?|to|and|or|by|of|in|for|on"
    r"|minus|plus|near|about|around|from|par|years?|days?|(?:mon|tues|wednes|thurs|fri|satur|sun)day"
)
_WORD_BEFORE = re.compile(r"([A-Za-z]+) \Z")


def find_names(text: str) -> Iterator[Figure]:
    """A name grounds no number. It only vouches for itself, as when "COVID 19" lacks its hyphen."""
    for match in _ADDRESS.finditer(text):
        yield Figure(match.span(), (), Force.HINT)
    for match in _TICKET.finditer(text):
        yield Figure(match.span(2), (Reading(match[1].lower() + match[2][1:]),), Force.HINT)
    for token in _TOKEN.finditer(text):
        if not token[0].isalpha() and (start := _name_start(token)) is not None:
            name = text[start : token.end()].lower().replace("-", "")
            yield Figure((start, token.end()), (Reading(name),), Force.HINT)


def as_part_of_name(text: str, start: int, end: int) -> str | None:
    word = _WORD_BEFORE.search(before(text, start))
    return word[1].lower() + text[start:end] if word and text[start].isdigit() else None


def _name_start(token: re.Match[str]) -> int | None:
    if _DOTTED.fullmatch(token[0]):
        return token.start()
    if match := _DIGITS_THEN_LETTER.fullmatch(token[0]):
        has_unit = unit_after(token[0], match.end(1))[0] and not token[0].endswith("G")
        money = re.search(rf"{CURRENCY}\Z", before(token.string, token.start(), 1))
        if not (has_unit or money or _MEASURES.fullmatch(token[0])):
            return token.start()
    for match in _LETTERS_THEN_DIGIT.finditer(token[0]):
        if not (re.fullmatch(CURRENCY, match[1]) or (match[2] and _ORDINARY.fullmatch(match[1]))):
            measured = unit_after(token[0], match.end() + _digits_from(token[0], match.end()))[0]
            if not (match[2] and match[1].islower() and measured):  # "record-5-year"
                return token.start() + match.start()
    return None


def _digits_from(token: str, position: int) -> int:
    ahead = token[position : position + 20]
    return len(ahead) - len(ahead.lstrip("0123456789"))
