"""Find the values in a text. One rule covers JSON, JSON Lines, event streams, fences and logs:
a value starts at a bracket and ends at its partner, and what lies between values is not data."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from ...errors import InputError
from .limits import MAX_DEPTH
from .literals import CLOSERS, SyntaxFault, TooDeep, parse_literal, plain_literal
from .strict import leading_json

COMMENTS = r"(?:\s++|(?://|\#)[^\n]{0,200}+\n){0,12}+"
OBJECT = r"\b[A-Z]\w{0,80}+(?:\[[\w.,~\[\] ]{1,80}\])?\(\s*+\w++="
OPENING = rf"""
      \{{{COMMENTS}(?:["'“‘]|\w++\s*+:)      # not a placeholder such as {{name}}
    | \[{COMMENTS}(?:[\[{{]|\(['"]|{OBJECT}) # not a log tag such as [INFO]
    | {OBJECT}
    | \b(?:jsonrpc='|method='tools/call')    # the MCP SDK prints its fields with no bracket
    | "(?=[\[{{](?:[\[{{ ]|\\n)*+\\")        # JSON saved inside a JSON string
"""
# The search skips to a possible first character, and only then steps back to try each case.
START = re.compile(rf"""[{{\["A-Zjm] (?<= (?={OPENING}) . )""", re.VERBOSE)
PRINTED = re.compile(r"[\[{\s]++'")  # Python's quotation mark, which rules out JSON
QUOTED = re.compile(r'"(?:[^"\\\n]++|\\.)*+"')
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
TRANSCRIPT_FIELD = re.compile(
    r"\b(?:messages?|choices|delta|type|call_id|tool_calls|method|result)\\?[\"'”’]\s?:"
    r"|\b(?:role|jsonrpc|content)\\?[\"'”’]?\s?[:=]"
)


@dataclass(slots=True)
class Found:
    value: Any
    line: int
    prefix: str  # what stood before it on its line, such as a time and a server's name


def scan(text: str) -> Iterator[Found]:
    """Yield each value. Damage inside transcript data is refused: a lost line could be a result."""
    position = counted = line_start = 0
    line, line_end = 1, -1
    while match := START.search(text, position):
        start = match.start()
        if first_on_line := start > line_end:
            line += text.count("\n", counted, start)
            counted = start
            line_start = text.rfind("\n", 0, start) + 1
            line_end = end if (end := text.find("\n", start)) >= 0 else len(text)
        prefix = text[max(line_start, position, start - 200) : start] if start > line_start else ""
        # Once a line, and past its end once a text: more tries would take quadratic time.
        if first_on_line and text[start] in "[{":
            # With its newline, the line may be the whole text, and then the slice copies nothing.
            value, length = _flawless(text[start : line_end + 1])
            if not (length or position) and _runs_on(text, start, line_end, prefix):
                value, length = _flawless(text[start:])
            if length:
                position = start + length
                yield Found(value, line, prefix)
                continue
        position = line_end
        try:
            if text[start].islower():
                value = parse_literal(f"({text[start:line_end]})")
            else:
                position = _end(text, start, line_end, prefix)
                value = parse(text[start:position], in_stream=prefix.strip() == "data:")
        except SyntaxFault as fault:
            at = fault.position + (0 if isinstance(fault, TooDeep) else start)
            opens_line = start - line_start == len(prefix) and prefix.strip() in ("", "data:")
            alone = opens_line and (text[start] in "[{" or position > line_end)
            if (
                isinstance(fault, TooDeep)
                or alone
                or TRANSCRIPT_FIELD.search(text, start, position)
            ):
                raise InputError(f"{_place(text, at)}: {fault.cause}.") from None
        else:
            yield Found(value, line, prefix)


def _flawless(source: str) -> tuple[Any, int]:
    """Most values need no search for their end. The length is 0 for those that do."""
    found = leading_json(source)
    return plain_literal(source) if not found[1] and PRINTED.match(source) else found


def parse(source: str, *, in_stream: bool = False) -> Any:
    if in_stream:  # an event may spread its data over several lines
        source = source.replace("\ndata:", "\n     ")
    try:
        return json.loads(source, strict=False)
    except (ValueError, RecursionError):
        return parse_literal(source)


def parse_embedded(text: str) -> Any:
    """Return the object or list that a string holds from end to end, or None."""
    source = text.strip()
    if not source.startswith(("{", "[")):
        return None
    value, length = leading_json(source)
    if length:
        return value if length == len(source) else None
    try:
        if end_of_value(source, 0, len(source)) == len(source):
            return parse(source)
    except SyntaxFault:
        pass
    return None


def end_of_value(text: str, start: int, stop: int) -> int | None:
    """Return the position after the first bracket's partner, or None if `stop` comes first.

    It builds nothing, so a value that nests too deeply is refused before any parser sees it.
    """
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


def _end(text: str, start: int, line_end: int, prefix: str) -> int:
    if text[start] == '"':
        return quoted.end() if (quoted := QUOTED.match(text, start)) else line_end
    if end := end_of_value(text, start, line_end):
        return end
    if _runs_on(text, start, line_end, prefix):
        return end_of_value(text, start, len(text)) or len(text)
    return line_end


def _runs_on(text: str, start: int, line_end: int, prefix: str) -> bool:
    """A log line that opens a bracket and moves on must not swallow the lines after it."""
    continues = text[start:line_end].rstrip().endswith(("{", "[", "(", ",", ":", "'"))
    return line_end < len(text) and (continues or prefix.strip() in ("", "data:"))


def _place(text: str, position: int) -> str:
    line = text.count("\n", 0, position) + 1
    column = position - text.rfind("\n", 0, position)
    return f"Line {line}, column {column}"
