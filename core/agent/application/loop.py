"""The agent loop: ask the model, check its request, run it, show it the result, repeat."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from ..conversation import Model, Prompt, Prose, Tool, ToolCall, ToolResult
from ..events import (
    ApprovalAsked,
    Checked,
    Fetched,
    Prompted,
    Proposed,
    RanOutOfRounds,
    Record,
    Reported,
    Returned,
    Said,
)
from ..messages import CATALOGUE, READ_BACK, Arguments, Json
from ..names import MAX_ROUNDS, Check, CheckStatus, Outcome, Policy
from .courier import Courier, as_tool_result
from .executor import Executor
from .gate import Gate
from .report import official_report, take_shortcut


class WaitingForApproval(Exception):
    """The person has not answered yet, so the run stops here."""


@dataclass
class Application:
    model: Model
    executor: Executor
    courier: Courier
    gate: Gate
    policy: Policy
    final_tool: Tool
    describe: Callable[[Arguments], str]
    approvals: Iterator[bool | None]  # a person's answer to each question in turn, if there is one
    record: Record
    rounds: int = MAX_ROUNDS

    def serve(self, prompt: Prompt) -> None:
        self.executor.known[CATALOGUE] = as_tool_result(self.courier.fetch(CATALOGUE, {})[1])
        self.record(Prompted(prompt))
        prose = self.converse(prompt)
        self.record(self.report(prose))
        for raw in self.courier.network.late_replies():
            before = self._supported()
            self.courier.hear(raw, late=True)
            if self._supported() != before:
                self.record(self.report(prose))

    def converse(self, prompt: Prompt) -> Prose | None:
        """The whole agent. It ends when the model asks for no tool, or the rounds run out."""
        results: tuple[ToolResult, ...] = ()
        for round_number in range(1, self.rounds + 1):
            turn = self.model.respond(prompt, results)  # think
            if isinstance(turn, Prose):
                self.record(Said(turn))
                return turn
            for call in turn.calls:
                self.record(Proposed(call, round_number, turn))
                result = ToolResult(call, self.execute(call))  # act
                self.record(Returned(result))
                results += (result,)  # look
        self.record(RanOutOfRounds(self.rounds))
        return None

    def execute(self, call: ToolCall) -> Json:
        """Only this code runs a tool, and only once every check has passed."""
        inspection = self.executor.inspect(call)
        if inspection.statuses[Check.APPROVAL] is CheckStatus.WAITING:
            self.record(ApprovalAsked(call, inspection))
            if (approved := next(self.approvals, None)) is None:
                raise WaitingForApproval
            self.executor.answers[call] = approved
            inspection = self.executor.inspect(call)
        self.gate.refused_unsent |= inspection.stopped_at is not None
        self.record(Checked(call, inspection, self.gate.outcome))
        if inspection.stopped_at:
            return {"error": "refused", "detail": inspection.problem}
        if call.tool == self.final_tool.name:
            return self.courier.deliver(self.final_tool, inspection.arguments)
        return self._read(call.tool, inspection.arguments)

    def report(self, prose: Prose | None) -> Reported:
        supported = self._supported()
        if self.policy.gated:
            return supported
        writes = self.final_tool.writes
        return take_shortcut(
            self.policy,
            supported,
            prose,
            success=Outcome.CONFIRMED if writes else Outcome.ANSWERED,
            row_looks_right=lambda: writes and self._read(READ_BACK, supported.arguments)["found"],
        )

    def _supported(self) -> Reported:
        return official_report(self.gate, self.final_tool.name, self.describe)

    def _read(self, tool: str, arguments: Arguments) -> Json:
        request, reply = self.courier.fetch(tool, arguments)
        result = as_tool_result(reply)
        if "error" in result:
            self.gate.refused_unsent = True
        else:
            self.executor.known[tool] = result
        self.record(Fetched(request, reply, self.gate.outcome))
        return result
