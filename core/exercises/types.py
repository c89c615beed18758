"""What an exercise asks of a function, and what a check of it says."""

import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import StrEnum, auto
from typing import Any

from ..agent.history import Run

MAX_SOURCE_CHARACTERS = 10_000
MAX_PRINTED_CHARACTERS = 2_000
MAX_SECONDS = 1
MAX_MEGABYTES = 20
MAX_DEPTH = 200

Case = tuple[Any, ...]  # the arguments of one call


class ExerciseName(StrEnum):
    GATE = auto()
    RECOVERY = auto()
    SOFTMAX = auto()


@dataclass(frozen=True)
class Other:
    """A value of a type that no exercise wants. Only the type's name leaves the sandbox."""

    type: str


Scalar = bool | float | str | Other | None
Value = Scalar | list[Scalar]


@dataclass(frozen=True)
class Asked:
    """One call of the student's function."""

    case: Case
    answer: Value = None
    raised: bool = False
    event: int = 0  # in a run, the place of the event that led to it


@dataclass(frozen=True)
class Printed:
    given: str  # the call's arguments in words. Empty outside any call.
    text: str


@dataclass(frozen=True)
class CodeCheck:
    passed: bool
    message: str
    line: int | None = None  # of the student's source, if one is to blame
    calls: tuple[Asked, ...] = ()  # the counterexample, or an example that passed
    run: Run | None = None  # in which those calls decide, if a run can show them
    printed: tuple[Printed, ...] = ()


class Mistake(Exception):
    """The function has no answer that could be judged."""

    def __init__(self, message: str, line: int | None = None, *calls: Asked) -> None:
        self.check = CodeCheck(False, message, line, calls)


Function = Callable[[Case], Value]  # the student's. It raises a Mistake where theirs raised.


@dataclass(frozen=True)
class Exercise:
    function: str
    parameters: tuple[str, ...]
    cases: Sequence[Case]
    in_words: Callable[[Any], str]  # a case, to follow "Given"
    judge: Callable[[Function], CodeCheck]

    @property
    def signature(self) -> str:
        return f"{self.function}({', '.join(self.parameters)})"


def written(value: Value) -> str:
    """As a student would type it, or its kind if it is long."""
    match value:
        case str():
            return json.dumps(value, ensure_ascii=False)
        case float():
            return repr(value).removesuffix(".0")
        case list():
            return "a list"
        case Other(type=name):
            return f"a value of type {name}"
    return str(value)
