"""Digits that count nothing: pages, citations, list markers, source ids, and names like F-16."""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple

from text_to_num import text2num

from .figure import Figure, Force, Reading, Span
from .text import before, blank, tidy
from .units import CURRENCY, unit_after

_ONES = "one|two|three|four|five|six|seven|eight|nine"
_NUMBER = (
    r"(?P<number>\d{1,3},\d{3}(?![\d,])|\d{1,18}(?!\d)"
    rf"|(?:(?:twen|thir|for|fif|six|seven|eigh|nine)ty(?:-(?:{_ONES}))?"
    rf"|(?:thir|four|fif|six|seven|eigh|nine)teen|ten|eleven|twelve|{_ONES})\b)(?!\.\d)"
)
_PAGE = re.compile(
    r"(?ai)(?<![\w.])(?P<label>(?:pages?|pgs?\.?|pp\.?|p\.)(?: (?:no\.?|number))?:? ?#?"
    rf"|(?:(?<=\()|(?<=, )|(?<=see ))(?-i:p ?)){_NUMBER}"  # elsewhere, "p53" is a name
)
_POINTER = re.compile(
    r"(?ai)\b(?P<label>(?:passage|source|document|doc|reference|paragraph|step|option|method|tip"
    rf"|question|(?<!for )example|figure|table|review|reviewer)s? ?#?)(?!\d{{3}}){_NUMBER}"
)
_MORE = re.compile(
    rf"(?ai)(?:(?P<range> ?[-–—] ?| to | through )|,? (?:and|or|&) |(?P<comma>, ?)){_NUMBER}"
)
_LIST_GOES_ON = re.compile(r"[)\]]|,? and \d|, \d")
_CITATION = re.compile(r"\[\^?\d{1,2}(?: ?[,–-] ?\d{1,2}){0,20}\]")
_OWN_LENGTH = re.compile(
    r"(?i)\b(?:summary|overview|summari[sz]e[sd]?|answer|response)\b[^.\n\d]{0,60}"
    r"\b(?:in|within|under|is|of) (?:[a-z]{1,13} ){0,2}(?P<a>\d{1,4}(?: ?- ?\d{1,4})?) words"
    r"|\((?P<b>\d{1,4}) words\)|word count:? {1,3}(?P<c>\d{1,4})"
    r"|\b(?P<d>\d{1,4})[- ]word (?:summary|overview)|\b(?P<e>24/7)\b"
)
_MARKER = re.compile(r"(?<![^\s*#>])\(?(\d{1,3})([.)])(?=[ \t]+\S|[A-Z][a-z])")
_BARE_MARKER = re.compile(
    r"(?m)(?:^|(?<=[.!?:)] )|(?<=[.!?:])(?<!\d[.:]))(?:\d\d?(?=  [A-Z])|1(?= [A-Z]))"
)
# After a full stop, "2Stir" and "2  Stir" are markers even with no neighbour to count up to.
_LONE_MARKER = re.compile(
    r"(?:(?<=[a-z)][.!?] )|(?<=[a-z)][.!?]))\d\d?(?=(?:  )?[A-Z][a-z]|  \d\d?\. )"
)
_LINE_START = re.compile(r"(?:\A|\n|: ?# )[ \t*#>•-]*\Z")
_CLAUSE_START = re.compile(r"[:.!?;] +\Z")
_TIGHT_BULLET = re.compile(r"(?m)^ {0,8}-(?=[^\s-])")

# Digits that are part of a name: COVID-19, 5G, v1.2.3, a web address.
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


class Pages(NamedTuple):
    span: Span
    first: int
    last: int


def find_pages(text: str) -> list[Pages]:
    """Every page or range of pages that the prose names."""
    return list(_numbered(_PAGE, tidy(text)))


def blank_references(text: str, ids: Iterable[str] = ()) -> str:
    # An id that is only a number cannot be told from a figure, so it stays one.
    names = sorted({tidy(id) for id in ids if re.search(r"[^\W\d]", id)}, key=len, reverse=True)
    if names := [name for name in names if re.search(r"\d", name)]:
        pattern = re.compile(rf"(?<!\w)(?:{'|'.join(map(re.escape, names))})(?!\w)")
        text = blank(text, (match.span() for match in pattern.finditer(text)))
    spans = [pages.span for label in (_PAGE, _POINTER) for pages in _numbered(label, text)]
    spans += [m.span() for m in _CITATION.finditer(text) if not unit_after(text, m.end())[0]]
    spans += [match.span(match.lastgroup or 0) for match in _OWN_LENGTH.finditer(text)]
    if len(bullets := list(_TIGHT_BULLET.finditer(text))) > 1:  # a single one is a minus sign
        spans += [match.span() for match in bullets]
    return blank(text, [*spans, *find_list_markers(text), *_bare_markers(text)])


def _numbered(label: re.Pattern[str], text: str) -> Iterator[Pages]:
    for match in label.finditer(text):
        plural = re.match(r"(?i)pp|[a-z]+s\b", match["label"])
        if unit_after(text, match.end())[0]:
            continue  # "step 3 feet back"
        if label is _POINTER and plural and not _MORE.match(text, match.end()):
            continue  # "it documents 40 cases"
        current = Pages(match.span(), *[_integer(match["number"])] * 2)
        while more := _MORE.match(text, current.span[1]):
            listed = plural or not more["comma"] or _LIST_GOES_ON.match(text, more.end())
            if not listed or unit_after(text, more.end())[0]:
                break  # "page 12, 15 cars" and "pages 12 and 14, 15 feet"
            number = _integer(more["number"])
            if more["range"]:
                if number < current.first and number < 100 <= current.first:  # "pp. 112-14"
                    number += current.first // 100 * 100
                low, high = sorted((current.first, number))
                current = Pages((current.span[0], more.end()), low, max(high, current.last))
            else:
                yield current
                current = Pages(more.span("number"), number, number)
        yield current


def _integer(written: str) -> int:
    digits = written.replace(",", "")
    return int(digits) if digits.isdigit() else int(text2num(written.lower(), "en"))


def _bare_markers(text: str) -> Iterator[Span]:
    """A web page's list, flattened: "1 Stop. 2  Look. 3  Go." It counts up, with wide gaps."""
    yield from (m.span() for m in _LONE_MARKER.finditer(text) if not unit_after(text, m.end())[0])
    found = (m for m in _BARE_MARKER.finditer(text) if not unit_after(text, m.end())[0])
    for first, second in pairwise(found):
        if int(second[0]) == int(first[0]) + 1:
            yield from (first.span(), second.span())


def find_list_markers(text: str) -> set[Span]:
    """Any "3." that opens a line, and inside a line a run that counts up from 1."""
    markers: set[Span] = set()
    last_number, last_span = None, (0, 0)
    for match in _MARKER.finditer(text):
        number, lead = int(match[1]), before(text, match.start())
        opens_line = bool(_LINE_START.search(lead))
        if opens_line:
            markers.add(match.span())
        if last_number is not None and number == last_number + 1:
            markers |= {last_span, match.span()}
        elif not (opens_line or (number == 1 and (match[2] == ")" or _CLAUSE_START.search(lead)))):
            continue
        last_number, last_span = number, match.span()
    return markers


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
