"""This file's text runs in the sandbox, around the student's code. The server never imports it.

It is given the inputs and never the right answers, so tampering with it gains nothing.
"""

import json
from dataclasses import dataclass
from typing import Any

NEXT_CALL = "\x1e"  # printed between calls, so that the server can tell their output apart
LONGEST = 40
room = [0]  # characters that the current call may still print


class Fields:
    """A student may read a field as from a dict, too."""

    def __getitem__(self, name: str) -> Any:
        return getattr(self, name)

    def get(self, name: str, default: Any = None) -> Any:
        return getattr(self, name, default)


@dataclass(frozen=True)
class Expected(Fields):
    operation_id: str
    issue_id: str
    team_id: str


@dataclass(frozen=True)
class Receipt(Fields):
    operation_id: str
    issue_id: str
    team_id: str
    state: str


def print_within_limit(*values: Any, sep: Any = None, end: Any = None, **_where: Any) -> None:
    if room[0] > 0:
        text = (" " if sep is None else sep).join([str(value) for value in values])
        text = (text + ("\n" if end is None else end))[: room[0]]
        room[0] -= len(text)
        print(text.replace(NEXT_CALL, ""), end="")


def next_item(items: Any, *default: Any) -> Any:
    """The sandbox makes a list of a generator expression, which its own `next` refuses."""
    if isinstance(items, list):
        return items.pop(0) if items else next(iter([]), *default)
    return next(items, *default)


def load(source: str, name: str) -> Any:
    names: dict[str, Any] = {"__name__": "student", "print": print_within_limit, "next": next_item}
    exec(source, names)
    return names.get(name)


def fresh(argument: Any) -> Any:
    """A call may change its arguments."""
    if isinstance(argument, dict):
        return Receipt(**argument) if "state" in argument else Expected(**argument)
    return list(argument) if isinstance(argument, list) else argument


def plain(value: Any) -> Any:
    kind = type(value).__name__
    if value is None or isinstance(value, bool):
        return value
    if isinstance(value, str):
        return value[:LONGEST]
    if kind in ("int", "float", "Decimal"):
        return float(max(min(value, 10**300), -(10**300)) if kind == "int" else value)
    return {"type": kind[:LONGEST]}


def call(function: Any, case: list[Any]) -> Any:
    value = function(*[fresh(argument) for argument in case])
    return [plain(item) for item in value[:LONGEST]] if isinstance(value, list) else plain(value)


def attempt(function: Any, case: list[Any]) -> list[Any]:
    """A list of the one answer, or of none if the call raised."""
    try:
        return [call(function, case)]
    except BaseException:
        return []


def tabulate(source: str, name: str, cases: list[Any], rounds: int, may_print: int) -> str:
    room[0] = may_print
    function = load(source, name)
    if function is None:
        return "null"
    answers = []
    for case in cases:
        print(NEXT_CALL, end="")
        room[0] = may_print
        answers.append(attempt(function, case))
    print(NEXT_CALL, end="")
    room[0] = 0
    return json.dumps(
        {"answers": answers, "varies": varies(source, name, function, cases, answers, rounds)}
    )


def varies(
    source: str, name: str, used: Any, cases: list[Any], answers: list[Any], rounds: int
) -> int | None:
    """The first case whose answer depends on what was asked before, or on how often."""
    forwards, first = list(range(len(cases))), [json.dumps(answer) for answer in answers]
    for function, order in (
        (used, (forwards[::-1] + forwards) * rounds),
        (load(source, name), forwards[::-1]),
    ):
        for place in order:
            if json.dumps(attempt(function, cases[place])) != first[place]:
                return place
    return None


def call_once(source: str, name: str, case: list[Any]) -> None:
    """Only an error that nothing catches says which line raised it."""
    call(load(source, name), case)
