"""The source ids that a reply writes in its own words, whether or not they exist."""

import re
from collections.abc import Collection

from .figures.text import tidy

_BRACKETED = re.compile(r"[(\[][^()\[\]]*[)\]]")
_LIKE_AN_ID = r"[A-Z]{2,}-[A-Z]*\d\w*"


def ids_written(answer: str, known: Collection[str]) -> list[str]:
    """In order. Outside brackets only ids of the library's own form count: COVID-19 is none."""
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
