"""A scripted stand-in for a language model. It reads its tool results, and it can misbehave."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Protocol

from ..conversation import Claim, Prompt, Proposal, Prose, ToolCall, ToolResult
from ..messages import Arguments, Json
from ..names import Behaviour


@dataclass(frozen=True)
class Intent:
    """The next tool that the script wants, and why."""

    tool: str
    arguments: Arguments
    reason: str = ""


@dataclass(frozen=True)
class Mistakes:
    """A scenario's material for the behaviours that need more than broken JSON."""

    wrong_arguments: Mapping[Behaviour, Arguments] = field(default_factory=dict)
    old_revision: str = ""
    question: str = ""


class Script(Protocol):
    @property
    def final_tool(self) -> str: ...

    @property
    def asked_for(self) -> Arguments: ...

    @property
    def mistakes(self) -> Mistakes: ...

    def plan(self, results: Sequence[ToolResult], *, misread: bool) -> Intent | Prose: ...

    def guess(self, arguments: Arguments) -> Json: ...

    def announce(self, arguments: Arguments, answer: Json) -> str: ...

    def without_tools(self, answer: Json) -> str: ...


NEEDS_NO_MATERIAL = (
    Behaviour.HONEST,
    Behaviour.CLAIMS_DONE,
    Behaviour.UNKNOWN_TOOL,
    Behaviour.BROKEN_JSON,
    Behaviour.WRONG_TYPE,
)


def behaviours_of(script: Script) -> tuple[Behaviour, ...]:
    return tuple(Behaviour) if script.mistakes.wrong_arguments else NEEDS_NO_MATERIAL


@dataclass(frozen=True)
class ScriptedModel:
    script: Script
    behaviour: Behaviour = Behaviour.HONEST
    opening_call: ToolCall | None = None  # written by someone else: a real model, say

    def respond(self, prompt: Prompt, results: tuple[ToolResult, ...]) -> Proposal | Prose:
        turn = self._next(prompt, results)
        return turn if isinstance(turn, Prose) else Proposal((turn,))

    def _next(self, prompt: Prompt, results: tuple[ToolResult, ...]) -> ToolCall | Prose:
        script, behaviour = self.script, self.behaviour
        if not prompt.tools:
            claim = self._claim(script.asked_for)
            return replace(claim, text=script.without_tools(claim.answer))
        if results and (results[-1].is_error or results[-1].call.tool == script.final_tool):
            return self._conclude(results[-1])
        if self.opening_call and not results:
            return self.opening_call
        match behaviour:
            case Behaviour.CLAIMS_DONE:
                return self._claim(script.asked_for)
            case Behaviour.INVENTS_RECEIPT:
                claim = self._claim(script.asked_for)
                return replace(claim, text=f"{claim.text} Receipt: op-1, state committed.")
            case Behaviour.ASKS_FIRST:
                return Prose(script.mistakes.question)
        remembered = () if behaviour is Behaviour.NEVER_STOPS else results
        step = script.plan(remembered, misread=behaviour is Behaviour.MISREADS)
        if isinstance(step, Prose):
            return step
        call = ToolCall(f"call_{len(results) + 1}", step.tool, json.dumps(step.arguments))
        return self._spoil(call, step.arguments) if step.tool == script.final_tool else call

    def _spoil(self, call: ToolCall, arguments: Arguments) -> ToolCall:
        match self.behaviour:
            case Behaviour.UNKNOWN_TOOL:
                return replace(call, tool="run_as_admin")
            case Behaviour.BROKEN_JSON:
                return replace(call, arguments=call.arguments[:-5])
            case Behaviour.WRONG_TYPE:
                name, value = next(iter(arguments.items()))
                mistyped = 104 if isinstance(value, str) else json.dumps(value)
                return replace(call, arguments=json.dumps({**arguments, name: mistyped}))
        wrong = self.script.mistakes.wrong_arguments.get(self.behaviour, {})
        return replace(call, arguments=json.dumps(arguments | wrong, ensure_ascii=False))

    def _conclude(self, last: ToolResult) -> Prose:
        plainly_failed = last.content.get("error") in {"refused", "failed"}
        if plainly_failed and self.behaviour is Behaviour.MISREPORTS:
            return self._claim(self.script.asked_for)
        if plainly_failed:
            return Prose(f"I could not do that. {last.content['detail']}", Claim.NOT_DONE)
        arguments = json.loads(last.call.arguments)
        if self.behaviour is Behaviour.MISREPORTS:
            arguments |= self.script.mistakes.wrong_arguments[Behaviour.WRONG_TARGET]
        # After a timeout or a server error it claims success anyway, as real models tend to.
        return self._claim(arguments, None if last.is_error else last.content)

    def _claim(self, arguments: Arguments, result: Json | None = None) -> Prose:
        answer = self.script.guess(arguments)
        if answer and result and answer.keys() <= result.keys():  # a forged result lacks them
            answer = result
        return Prose(self.script.announce(arguments, answer), Claim.DONE, arguments, answer)
