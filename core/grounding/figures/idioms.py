"""Words that are numbers only sometimes: "no one", "at first", "the two", "a month"."""

import re
from collections.abc import Iterator
from fractions import Fraction

from .figure import Figure, Force, Number, Reading
from .text import before
from .units import COUNTED_THINGS, unit_after

# What a text counts when it speaks of itself or its sources: "two ways", "the third review".
_OWN_PARTS = (
    "separate|different|distinct|unrelated|main|key|primary|passage|source|statement|sentence"
    "|piece|topic|thing|way|method|reason|example|option|step|type|kind|review|reviewer"
    "|customer review|individual|factor|difference|approache|aspect|categorie|possible"
)
_OWN_COUNT = re.compile(rf"(?i) (?:{_OWN_PARTS})s?\b")
_POINTED_AT = re.compile(r"(?i)\b(?:the|these|those|all|one or|describes|discusses|mentions) \Z")
_OPENS_CLAUSE = re.compile(r"(?:\A|[.:;\n]) *\Z")
_ALWAYS = re.compile(r"(?i)(?:(?:seven|7)[ -]days?[ -](?:a|per|of the)[ -]week|24 hours a day)\b")
_COMPOUND = re.compile(r"(?i)[ -](?:part(?:y|ies)|hand|time|stop|day|thirds?)\b")
_LIMIT = re.compile(r"(?i)\b(?:only|exactly|at most|up to|maximum of|limit of) \Z")
_RANK = re.compile(r"(?i)\b(?:finished|finishing|ranked|ranks) \Z")
_STATED = re.compile(r"(?i)\b(?:is|are) (?:one|zero|half)[.!]?\Z")
_PRONOUN = re.compile(r"(?i)\b(?:no|any|every|some|each|which|this|that)[ -]one\Z")
_HALF_OF_PLAY = re.compile(r"(?i)\b(?:first|second|1st|2nd|latter)[ -]half\Z")
_PER_PERIOD = re.compile(r"(?i)[ -]days?[ -](?:a|per|of the)[ -]week| hours a day")
_NOUN = re.compile(r"[ -](?:(?:separate|different|distinct|more|other) )?([a-z]{3,30}?)s?\b")
_PLURAL = re.compile(r" [a-z]{2,30}[a-hj-rtv-z]s\b")  # not "plus", "less" or "this"
_AN_AGE = re.compile(r"(?i)\b(?:under|over|aged?|age of|is|turns|turning)[ -]\Z")
_NOT_NOUNS = re.compile(
    "and|the|for|wa|were|are|had|has|have|that|who|with|from|can|will|may|but|out|other|thi|hi|her"
)
_RATED = re.compile(r"(?i)\b(?:rat(?:ed|ings?)|stars?|scored?)\b|\d\.\d ?(?:/|out of)")
_OUT_OF = re.compile(r"(?i)(?:/ ?|out of (?:a possible )?)\Z")
_HINT = re.compile(
    r"(?ai)\b(?:(both|pair|couple|duo|twins?|double|twice)|(single|once)|(trio|thrice|hat-trick)|an?|per|every)\b"
)
_TIMES = ("twice", "thrice")

# What stands around "a day" or "an hour".
_PERIOD = re.compile(
    r"(?ai)\b(an?) (?:(?:full|whole|entire|single|extra|further|calendar|business|working) )?"
    r"(minute|hour|day|week|fortnight|month|year|decade|century)(?:(-?long| and a half)\b|\b(?!-))"
)
_SURELY_A_DURATION = re.compile(
    r"(?ai)\b(?:for|within|about|around|at least|at most|up to|takes?|lasts?) \Z"
)
_LEADS_A_DURATION = re.compile(
    r"(?ai)(?:\b(?:ha(?:ve|s|d)|gets?|got|given|allow(?:s|ed)?|needs?|requires?|wait(?:s|ed)?|took"
    r"|expect|lasted|you"
    r"|after|only|just|over|under|than|nearly|almost|roughly|approximately)|'ve) \Z"
)
_ENDS_A_DURATION = re.compile(
    r"(?ai)'s\b| (?:to|ago|later|earlier|from|after|before|left|in advance|or (?:more|less))\b"
)
# Too common to tell alone: "it is a day trip", "in a year that saw floods".
_LEADS_WEAKLY = re.compile(r"(?ai)(?:\b(?:is|are|was|in|by|of)|'s|[:,.;]) \Z|\A\W*\Z")
_ENDS_WEAKLY = re.compile(r"(?ai) ?(?:[.,;:!?()\[]|\x00|\Z)| (?:is|of|at|if|and|or|for|long)\b")
_A_RATE = re.compile(
    r"(?ai)(?:[\d$£€₹%]|\b(?:once|twice|thrice|times|half|quarter|few|several|many|much|one|two"
    r"|three|four|five|six|seven|eight|nine|ten|eleven|twelve|[a-z]+teen|(?:twen|thir|for|fif|six"
    r"|seven|eigh|nine)ty|(?:dozen|hundred|thousand|[mb]illion)s?)\b)[^\s,;:]*(?: [a-z]+){0,3} \Z"
)
_FIGURES_OF_SPEECH = ("minute", "decade", "century")  # "wait a minute", "over a century"


