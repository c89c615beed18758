"""One `tools/call` with a visitor's own arguments. No model and no executor stand in the way."""

import json
from contextlib import suppress
from dataclasses import dataclass

import anyio
from mcp import MCPError
from pydantic_core import from_json

from ..agent.events import Committed, Event
from ..agent.messages import Json
from ..agent.names import DatabaseState
from ..errors import InputError
from .records import Handshake, Packet
from .server import open_server
from .tap import Tap

MAX_LENGTH = 300
MAX_BRACKETS = 20


@dataclass(frozen=True)
class HandCall:
    request: Packet
    response: Packet
    database: DatabaseState


def call_by_hand(tool: str, arguments: str, handshake: Handshake = Handshake.MODERN) -> HandCall:
    """Send `arguments`, a JSON object as text, to a server of its own."""
    return anyio.run(_exchange, tool, _parsed(arguments), handshake)


async def _exchange(tool: str, arguments: Json, handshake: Handshake) -> HandCall:
    packets: list[Packet] = []
    events: list[Event] = []
    with open_server(events.append) as server:
        async with Tap(packets.append).client(server.sdk_server(), handshake) as client:
            with suppress(MCPError):  # the frame that says so has been recorded
                await client.call_tool(tool, arguments)
    request, response = (packet for packet in packets if packet.method == "tools/call")
    wrote = any(isinstance(event, Committed) for event in events)
    return HandCall(request, response, DatabaseState.CHANGED if wrote else DatabaseState.UNCHANGED)


def _parsed(text: str) -> Json:
    if len(text) > MAX_LENGTH:
        raise InputError(f"The arguments are longer than {MAX_LENGTH} characters.")
    if text.count("[") + text.count("{") > MAX_BRACKETS:
        raise InputError(f"The arguments open more than {MAX_BRACKETS} brackets.")
    try:
        value = from_json(text.encode(errors="replace"), allow_inf_nan=False)
        json.dumps(value, allow_nan=False)  # 1e999 is read as infinity, and would be sent as null
    except ValueError as error:
        raise InputError(f"Nothing was sent, because this is not JSON: {error}.") from None
    if not isinstance(value, dict):
        raise InputError('Nothing was sent. Arguments are a JSON object: {"name": "value"}.')
    return value
