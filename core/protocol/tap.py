"""An in-memory transport that writes down every frame, and can drop one reply."""

from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from typing import Any, Self

import anyio
from mcp import Client, types
from mcp.server import Server
from mcp.shared.memory import create_client_server_memory_streams
from mcp.shared.message import SessionMessage

from .records import Handshake, Packet

# For replies that nobody drops. It only keeps a bug from hanging a visitor's page.
LONG_WAIT_SECONDS = 60


@dataclass
class _Outlet:
    """One side's write stream, with the tap in the way."""

    stream: Any
    carry: Callable[[types.JSONRPCMessage, Any], Awaitable[None]]

    async def send(self, item: SessionMessage, /) -> None:
        await self.carry(item.message, self.stream)

    async def aclose(self) -> None:
        await self.stream.aclose()

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_error: object) -> None:
        await self.aclose()


@dataclass
class Tap:
    record: Callable[[Packet], None]
    methods: dict[object, str] = field(default_factory=dict)  # by request id
    _dropped: anyio.Event | None = None

    @property
    def next_id(self) -> int:
        """The SDK numbers its requests from 1."""
        return len(self.methods) + 1

    def drop_next_reply(self) -> None:
        self._dropped = anyio.Event()

    def client(self, server: Server[Any], handshake: Handshake) -> Client:
        return Client(
            self._transport(server),
            mode="legacy" if handshake is Handshake.LEGACY else "auto",
            client_info=types.Implementation(name="lesson", version="1"),
            read_timeout_seconds=LONG_WAIT_SECONDS,
        )

    @asynccontextmanager
    async def _transport(self, server: Server[Any]) -> AsyncIterator[Any]:
        async with (
            create_client_server_memory_streams() as (client_end, server_end),
            anyio.create_task_group() as tasks,
        ):
            replies = _Outlet(server_end[1], self._to_client)
            options = server.create_initialization_options()
            tasks.start_soon(server.run, server_end[0], replies, options)
            try:
                yield client_end[0], _Outlet(client_end[1], self._to_server)
            finally:
                await client_end[1].aclose()  # the server stops at the end of its input

    async def _to_server(self, message: types.JSONRPCMessage, stream: Any) -> None:
        method, dropped = getattr(message, "method", ""), self._dropped
        if isinstance(message, types.JSONRPCRequest):
            self.methods[message.id] = method
        await self._pass_on(Packet(_written(message), True, method), stream)
        if dropped:
            # The SDK starts its timer when this send returns. Holding it until the reply is gone
            # means that on a slow machine, too, the write comes before the timeout.
            with anyio.fail_after(LONG_WAIT_SECONDS):
                await dropped.wait()

    async def _to_client(self, message: types.JSONRPCMessage, stream: Any) -> None:
        method = self.methods.get(getattr(message, "id", None), "")
        dropped, self._dropped = self._dropped, None
        await self._pass_on(Packet(_written(message), False, method, bool(dropped)), stream)
        if dropped:
            dropped.set()

    async def _pass_on(self, packet: Packet, stream: Any) -> None:
        """Only the recorded text crosses, so what is shown is what the other side read."""
        self.record(packet)
        if not packet.dropped:
            message = types.jsonrpc_message_adapter.validate_json(packet.text, by_name=False)
            await stream.send(SessionMessage(message))


def _written(message: types.JSONRPCMessage) -> str:
    """The line that the SDK's stdio transport would write."""
    return message.model_dump_json(by_alias=True, exclude_unset=True)
