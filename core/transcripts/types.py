"""What an audit is made of. Every index counts from 0."""

from dataclasses import dataclass
from enum import StrEnum


class Format(StrEnum):
    ANTHROPIC = "anthropic"
    CHAT = "chat"
    RESPONSES = "responses"
    MCP = "mcp"
    LANGCHAIN = "langchain"


class MessageKind(StrEnum):
    SYSTEM = "system"
    USER = "user"
    ASSISTANT = "assistant"
    CALL = "call"
    RESULT = "result"
    PROTOCOL = "protocol"  # traffic that is no tool call, such as an MCP handshake


# Python 3.11 finds a member on its enum ten times more slowly than a plain name.
SYSTEM, USER, ASSISTANT = MessageKind.SYSTEM, MessageKind.USER, MessageKind.ASSISTANT
CALL, RESULT, PROTOCOL = MessageKind.CALL, MessageKind.RESULT, MessageKind.PROTOCOL


class CallStatus(StrEnum):
    """There is no `confirmed`: a transcript authenticates nothing."""

    ANSWERED = "answered"
    ERROR = "error"
    PENDING = "pending"
    UNKNOWN = "unknown"


ANSWERED, ERROR = CallStatus.ANSWERED, CallStatus.ERROR
PENDING, UNKNOWN = CallStatus.PENDING, CallStatus.UNKNOWN


class FindingKind(StrEnum):
    UNSUPPORTED_CLAIM = "unsupported_claim"
    POSSIBLE_DUPLICATE = "possible_duplicate"
    REUSED_ID = "reused_id"
    ORPHAN_RESULT = "orphan_result"
    BROKEN_ARGUMENTS = "broken_arguments"


class Signal(StrEnum):
    """What the wire format itself says about a message, apart from its words."""

    ERROR = "error"
    ACCEPTED = "accepted"
    INPUT_REQUIRED = "input_required"
    BROKEN_ARGUMENTS = "broken_arguments"
    CANCELLED = "cancelled"


class Row:
    """One of very many, so its fields are read from its slots: `dataclasses.fields` is slow."""

    __slots__: tuple[str, ...] = ()

    def _asdict(self) -> dict[str, object]:
        return {name: getattr(self, name) for name in self.__slots__}

    def __reduce__(self) -> tuple[type, tuple[object, ...]]:
        return type(self), tuple([getattr(self, name) for name in self.__slots__])


@dataclass(slots=True, unsafe_hash=True)
class Message(Row):
    """One row of the timeline. A wire message with text and two calls makes three.

    Only pairing changes one. It is not frozen, because that takes five times as long to build.
    """

    kind: MessageKind
    text: str  # the prose, a call's arguments, or a result's content
    tool: str = ""
    call_id: str = ""
    signal: Signal | None = None
    status: CallStatus | None = None  # set by pairing, on calls and results
    partner: int | None = None  # set by pairing: a call's result, or a result's call


@dataclass(frozen=True, slots=True)
class Conversation(Row):
    format: Format
    messages: tuple[Message, ...]
    label: str = ""  # the session's name in the file, if it has one
    partial: bool = False  # its earlier turns are known to be missing from the file


@dataclass(frozen=True, slots=True)
class Call(Row):
    name: str
    status: CallStatus
    conversation: int
    id: str
    arguments: str
    reason: str  # why it has this status, in one sentence
    writes: bool
    message: int
    result: int | None


@dataclass(frozen=True, slots=True)
class Finding(Row):
    kind: FindingKind
    conversation: int
    messages: tuple[int, ...]
    explanation: str
    guessed: bool = False  # it rests on wording: a claim of success, or a tool's name