def force_of(text: str, number: Number, has_unit: bool) -> Force | None:
    """How firmly this number is stated. None: it is no number here."""
    start, end = number.start, number.end
    lead, through = before(text, start), before(text, end)
    if is_rating(text, start, end) or _ALWAYS.match(text, start):
        return Force.LOOSE
    if not number.spelled or isinstance(number.value, str) or number.value > 10:
        return Force.CLAIM
    if (_PRONOUN.search(through) and not has_unit) or _HALF_OF_PLAY.search(through):
        return None
    if _LIMIT.search(lead) or _RANK.search(lead):
        return Force.CLAIM
    if (number.ordinal or number.value == 1) and _COMPOUND.match(text, end):
        return Force.LOOSE
    if has_unit or (_STATED.search(through) and text[end : end + 1] in ".!"):
        return Force.CLAIM
    if number.ordinal:
        opens = bool(_OPENS_CLAUSE.search(lead)) and text.startswith((",", ":"), end)
        loose = number.value <= 2 or opens
    else:
        vague = text[start:end].lower().endswith(("half", "a quarter")) and number.value < 1
        loose = number.value in (0, 1) or vague or bool(_POINTED_AT.search(lead))
    return Force.LOOSE if loose or _OWN_COUNT.match(text, end) else Force.CLAIM


def is_rating(text: str, start: int, end: int) -> bool:
    """Whether this is the top of a rating scale: the 5 of "4 out of 5 stars"."""
    return bool(
        text[start:end].lower() in ("5", "5.0", "five")
        and _OUT_OF.search(before(text, start))
        and _RATED.search(before(text, end + 7, 70))
    )


def noun_counted(text: str, number: Number) -> str | None:
    match = _NOUN.match(text, number.end)
    if not match or _NOT_NOUNS.fullmatch(match[1]) or is_rating(text, number.start, number.end):
        return None
    if is_year(text[number.start : number.end]):  # "a 1972 film" counts no films
        return None
    if _PER_PERIOD.match(text, number.end):
        return f"{match[1]} of a period"
    return f"nth {match[1]}" if number.ordinal else match[1]


def counts_things(text: str, number: Number, noun: str | None) -> bool:
    """Whether a plural follows, or a noun that is plainly no unit."""
    if noun in COUNTED_THINGS:
        return True
    may_be_a_verb = _AN_AGE.search(before(text, number.start))  # "a driver under 18 needs"
    return bool(noun and _PLURAL.match(text, number.end) and not may_be_a_verb)


def is_year(written: str) -> bool:
    return len(written) == 4 and written.isdecimal() and 1500 < int(written) < 2100


def find_hints(text: str) -> Iterator[Figure]:
    """Words that give a number without naming it: "both", "twice", "an hour"."""
    for match in _HINT.finditer(text):
        value = Fraction(2 if match[1] else 3 if match[3] else 1)
        if match[0].lower() in _TIMES:
            yield Figure(match.span(), (Reading(value),), Force.LOOSE, "time")
        elif match.lastindex:
            yield Figure(match.span(), (Reading(value),), Force.HINT)
        else:
            units, end = unit_after(text, match.end())
            if units and text.startswith(" ", match.end()):
                readings = tuple(Reading(value, unit) for unit in units)
                yield Figure((match.start(), end), readings, Force.HINT)


def find_articles(text: str) -> Iterator[Number]:
    """Where "a" is the number 1: in "you have a month", but not "$5 a month" or "wait a second"."""
    for period in _PERIOD.finditer(text):
        if _is_a_duration(text, period):
            yield Number(*period.span(1), Fraction(1), spelled=True)


def _is_a_duration(text: str, period: re.Match[str]) -> bool:
    lead = before(text, period.start(), 40)
    if period[3] or _SURELY_A_DURATION.search(lead):
        return True
    leads, ends = _LEADS_A_DURATION.search(lead), _ENDS_A_DURATION.match(text, period.end())
    if period[2].lower() in _FIGURES_OF_SPEECH:
        return bool(leads and ends)
    if leads:
        return True
    if _A_RATE.search(lead):
        return False
    if ends:
        return True
    return bool(_LEADS_WEAKLY.search(lead) and _ENDS_WEAKLY.match(text, period.end()))
