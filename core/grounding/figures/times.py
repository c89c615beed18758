"""Clock times, and dates written all in digits."""

import re
from collections.abc import Iterator
from fractions import Fraction

from text_to_num import text2num

from .figure import Figure, Reading
from .text import before

MONTHS = ("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec")

_HOUR = "one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve"
_HALF = r"[ap]\.? ?m\b|in the (?:morning|afternoon|evening)|at night|noon\b|midnight\b"
_CLOCK = re.compile(
    r"(?ai)(?<![\w$£€₹])(?<!\d[.:,])(?:(?P<named>noon|midday|midnight)\b"
    r"|(?P<offset>half past |quarter past |quarter to )?"
    rf"(?P<hour>2[0-4]|[01]?\d|{_HOUR})"
    r"(?:(?P<mark> : |[:. -]|(?<=\d\d)(?=\d\d (?:GMT|BST|UTC)))"
    r"(?P<minute>(?<![\d][ -])[0-5]\d|(?<=:)0|fifteen|thirty|forty-five))?"
    r"(?P<second>:[0-5]\d(?:\.\d{1,6})?)?(?!\d)(?P<oclock> o'clock)?"
    rf"(?: {{0,2}}(?P<half>{_HALF})|(?P<zone> ?(?:GMT|BST|UTC)\b))?)"
)
_OFFSETS = {"half past ": 30, "quarter past ": 15, "quarter to ": -15}
_LATE_END = re.compile(r" ?(?:-|–|to) ?(?:1[3-9]|2[0-4]):")
_DATE = re.compile(
    r"(?<![\w./-])(?:(?P<year>[12]\d{3})[-/](?P<month>[01]?\d)[-/](?P<day>[0-3]?\d)T?"
    r"|(?P<a>[0-3]?\d)(?P<mark>[-/.])(?P<b>[0-3]?\d)(?P=mark)"
    r"(?P<last>[12]\d{3}|(?<=/)\d\d))(?:(?<=T)|(?!\d))"
)


def clock(minutes: int) -> Reading:
    return Reading(f"{minutes // 60 % 24}:{minutes % 60:02}")


def find_clock_times(text: str) -> Iterator[Figure]:
    for match in _CLOCK.finditer(text):
        if match["named"]:
            yield Figure(match.span(), (clock(0 if match["named"].lower() == "midnight" else 720),))
        elif _is_a_time(match):
            readings = [clock(minutes) for minutes in _minutes(match)]
            if match["second"] not in (None, ":00"):
                readings = [Reading(f"{time.value}{match['second']}") for time in readings]
            yield Figure(match.span(), tuple(readings))


def _is_a_time(match: re.Match[str]) -> bool:
    if match["minute"] and (":" in match["mark"] or match["zone"]):
        return True
    return bool(match["offset"] or match["oclock"] or match["half"])


def _minutes(match: re.Match[str]) -> list[int]:
    """Minutes since midnight: two of them when the words leave the half of the day open."""
    hour, half = _integer(match["hour"]), (match["half"] or "").lower()
    past = _integer(match["minute"] or "0") + _OFFSETS.get((match["offset"] or "").lower(), 0)
    morning = hour % 12 * 60 + past
    if half and hour <= 12:
        late = half.startswith(("p", "noon")) or half.endswith(("afternoon", "evening"))
        return [morning + 720 * (late or (half == "at night" and 5 < hour < 12))]
    on_24_hour_clock = (
        hour > 12
        or match["hour"].startswith("0")
        or match["minute"] == "0"
        or _LATE_END.match(match.string, match.end())
        or before(match.string, match.start(), 3) == ":0-"
    )
    return [hour * 60 + past] if on_24_hour_clock else [morning, morning + 720]


def _integer(written: str) -> int:
    return int(written) if written.isdigit() else int(text2num(written.lower(), "en"))


def find_dates(text: str) -> Iterator[Figure]:
    """A year and a day. The month is the day's unit, so 2020-05-11 agrees with "May 11"."""
    for match in _DATE.finditer(text):
        if match["year"]:
            year, orders = "year", [(int(match["day"]), int(match["month"]))]
            span = (match.start("month"), match.end())
        else:
            a, b = int(match["a"]), int(match["b"])
            year, orders, span = "last", [(a, b), (b, a)], (match.start(), match.end("b"))
        days = [Reading(Fraction(d), MONTHS[m - 1]) for d, m in orders if 1 <= m <= 12 and d <= 31]
        if days:
            centuries = (1900, 2000) if len(match[year]) == 2 else (0,)
            years = [Reading(Fraction(century + int(match[year]))) for century in centuries]
            yield Figure(span, tuple(days))
            yield Figure(match.span(year), tuple(years))
