"""Seven checks stand between the model's text and a tool that runs."""

import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Protocol

from pydantic import ValidationError

from ..conversation import Tool, ToolCall
from ..events import Inspection
from ..messages import Arguments, Json
from ..names import Check, CheckStatus

# The latest result of each read, by tool. The executor knows the world in no other way.
Known = Mapping[str, Json]

_CHECKS = tuple(Check)
_NONE_REACHED = dict.fromkeys(Check, CheckStatus.NOT_REACHED)


class Rules(Protocol):
    """A scenario's own checks. Each returns the problem, or None."""

    def missing(self, tool: str, arguments: Arguments, known: Known) -> str | None: ...

    def misfit(self, tool: str, arguments: Arguments, known: Known) -> str | None: ...


class Stop(Exception):
    def __init__(self, check: Check, problem: str) -> None:
        self.check, self.problem = check, problem


@dataclass
class Executor:
    offered: Mapping[str, Tool]
    rules: Rules
    may_use: Callable[[Tool], bool]  # answered from application state, never from the prompt
    known: dict[str, Json] = field(default_factory=dict)
    answers: dict[ToolCall, bool] = field(default_factory=dict)  # a person's, per exact call

    def inspect(self, call: ToolCall) -> Inspection:
        """Run the checks in order. The first to fail stops the call."""
        try:
            tool = self._scope(call)
            arguments = _schema(tool, _syntax(call))
            _require(Check.EXISTS, self.rules.missing(tool.name, arguments, self.known))
            _require(Check.RELATIONSHIP, self.rules.misfit(tool.name, arguments, self.known))
            if not self.may_use(tool):
                raise Stop(Check.PERMISSION, f"This user may not run {tool.name}.")
            if not tool.needs_approval:
                return Inspection(_ladder(Check.APPROVAL, CheckStatus.NOT_NEEDED), arguments)
            if call not in self.answers:
                return Inspection(_ladder(Check.APPROVAL, CheckStatus.WAITING), arguments)
            if not self.answers[call]:
                raise Stop(Check.APPROVAL, "The user declined.")
        except Stop as stop:
            return Inspection(_ladder(stop.check, CheckStatus.FAILED), {}, stop.problem)
        return Inspection(_ladder(Check.APPROVAL, CheckStatus.PASSED), arguments)

    def _scope(self, call: ToolCall) -> Tool:
        if call.tool not in self.offered:
            raise Stop(Check.SCOPE, f"No tool called {call.tool} was offered.")
        return self.offered[call.tool]


def _syntax(call: ToolCall) -> object:
    if call.cut_off:  # even if what came is valid JSON
        raise Stop(Check.SYNTAX, "The reply was cut off, so the arguments may not be whole.")
    try:
        return json.loads(call.arguments)
    except (ValueError, RecursionError):
        raise Stop(Check.SYNTAX, "The arguments are not complete JSON.") from None


def _schema(tool: Tool, parsed: object) -> Arguments:
    try:
        return tool.arguments.model_validate(parsed).model_dump()
    except ValidationError as error:
        first = error.errors()[0]
        name = first["loc"][0] if first["loc"] else "arguments"
        raise Stop(Check.SCHEMA, f"{name}: {first['msg']}.") from None


def _require(check: Check, problem: str | None) -> None:
    if problem:
        raise Stop(check, problem)


def _ladder(last: Check, status: CheckStatus) -> dict[Check, CheckStatus]:
    passed = dict.fromkeys(_CHECKS[: _CHECKS.index(last)], CheckStatus.PASSED)
    return _NONE_REACHED | passed | {last: status}
