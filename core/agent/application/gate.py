"""The confirmation gate: the outcome follows from evidence, and from nothing else."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from enum import StrEnum, auto

from ..messages import Answer, Call, Receipt, ReceiptState, Refusal, Reply, is_for
from ..names import Condition, Outcome


class Evidence(StrEnum):
    COMMITTED = auto()
    ACCEPTED = auto()
    FAILED = auto()
    REFUSAL = auto()
    ANSWER = auto()


# An attempt starts UNKNOWN. Whatever is not listed changes nothing: that covers timeouts,
# server errors and "not found". No row leaves CONFIRMED.
TRANSITIONS: Mapping[tuple[Outcome, Evidence], Outcome] = {
    (Outcome.UNKNOWN, Evidence.COMMITTED): Outcome.CONFIRMED,
    (Outcome.UNKNOWN, Evidence.ACCEPTED): Outcome.PENDING,
    (Outcome.UNKNOWN, Evidence.FAILED): Outcome.REJECTED,
    (Outcome.UNKNOWN, Evidence.REFUSAL): Outcome.REJECTED,
    (Outcome.UNKNOWN, Evidence.ANSWER): Outcome.ANSWERED,
    (Outcome.PENDING, Evidence.COMMITTED): Outcome.CONFIRMED,
    (Outcome.PENDING, Evidence.FAILED): Outcome.REJECTED,
    (Outcome.REJECTED, Evidence.COMMITTED): Outcome.CONFIRMED,
}
PRECEDENCE = (
    Outcome.CONFIRMED,
    Outcome.ANSWERED,
    Outcome.PENDING,
    Outcome.UNKNOWN,
    Outcome.REJECTED,
)


def fold(states: Iterable[Outcome]) -> Outcome:
    """One outcome for several attempts. REJECTED needs every one of them to be."""
    present = list(states)
    for outcome in PRECEDENCE:
        if outcome in present:
            return outcome
    return Outcome.NOT_ATTEMPTED


@dataclass
class Attempt:
    call: Call
    state: Outcome = Outcome.UNKNOWN

    def apply(self, evidence: Evidence) -> None:
        self.state = TRANSITIONS.get((self.state, evidence), self.state)


@dataclass
class Gate:
    key: bytes
    waived: frozenset[Condition] = frozenset()  # only to show what each condition prevents
    attempts: list[Attempt] = field(default_factory=list)
    refused_unsent: bool = False

    @property
    def outcome(self) -> Outcome:
        if self.refused_unsent and not self.attempts:
            return Outcome.REJECTED
        return fold([attempt.state for attempt in self.attempts])

    def operations(self) -> dict[str, Outcome]:
        """The outcome of each write operation, oldest first."""
        ids = [attempt.call.operation_id for attempt in self.attempts]
        return {
            operation: fold(a.state for a in self.attempts if a.call.operation_id == operation)
            for operation in ids
            if operation
        }

    def record(self, call: Call) -> None:
        """Write the call down before it is sent."""
        self.attempts.append(Attempt(call))

    def receive(self, reply: Reply) -> dict[Condition, bool]:
        """Apply a reply, and return the conditions that it was held to."""
        if isinstance(reply, Receipt):
            return self.judge_receipt(reply)
        if isinstance(reply, Refusal | Answer):
            return self._judge_direct_reply(reply)
        return {}

    def time_out(self) -> None:
        """Silence is no evidence, so nothing changes."""

    def judge_receipt(self, receipt: Receipt) -> dict[Condition, bool]:
        """A receipt speaks for every attempt of its operation, if it is real and it is ours."""
        verdicts, authentic = [], receipt.is_authentic(self.key)
        for attempt in self.attempts:
            sent = attempt.call
            holds = {
                Condition.AUTHENTICATED: authentic,
                Condition.SAME_OPERATION: receipt.operation_id == sent.operation_id,
                Condition.SAME_ARGUMENTS: is_for(receipt, sent),
                Condition.COMMITTED: receipt.state is ReceiptState.COMMITTED,
            }
            unmet = {condition for condition in Condition if not holds[condition]} - self.waived
            if not unmet:
                attempt.apply(Evidence.COMMITTED)
            elif unmet == {Condition.COMMITTED}:
                attempt.apply(Evidence(receipt.state))
            verdicts.append(holds)
        return max(verdicts, key=lambda holds: sum(holds.values()), default={})

    def _judge_direct_reply(self, reply: Refusal | Answer) -> dict[Condition, bool]:
        """A refusal or an answer speaks only for the one attempt that it answers."""
        authentic = reply.is_authentic(self.key)
        if authentic or Condition.AUTHENTICATED in self.waived:
            for attempt in self.attempts:
                if attempt.call.request_id != reply.request_id:
                    continue
                if isinstance(reply, Refusal):
                    attempt.apply(Evidence.REFUSAL)
                elif attempt.call.operation_id is None:
                    attempt.apply(Evidence.ANSWER)
        return {Condition.AUTHENTICATED: authentic}
