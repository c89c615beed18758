"""Find where a bracketed value ends, and how deep it goes, before anything is built from it."""

import re

from .limits import MAX_DEPTH

# An unclosed string runs to the end of its line, so no character is ever scanned twice.
UP_TO_A_BRACKET = re.compile(
    r"""(?: [^\[\]{}()"'/\#]++
          | "(?:[^"\\\n]++|\\.)*+"?
          | '(?:[^'\\\n]++|\\.)*+'?
          | (?<=\s)(?://|\#)[^\n]*+
          | [/\#]
        )*+""",
    re.VERBOSE,
)
CLOSERS = {"[": "]", "{": "}", "(": ")"}


class SyntaxFault(Exception):
    """Text that cannot be parsed. The caller turns the position into a line and a column."""

    def __init__(self, cause: str, position: int) -> None:
        super().__init__(cause)
        self.cause = cause
        self.position = position


class TooDeep(SyntaxFault):
    def __init__(self, position: int) -> None:
        super().__init__(f"the nesting is deeper than {MAX_DEPTH} levels", position)


def end_of_value(text: str, start: int, stop: int) -> int | None:
    """Return the position after the first bracket's partner, or None if `stop` comes first."""
    depth = 0
    position = start
    while skipped := UP_TO_A_BRACKET.match(text, position, stop):
        position = skipped.end() + 1
        if position > stop:
            break
        depth += 1 if text[position - 1] in CLOSERS else -1
        if depth > MAX_DEPTH:
            raise TooDeep(position - 1)
        if depth <= 0:
            return position
    return None
