"""A talk as a TOML file. docs/talks.md describes the format."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from itertools import count
from typing import Any

import tomli  # unlike tomllib, it bounds nesting and gives an error's line
import tomli_w
from pydantic import BaseModel, Field, ValidationError

from core.encoding import text_in
from core.errors import InputError

from .cues import LIMITS, MAX_CUES, Cue, Line, Talk

VERSION = 1
MAX_MEGABYTES = 1
Inspect = Callable[[Cue], str]  # says what is wrong with a cue, or nothing
_CUE_HEADING = re.compile(r"^[ \t]*\[\[[ \t]*cue[ \t]*\]\]", re.MULTILINE)
# No talk has a dotted key, and the parser takes seconds over a file of long ones.
_KEY_PART = r"""(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+\.[ \t]*+"""
_DEEP_KEY = re.compile(rf"^[ \t[]*+(?:{_KEY_PART}){{30}}", re.MULTILINE)


class TalkError(InputError):
    """`by_cue` holds each cue's mistake, by its number. `rest` is the talk without those cues."""

    def __init__(
        self, message: str, by_cue: Mapping[int, str] | None = None, rest: Talk | None = None
    ) -> None:
        super().__init__(message)
        self.by_cue, self.rest = dict(by_cue or {}), rest


class _Outline(BaseModel, extra="forbid"):
    title: Line = Field("", max_length=LIMITS["title"])
    cue: list[Any] = []


@dataclass(frozen=True)
class Surroundings:
    """What only a running app knows about links."""

    address: str = ""  # its own, which a link that was copied from Share starts with
    inspect: Inspect | None = None

    def cue(self, given: object) -> Cue:
        if self.address and isinstance(given, dict) and isinstance(given.get("link"), str):
            link = given["link"].strip()
            if link.startswith(self.address):
                given = {**given, "link": "./" + link.removeprefix(self.address)}
        cue = Cue.model_validate(given)
        if self.inspect and (mistake := self.inspect(cue)):
            raise InputError(mistake)
        return cue


NOWHERE = Surroundings()


def read_talk(file: bytes, within: Surroundings = NOWHERE) -> Talk:
    if len(file) > MAX_MEGABYTES * 10**6:
        raise TalkError(f"The file is larger than {MAX_MEGABYTES} MB, the limit.")
    decoded = text_in(file)
    if not decoded:
        raise TalkError("The file is not text. A talk is a TOML file, as Download saves it.")
    data = _parsed(decoded.text)
    version = data.pop("version", None)
    if version is None:
        raise TalkError(f"The file is not a talk: its first line should be version = {VERSION}.")
    if version not in (VERSION, str(VERSION)):
        raise TalkError(
            f"The file’s version is not {VERSION}, the only one that this app reads. "
            "It may be from a later release."
        )
    return talk_in(data, within)


def as_file(talk: Talk) -> str:
    # One cue at a time, because the writer would squeeze short ones into an inline array.
    data = talk.as_data()
    cues = [f"\n[[cue]]\n{tomli_w.dumps(cue, multiline_strings=True)}" for cue in data["cue"]]
    return tomli_w.dumps({"version": VERSION, "title": talk.title}) + "".join(cues)


def talk_in(data: object, within: Surroundings = NOWHERE) -> Talk:
    """From a file's tables, or from the browser's copy."""
    try:
        outline = _Outline.model_validate(data)
    except ValidationError as error:
        raise TalkError(f"In the talk, {_cause(error, 'version, title and cue')}.") from None
    if not outline.cue:
        raise TalkError("The talk has no cues yet.")
    if len(outline.cue) > MAX_CUES:
        raise TalkError(f"The talk has {len(outline.cue):,} cues, and the limit is {MAX_CUES}.")
    cues: list[Cue] = []
    mistakes = {}
    for number, given in enumerate(outline.cue, 1):
        try:
            cue = within.cue(given)
            if cue.id and any(cue.id == earlier.id for earlier in cues):
                raise InputError(f"an earlier cue has the id {cue.id}")
            cues.append(cue)
        except ValidationError as error:
            mistakes[number] = f"{_name(number, given)}: {_cause(error, _CUE_KEYS)}."
        except InputError as error:
            mistakes[number] = f"{_name(number, given)}: {error}."
    talk = Talk(outline.title or "My talk", _with_ids(cues))
    if mistakes:
        first, *others = mistakes
        also = f" Check cue {', '.join(map(str, others[:10]))} too." if others else ""
        raise TalkError(mistakes[first] + also, mistakes, talk if cues else None)
    return talk


_CUE_KEYS = ", ".join(Cue.model_fields)


def _parsed(text: str) -> dict[str, Any]:
    if _DEEP_KEY.search(text):
        raise TalkError("The file is nested too deeply.")
    try:
        return tomli.loads(text)
    except tomli.TOMLDecodeError as error:
        cue = len(_CUE_HEADING.findall(error.doc, 0, error.pos))
        line = error.doc.split("\n")[error.lineno - 1].strip()[:60]
        where = f"Cue {cue}, line {error.lineno}" if cue else f"Line {error.lineno}"
        # A no-break space or a stray return is the cause, and cannot be seen.
        line = "".join(c if c.isprintable() or c == "\t" else f"<U+{ord(c):04X}>" for c in line)
        quoted = f" It reads: {line}" if line else ""
        raise TalkError(f"{where} is not valid TOML: {error.msg[:100]}.{quoted}") from None
    except (RecursionError, ValueError):
        raise TalkError("The file is nested too deeply, or holds a huge number.") from None


def _name(number: int, given: object) -> str:
    title = given.get("title") or given.get("poll") if isinstance(given, dict) else None
    if not (isinstance(title, str) and title.isprintable() and title.strip()):
        return f"Cue {number}"
    return f"Cue {number} (“{title[:40]}{'…' * (len(title) > 40)}”)"


def _cause(error: ValidationError, keys: str) -> str:
    first = error.errors()[0]
    key, *item = first["loc"] or ("",)
    what = f"option {int(item[0]) + 1}" if key == "options" and item else str(key)[:40]
    match first["type"]:
        case "extra_forbidden":
            return f"“{what}” is not a key. The keys are {keys}"
        case "too_long" | "string_too_long":
            return f"{what} is longer than {first['ctx']['max_length']:,} characters"
        case "too_short" | "string_too_short":
            return f"{what} is empty"
        case "string_type":
            return f"{what} should be text, in quotes"
        case "tuple_type":
            return 'options should be a list, as in ["Yes", "No"]'
        case "list_type" | "model_type":
            return "each cue should start with the line [[cue]]"
    return f"{what} {first['msg'].removeprefix('Value error, ')}".strip()


def _with_ids(cues: list[Cue]) -> tuple[Cue, ...]:
    taken = {cue.id for cue in cues}

    def free_id(start: int) -> str:
        id = next(id for number in count(start) if (id := f"cue-{number}") not in taken)
        taken.add(id)
        return id

    return tuple(
        cue.model_copy(update={"id": cue.id or free_id(number)})
        for number, cue in enumerate(cues, 1)
    )
