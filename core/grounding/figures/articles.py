"""Where "a" is the number 1: in "you have a month", but not in "$5 a month" or "wait a second"."""

import re
from collections.abc import Iterator
from fractions import Fraction

from .figure import Number
from .text import before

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


def find_articles(text: str) -> Iterator[Number]:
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
