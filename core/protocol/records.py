"""What decides an MCP session, and what is kept of it."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum, auto

from ..agent.events import Event
from ..agent.history import Run
from ..agent.messages import Json
from ..agent.names import Fault, Policy

# How long the client waits for the one reply that is dropped.
PATIENCE_SECONDS = 0.05


class Handshake(StrEnum):
    MODERN = auto()  # `server/discover`, from revision 2026-07-28
    LEGACY = auto()  # `initialize`


@dataclass(frozen=True)
class Plan:
    task: str = "weather"
    fault: Fault = Fault.NONE  # or DROP_RESPONSE or CRASH_AFTER_COMMIT, on the first final call
    policy: Policy = Policy.STOP  # only RETRY_SAME_ID sends an operation id
    handshake: Handshake = Handshake.MODERN
    false_hint: bool = False  # the server calls its write idempotent


@dataclass(frozen=True)
class Packet:
    """One JSON-RPC frame, as the SDK wrote it."""

    text: str
    from_client: bool
    method: str  # of a response: the method that it answers
    dropped: bool = False

    @property
    def json(self) -> Json:
        parsed: Json = json.loads(self.text)
        return parsed


@dataclass(frozen=True)
class Session:
    """The engine's events and the frames between them, in the order that they happened."""

    timeline: tuple[Event | Packet, ...]
    run: Run

    @property
    def packets(self) -> list[Packet]:
        return [item for item in self.timeline if isinstance(item, Packet)]


def client_log(packets: Iterable[Packet]) -> str:
    """JSON Lines of what the client sent and received. It never saw a dropped frame."""
    return "".join(f"{packet.text}\n" for packet in packets if not packet.dropped)
