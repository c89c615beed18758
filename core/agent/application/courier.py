"""The application's end of the wire: it numbers requests, sends them, and feeds the gate."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import count
from typing import Protocol

from ..conversation import Tool
from ..events import Received, Record, Sent, TimedOut
from ..messages import (
    REPLIES,
    Answer,
    Arguments,
    Call,
    Json,
    NotFound,
    Receipt,
    ReceiptState,
    Refusal,
    Reply,
    Request,
    ServerError,
    StatusQuery,
    Timeout,
)
from ..names import MAX_REQUESTS, TIMEOUT_SECONDS, Move, Outcome
from .gate import Gate, fold
from .recovery import Recovery

TIMED_OUT: Json = {"error": "timeout", "detail": f"No reply within {TIMEOUT_SECONDS} seconds."}


class Network(Protocol):
    """All that the application has of the world: JSON out, and JSON or a timeout back."""

    def fetch(self, request: str) -> str: ...

    def send(self, request: str) -> Iterator[str | Timeout]: ...

    def late_replies(self) -> Iterator[str]: ...


def as_tool_result(reply: Reply) -> Json:
    """A reply, as the model gets to read it."""
    match reply:
        case Answer():
            return reply.result
        case Refusal():
            return {"error": "refused", "detail": reply.reason}
        case Receipt(state=ReceiptState.FAILED):
            return {"error": "failed", "detail": "The service could not finish the work."}
        case Receipt():
            return {"state": reply.state.value, **reply.arguments}
        case NotFound():
            return {"state": "not_found", "detail": "No such operation has arrived, so far."}
    return {"error": "server_error", "detail": "HTTP 500 from the service."}


@dataclass
class Courier:
    network: Network
    gate: Gate
    recovery: Recovery
    record: Record
    _requests: Iterator[int] = field(default_factory=lambda: count(1))
    _operations: Iterator[int] = field(default_factory=lambda: count(1))
    # A model may call the tool again. Each call is then told only what became of its own attempts.
    _earlier_attempts: int = 0
    # For each outcome of this call, the first thing that arrived to support it.
    _grounds: dict[Outcome, Json] = field(default_factory=dict)

    def fetch(self, tool: str, arguments: Arguments) -> tuple[Call, Reply]:
        call = Call(request_id=f"read-{tool}", tool=tool, arguments=arguments)
        return call, REPLIES.validate_json(self.network.fetch(call.model_dump_json()))

    def deliver(self, tool: Tool, arguments: Arguments) -> Json:
        """Send the task's final call, recover as the policy says, and return the tool result."""
        operation: str | None = None
        move: Move | None = None
        self._earlier_attempts, self._grounds = len(self.gate.attempts), {}
        for _ in range(MAX_REQUESTS):
            if tool.writes and move in {None, Move.RESEND_NEW_ID}:
                operation = f"op-{next(self._operations)}"
            number = next(self._requests)
            request_id = f"req-{number}"
            request: Request
            # A read has no operation to ask about. Asking is reading again.
            if move is Move.ASK_STATUS and operation:
                request = StatusQuery(request_id=request_id, operation_id=operation)
            else:
                request = Call(
                    request_id=request_id,
                    operation_id=operation,
                    tool=tool.name,
                    arguments=arguments,
                )
                self.gate.record(request)
            self.record(Sent(request, number, move, self.gate.outcome))
            reply = self._exchange(request)
            move = self.recovery(self._this_call, reply)
            if move is None:
                break
        return self._grounds.get(self._this_call, TIMED_OUT)

    def hear(self, raw: str, *, late: bool = False) -> Reply:
        reply, before, own = REPLIES.validate_json(raw), self.gate.outcome, self._this_call
        conditions = self.gate.receive(reply)
        moved = self.gate.outcome is not before
        self.record(Received(reply, conditions, self.gate.outcome, late, moved))
        if (after := self._this_call) is not own or isinstance(reply, ServerError):
            self._grounds.setdefault(after, as_tool_result(reply))
        return reply

    @property
    def _this_call(self) -> Outcome:
        return fold([attempt.state for attempt in self.gate.attempts[self._earlier_attempts :]])

    def _exchange(self, request: Request) -> Reply | None:
        reply = None
        for arrival in self.network.send(request.model_dump_json()):
            if isinstance(arrival, Timeout):
                self.gate.time_out()
                self.record(TimedOut(arrival.at_seconds, self.gate.outcome))
            else:
                reply = self.hear(arrival)
        return reply
