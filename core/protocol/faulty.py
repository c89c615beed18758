"""A wire between someone's own client and the server, which loses frames and logs every one."""

import json
import secrets
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, TextIO

import anyio
from mcp import types
from mcp.shared.message import SessionMessage

from ..agent.events import Committed, Event
from ..agent.messages import Json
from ..agent.names import Fault
from ..transcripts.readers.server_log import MARK, VERSION
from .server import ToolServer
from .tasks import BOOK, request_name

FAULTS = (Fault.NONE, Fault.DROP_REQUEST, Fault.DROP_RESPONSE, Fault.CRASH_AFTER_COMMIT)


@dataclass
class Log:
    """JSON Lines, each written at once: a client may end the server without warning."""

    file: TextIO | None
    # A client may start the server again, or twice at once, with the same file.
    session: str = field(default_factory=lambda: secrets.token_hex(4))

    def write(self, line: Json) -> None:
        if self.file:
            self.file.write(json.dumps({MARK: VERSION, "session": self.session, **line}) + "\n")
            self.file.flush()

    def frame(self, sender: str, message: types.JSONRPCMessage, *, lost: bool) -> None:
        frame = message.model_dump(mode="json", by_alias=True, exclude_unset=True)
        self.write({"from": sender, "lost": lost, "frame": frame})

    def rows(self, event: Event) -> None:
        if isinstance(event, Committed):
            tickets = event.rows.tables["tickets"].records()
            self.write({"operation_id": event.receipt.operation_id, "tickets": tickets})


@dataclass
class FaultyWire:
    tools: ToolServer
    faults: Iterator[Fault]  # one for each booking in turn
    log: Log
    _doomed: set[object] = field(default_factory=set)  # ids of requests whose reply will be lost

    async def serve(self, from_client: Any, to_client: Any) -> None:
        server = self.tools.sdk_server()
        to_server, requests = anyio.create_memory_object_stream[SessionMessage | Exception]()
        replies, from_server = anyio.create_memory_object_stream[SessionMessage]()
        async with anyio.create_task_group() as tasks:
            tasks.start_soon(self._carry, from_client, to_server, "client")
            tasks.start_soon(self._carry, from_server, to_client, "server")
            async with replies:
                await server.run(requests, replies, server.create_initialization_options())

    async def _carry(self, source: Any, target: Any, sender: str) -> None:
        async with source, target:
            async for item in source:
                lost = False
                if isinstance(item, SessionMessage):  # else a line that was no frame
                    loses = self._loses_request if sender == "client" else self._loses_reply
                    lost = loses(item.message)
                    self.log.frame(sender, item.message, lost=lost)
                if not lost:
                    await target.send(item)

    def _loses_request(self, message: types.JSONRPCMessage) -> bool:
        if not (isinstance(message, types.JSONRPCRequest) and self._is_a_booking(message)):
            return False
        fault = next(self.faults, Fault.NONE)
        if fault is Fault.DROP_RESPONSE:
            self._doomed.add(message.id)
        elif fault is Fault.CRASH_AFTER_COMMIT:
            self.tools.crashing.add(request_name(message.id))
        return fault is Fault.DROP_REQUEST

    def _is_a_booking(self, request: types.JSONRPCRequest) -> bool:
        """A mistyped call gets its refusal, and leaves the fault for the corrected one."""
        match request.method, request.params:
            case "tools/call", {"name": name, "arguments": dict(arguments)} if name == BOOK:
                return self.tools.could_book(arguments)
        return False

    def _loses_reply(self, message: types.JSONRPCMessage) -> bool:
        if not isinstance(message, types.JSONRPCResponse | types.JSONRPCError):
            return False
        lost = message.id in self._doomed
        self._doomed.discard(message.id)
        return lost
