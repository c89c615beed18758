"""Single numbers, in digits or in words. `scales.py` joins them into larger ones."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction

from text_to_num import find_numbers, text2num

from .articles import find_articles
from .figure import Number, Value
from .idioms import is_rating
from .scales import SCALE_WORD
from .text import blank

MAX_DIGITS = 40  # longer runs are compared as written: turning them into integers is not linear

_VULGAR = "¼-¾⅐-⅞"
_DIGITS = re.compile(
    rf"(?:(?P<whole>\d{{1,3}})(?:[ -]| and )?)??(?:(?P<vulgar>[{_VULGAR}])"
    r"|(?<![\d/.])(?P<top>[1-9]\d?)/(?P<bottom>[1-9]\d{0,2})(?![\d/]|[.,]\d)(?:st|nd|rd|th)?)"
    r"|(?P<plain>(?:\d{1,3}(?:,\d{3})+(?!\d)|\d{1,3}(?:,\d\d){1,8},\d{3}(?!\d)|\d+)(?:\.\d+)?"
    r"|(?<![\w.)])\.\d+)(?P<ordinal>(?i:st|nd|rd|th)\b)?"
)
_PARTS = {"half": 2, "halve": 2, "third": 3, "quarter": 4, "fourth": 4, "fifth": 5, "sixth": 6}
_PARTS |= {"seventh": 7, "eighth": 8, "ninth": 9, "tenth": 10, "hundredth": 100}
_SPELLED_FRACTION = re.compile(
    r"(?ai)\b(?:(?P<top>one|two|three|four|five|six|seven|eight|nine)[ -]"
    rf"(?P<part>{'|'.join(_PARTS)})s?\b(?!-(?:party|final|grade|place|quarter|round))"
    rf"|(?:a[ -])?half\b|a[ -](?P<single>quarter\b|(?:{'|'.join(_PARTS)})(?= of\b)))"
)
_WORD = re.compile(r"[A-Za-z]+")


def find_numerals(text: str) -> list[Number]:
    fractions = [_spelled_fraction(match) for match in _SPELLED_FRACTION.finditer(text)]
    rest = blank(text, ((number.start, number.end) for number in fractions))
    numbers = [*_in_digits(text), *fractions, *_in_words(rest), *find_articles(rest)]
    return sorted(numbers, key=lambda number: number.start)


def _in_digits(text: str) -> Iterator[Number]:
    for match in _DIGITS.finditer(text):
        whole = int(match["whole"] or 0)
        if match["plain"]:
            yield Number(*match.span(), _value(match["plain"]), ordinal=bool(match["ordinal"]))
        elif match["vulgar"]:
            part = Fraction(unicodedata.numeric(match["vulgar"])).limit_denominator(10)
            yield Number(*match.span(), whole + part)
        elif int(match["top"]) < int(match["bottom"]) and not is_rating(
            text, *match.span("bottom")
        ):
            yield Number(*match.span(), whole + Fraction(int(match["top"]), int(match["bottom"])))
        else:  # "50/50" and "4/5 stars" are two numbers each
            for name in filter(match.group, ("whole", "top", "bottom")):
                yield Number(*match.span(name), _value(match[name]))


def _value(digits: str) -> Value:
    digits = digits.replace(",", "")
    return Fraction(digits) if len(digits) <= MAX_DIGITS else digits


def _spelled_fraction(match: re.Match[str]) -> Number:
    top = text2num(match["top"].lower(), "en") if match["top"] else 1
    part = (match["part"] or match["single"] or "half").lower()
    return Number(*match.span(), Fraction(top, _PARTS[part]), spelled=True)


@dataclass(slots=True)
class _Word:
    """A token as text2num wants it."""

    match: re.Match[str]

    def text(self) -> str:
        return self.match[0].lower()

    def nt_separated(self, previous: "_Word") -> bool:
        gap = self.match.string[previous.match.end() : self.match.start()]
        return gap not in (" ", "-")

    def not_a_number_part(self) -> bool:
        return False


def _in_words(text: str) -> Iterator[Number]:
    # text2num knows no lakh or crore and cannot scale digits, so scale words are kept from it.
    words = [_Word(match) for match in _WORD.finditer(text) if _is_for_text2num(match[0])]
    for found in find_numbers(words, "en", 0):
        first, last = words[found.start].match, words[found.end - 1].match
        value = _value(found.text.rstrip("stndrh"))
        yield Number(first.start(), last.end(), value, spelled=True, ordinal=found.is_ordinal)


def _is_for_text2num(word: str) -> bool:
    """It would also read "O" as zero, "twenty and five" as 25 and "seconds" as an ordinal."""
    word = word.lower()
    return word not in ("o", "and") and not word.endswith("s") and not SCALE_WORD.fullmatch(word)
