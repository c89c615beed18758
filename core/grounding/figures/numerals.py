"""Numbers in digits or in words, and the scale words that multiply them."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction

from text_to_num import find_numbers, text2num

from .figure import Number, Value
from .idioms import find_articles, is_rating
from .text import before, blank

MAX_DIGITS = 40  # longer runs are compared as written: turning them into integers is not linear
_MOST_TERMS = 16  # more than any real number has; it bounds the work on "million million ..."

_VULGAR = "¼-¾⅐-⅞"
_DIGITS = re.compile(
    rf"(?:(?P<whole>\d{{1,3}})(?:[ -]| and )?)??(?:(?P<vulgar>[{_VULGAR}])"
    r"|(?<![\d/.])(?P<top>[1-9]\d?)/(?P<bottom>[1-9]\d{0,2})(?![\d/]|[.,]\d)(?:st|nd|rd|th)?)"
    r"|(?P<plain>(?:\d{1,3}(?:,\d{3})+(?!\d)|\d{1,3}(?:,\d\d){1,8},\d{3}(?!\d)|\d+)(?:\.\d+)?"
    r"|(?<![\w.)])\.\d+)(?P<ordinal>(?i:st|nd|rd|th)\b)?"
)
_DENOMINATORS = {"half": 2, "halve": 2, "third": 3, "quarter": 4, "fourth": 4, "fifth": 5}
_DENOMINATORS |= {"sixth": 6, "seventh": 7, "eighth": 8, "ninth": 9, "tenth": 10, "hundredth": 100}
_SPELLED_FRACTION = re.compile(
    r"(?ai)\b(?:(?P<top>one|two|three|four|five|six|seven|eight|nine)[ -]"
    rf"(?P<part>{'|'.join(_DENOMINATORS)})s?\b(?!-(?:party|final|grade|place|quarter|round))"
    rf"|(?:a[ -])?half\b|a[ -](?P<single>quarter\b|(?:{'|'.join(_DENOMINATORS)})(?= of\b)))"
)
_WORD = re.compile(r"[A-Za-z]+")

SCALES = {"dozen": 12, "hundred": 100, "thousand": 10**3, "lakh": 10**5, "lac": 10**5}
SCALES |= {"million": 10**6, "crore": 10**7, "billion": 10**9, "trillion": 10**12}
SCALE_WORD = re.compile("|".join(SCALES))

_SCALE = re.compile(
    rf"(?ai)(?:[ -]{{1,3}}(?:(?:of )?a[ -])?)?({SCALE_WORD.pattern})(?:s\b(?! of)|\b)"
)
_BARE_SCALE = re.compile(rf"(?ai)\b(?:a|the|per) (?=(?:{SCALE_WORD.pattern})\b)")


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


def find_numerals(text: str) -> list[Number]:
    """Single numbers, in digits or in words. `join_scales` makes larger ones of them."""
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
    return Number(*match.span(), Fraction(top, _DENOMINATORS[part]), spelled=True)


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


def join_scales(text: str, numerals: list[Number]) -> Iterator[Number]:
    """Join numerals and scale words: "2 lakh 50 thousand", "two and a half million"."""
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
    for _ in range(_MOST_TERMS):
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
