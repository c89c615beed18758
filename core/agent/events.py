"""Everything that can happen in a run. A run is a tuple of these."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from enum import StrEnum, auto
from typing import ClassVar

from .conversation import Prompt, Proposal, Prose, ToolCall, ToolResult
from .messages import Arguments, Call, Json, Receipt, Reply, Request
from .names import Check, CheckStatus, Condition, Move, Outcome

Cell = str | int | float | None


@dataclass(frozen=True)
class Table:
    columns: tuple[str, ...]
    rows: tuple[tuple[Cell, ...], ...]

    def records(self) -> list[dict[str, Cell]]:
        return [dict(zip(self.columns, row, strict=True)) for row in self.rows]


@dataclass(frozen=True)
class Snapshot:
    """Every business table at one moment, and the few cells worth watching."""

    tables: Mapping[str, Table]
    watched: Table


class EventKind(StrEnum):
    PROMPT = auto()
    PROPOSAL = auto()
    APPROVAL = auto()
    CHECKS = auto()
    FETCH = auto()
    REQUEST = auto()
    REPLY = auto()
    TIMEOUT = auto()
    RESULT = auto()
    PROSE = auto()
    ROUND_LIMIT = auto()
    REPORT = auto()
    LOST = auto()
    DELAYED = auto()
    DUPLICATED = auto()
    ARRIVED_LATE = auto()
    UNHEARD = auto()
    COMMIT = auto()
    ROLLBACK = auto()
    REPLAY = auto()
    QUEUED = auto()
    WORK_FAILED = auto()
    FORGOT = auto()


# What the application sees. Each `outcome` is its view just after the event.


@dataclass(frozen=True)
class Prompted:
    kind: ClassVar = EventKind.PROMPT
    prompt: Prompt


@dataclass(frozen=True)
class Proposed:
    kind: ClassVar = EventKind.PROPOSAL
    call: ToolCall
    round: int
    turn: Proposal

    @property
    def place(self) -> int:
        """Among the calls of its turn, from 1."""
        return self.turn.calls.index(self.call) + 1


@dataclass(frozen=True)
class Inspection:
    """The executor's verdict on one proposed call."""

    statuses: Mapping[Check, CheckStatus]
    arguments: Arguments
    problem: str = ""

    @property
    def stopped_at(self) -> Check | None:
        stops = (CheckStatus.FAILED, CheckStatus.WAITING)
        return next((check for check, status in self.statuses.items() if status in stops), None)


@dataclass(frozen=True)
class ApprovalAsked:
    kind: ClassVar = EventKind.APPROVAL
    call: ToolCall
    inspection: Inspection


@dataclass(frozen=True)
class Checked:
    kind: ClassVar = EventKind.CHECKS
    call: ToolCall
    inspection: Inspection
    outcome: Outcome


@dataclass(frozen=True)
class Fetched:
    """A read on the way to the task's final tool. No fault is aimed at these."""

    kind: ClassVar = EventKind.FETCH
    request: Call
    reply: Reply
    outcome: Outcome


@dataclass(frozen=True)
class Sent:
    kind: ClassVar = EventKind.REQUEST
    request: Request
    number: int  # in the whole run, from 1
    move: Move | None
    outcome: Outcome


@dataclass(frozen=True)
class Received:
    kind: ClassVar = EventKind.REPLY
    reply: Reply
    conditions: Mapping[Condition, bool]
    outcome: Outcome
    late: bool = False
    moved: bool = False  # it changed the outcome

    @property
    def overlooked(self) -> Condition | None:
        """The condition that this reply fails, if a weakened gate saw success in it anyway."""
        if self.moved and self.outcome in (Outcome.CONFIRMED, Outcome.ANSWERED):
            return next((name for name, holds in self.conditions.items() if not holds), None)
        return None


@dataclass(frozen=True)
class TimedOut:
    kind: ClassVar = EventKind.TIMEOUT
    at_seconds: int
    outcome: Outcome


@dataclass(frozen=True)
class Returned:
    kind: ClassVar = EventKind.RESULT
    result: ToolResult


@dataclass(frozen=True)
class Said:
    kind: ClassVar = EventKind.PROSE
    prose: Prose


@dataclass(frozen=True)
class RanOutOfRounds:
    kind: ClassVar = EventKind.ROUND_LIMIT
    rounds: int


@dataclass(frozen=True)
class Reported:
    kind: ClassVar = EventKind.REPORT
    outcome: Outcome
    text: str
    arguments: Arguments
    verified: bool = True
    answer: Json = field(default_factory=dict)  # a read's result, if the text itself states one


# What the application cannot see.


@dataclass(frozen=True)
class Disturbed:
    """The wire did something to a message."""

    kind: EventKind
    message: Request | Reply


@dataclass(frozen=True)
class Committed:
    kind: ClassVar = EventKind.COMMIT
    receipt: Receipt
    ours: bool
    rows: Snapshot


@dataclass(frozen=True)
class Handled:
    """The service did something that changed no business row."""

    kind: EventKind
    operation_id: str = ""


Hidden = Disturbed | Committed | Handled
ShowsOutcome = Checked | Fetched | Sent | Received | TimedOut | Reported
Seen = ShowsOutcome | Prompted | Proposed | ApprovalAsked | Returned | Said | RanOutOfRounds
Event = Seen | Hidden
Record = Callable[[Event], None]
