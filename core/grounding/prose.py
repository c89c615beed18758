"""A reply's prose: its sentences and words, for the rule on length, and the ids that it cites."""

import re
from collections.abc import Collection

from .figures.figure import Span
from .figures.references import find_list_markers
from .figures.text import before, blank, tidy

_STOP = re.compile(r"""(?<![.!?])[.!?]++["'”’)\]*]*+(?=\s|\Z)|[。！？।]++""")
_ABBREVIATION = re.compile(
    r"(?<![\w'’])(?:(?i:mr|mrs|ms|dr|prof|st|jr|sr|vs|etc|approx|inc|ltd|co|corp|dept|ave|rd|blvd"
    r"|mt|gov|sen|rep|gen|lt|col|sgt|capt|rev|p|pp|pg|rs|cf|al|ph\.d|jan|feb|apr|aug|sept?|oct|nov"
    r"|dec|(?:[a-z]\.){1,4}[a-z])|[A-HJ-Z])\Z"
)
# These are words too, or often close a sentence, so what follows decides.
_SHORT_FORM = re.compile(
    r"(?i)(?<![a-z])(?:no|nos|fig|sec|art|ch|vol|max|min|ft|in|yd|mi|lbs?|oz|hrs?|sq|mph|km|kg"
    r"|mar|jun|jul|mon|tue|wed|thu|fri|sat|sun)\Z"
)
_GOES_ON = re.compile(r" {1,3}[a-z\d(]")
_LETTER_OR_DIGIT = re.compile(r"[^\W_]")
_BRACKETED = re.compile(r"[(\[][^()\[\]]*[)\]]")
_LIKE_AN_ID = r"[A-Z]{2,}-[A-Z]*\d\w*"


def find_sentences(text: str) -> list[Span]:
    text = blank(text, find_list_markers(text))
    ends = [stop.end() for stop in _STOP.finditer(text) if _ends_a_sentence(stop)]
    starts = (
        _LETTER_OR_DIGIT.search(text, *part)
        for part in zip([0, *ends], [*ends, len(text)], strict=True)
    )
    return [(first.start(), first.endpos) for first in starts if first]


def find_words(text: str) -> list[Span]:
    return [word.span() for word in re.finditer(r"\S+", text) if _LETTER_OR_DIGIT.search(word[0])]


def _ends_a_sentence(stop: re.Match[str]) -> bool:
    lead, goes_on = before(stop.string, stop.start(), 12), _GOES_ON.match(stop.string, stop.end())
    if stop[0] == "." or stop[0] == ".)":
        return not (_ABBREVIATION.search(lead) or (goes_on and _SHORT_FORM.search(lead)))
    return not (goes_on and len(stop[0]) > 1)  # an ellipsis or a quotation, in mid-sentence


def ids_written(answer: str, known: Collection[str]) -> list[str]:
    """The source ids in the reply's own words, in order, whether or not they exist.

    Outside brackets only ids of the library's own form count: COVID-19 is none.
    """
    text = tidy(answer).replace("–", "-")
    spelling = {tidy(id).casefold(): id for id in known if re.search(r"[^\W\d]", id)}
    names = sorted(spelling, key=len, reverse=True)
    families = {family[0] for id in names if (family := re.match(r"[^\W\d]+-", id))}
    numbered = [re.escape(id) for id in names if re.search(r"\d", id)]
    numbered += [rf"{re.escape(family)}[a-z]*\d\w*" for family in sorted(families)]
    anywhere = _any_of(numbered)
    in_brackets = _any_of([*map(re.escape, names), f"(?-i:{_LIKE_AN_ID})"])
    found = list(anywhere.finditer(text)) if numbered else []
    for brackets in _BRACKETED.finditer(text):
        found += in_brackets.finditer(text, *brackets.span())
    written = (match[0] for match in sorted(found, key=re.Match.start))
    return list(dict.fromkeys(spelling.get(id.casefold(), id) for id in written))


def _any_of(patterns: list[str]) -> re.Pattern[str]:
    return re.compile(rf"(?i)(?<![\w-])(?:{'|'.join(patterns)})(?!\w)")
