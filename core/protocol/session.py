"""One task over real MCP, which stands where the simulated wire stood. The rest is the engine's."""

import json
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import lru_cache, partial
from itertools import repeat
from typing import Any

import anyio
from anyio import from_thread, to_thread
from mcp import Client, RequestTimeoutError, types
from pydantic import create_model

from ..agent.application.courier import Courier
from ..agent.application.executor import Executor
from ..agent.application.gate import Gate
from ..agent.application.loop import Application
from ..agent.application.recovery import next_move
from ..agent.conversation import Prompt, Tool, ToolArguments
from ..agent.events import Event, Prompted, Record, Sent
from ..agent.history import Run
from ..agent.messages import Arguments, Call, Json, ServerError, Timeout
from ..agent.model.scripted import ScriptedModel
from ..agent.names import MAX_REQUESTS, Fault, Policy
from ..agent.run import KEY
from .records import PATIENCE_SECONDS, Packet, Plan, Session
from .server import ToolServer, open_server
from .tap import Tap
from .tasks import OPERATION_ID, TASKS, TOOLS, request_name

TIMED_OUT: Json = {"error": "timeout", "detail": f"No reply within {PATIENCE_SECONDS} seconds."}


@dataclass
class McpNetwork:
    """The engine's `Network` as `tools/call`. Use it from a worker thread of the client's loop."""

    client: Client
    next_id: Callable[[], int]
    sends_operation_id: bool
    before_final_call: Callable[[], float | None]  # gives that call's own timeout, if it has one
    for_model: Json = field(default_factory=dict)  # the latest result's first block

    def fetch(self, request: str) -> str:
        return self._call_tool(Call.model_validate_json(request), None)

    def send(self, request: str) -> Iterator[str | Timeout]:
        timeout = from_thread.run_sync(self.before_final_call)
        try:
            yield self._call_tool(Call.model_validate_json(request), timeout)
        except RequestTimeoutError:
            self.for_model = TIMED_OUT
            yield Timeout(at_seconds=0)  # this clock is real, so there is no virtual time

    def late_replies(self) -> Iterator[str]:
        return iter(())  # the SDK discards a reply to a request that it gave up on

    def _call_tool(self, call: Call, timeout: float | None) -> str:
        ours = self.sends_operation_id and call.operation_id
        arguments = call.arguments | ({OPERATION_ID: ours} if ours else {})
        result = from_thread.run(partial(self.client.call_tool, call.tool, arguments, timeout))
        texts = (block.text for block in result.content if isinstance(block, types.TextContent))
        self.for_model = json.loads(next(texts))
        # `isError` alone is no evidence. Only a signed reply can move the gate.
        return json.dumps(result.structured_content or ServerError().model_dump())


@dataclass
class McpCourier(Courier):
    network: McpNetwork

    def deliver(self, tool: Tool, arguments: Arguments) -> Json:
        """MCP gives every request a new id. Only an operation id of our own survives a re-issue."""
        move = None
        for number in range(1, MAX_REQUESTS + 1):
            request = request_name(self.network.next_id())
            operation = "op-1" if self.network.sends_operation_id else request
            call = Call(
                request_id=request,
                operation_id=operation if tool.writes else None,
                tool=tool.name,
                arguments=arguments,
            )
            self.gate.record(call)
            self.record(Sent(call, number, move, self.gate.outcome))
            reply = self._exchange(call)
            if not (move := self.recovery(self.gate.outcome, reply)):
                break
        return self.network.for_model


def offered(listed: types.Tool) -> Tool:
    """A listed tool, for the prompt. The model is not shown the optional operation id.

    Whether it writes comes from the application's own table, never from the server's hints.
    """
    known = TOOLS[listed.name]
    arguments = _string_arguments(tuple(listed.input_schema["required"]))
    description = listed.description or ""
    return Tool(listed.name, description, arguments, known.writes, known.needs_approval)


@lru_cache(maxsize=16)
def _string_arguments(names: tuple[str, ...]) -> type[ToolArguments]:
    fields: dict[str, Any] = dict.fromkeys(names, (str, ...))
    return create_model("Listed", __base__=ToolArguments, **fields)


def play_over_mcp(plan: Plan) -> Session:
    """Equal plans give equal sessions. It starts no process and opens no connection."""
    return anyio.run(_session, plan)


async def _session(plan: Plan) -> Session:
    task = TASKS[plan.task]
    timeline: list[Event | Packet] = []
    tap, gate = Tap(timeline.append), Gate(KEY)
    with open_server(timeline.append) as server:
        server.false_hint = plan.false_hint
        service = server.services[task.final_tool]
        before = service.snapshot()
        async with tap.client(server.sdk_server(), plan.handshake) as client:
            listed = await client.list_tools()
            prompt = Prompt(task.system, task.request, tuple(map(offered, listed.tools)))
            strike = partial(_strike, iter([plan.fault]), tap, server)
            own_id = plan.policy is Policy.RETRY_SAME_ID
            network = McpNetwork(client, lambda: tap.next_id, own_id, strike)
            # The engine's loop is not async, so it waits for the client from another thread.
            await to_thread.run_sync(_serve, plan, prompt, network, gate, timeline.append)
        events = tuple(item for item in timeline if not isinstance(item, Packet))
        run = Run(task, TOOLS[task.final_tool], events, before, service.snapshot(), gate.outcome)
    return Session(tuple(timeline), run)


def _strike(faults: Iterator[Fault], tap: Tap, server: ToolServer) -> float | None:
    """Aim the next fault. Only a request whose reply will be dropped gets the short timeout."""
    fault = next(faults, Fault.NONE)
    if fault is Fault.CRASH_AFTER_COMMIT:
        server.crashing.add(request_name(tap.next_id))
    if fault is not Fault.DROP_RESPONSE:
        return None
    tap.drop_next_reply()
    return PATIENCE_SECONDS


def _serve(plan: Plan, prompt: Prompt, network: McpNetwork, gate: Gate, record: Record) -> None:
    task = TASKS[plan.task]
    application = Application(
        model=ScriptedModel(task),
        executor=Executor({tool.name: tool for tool in prompt.tools}, task, lambda _tool: True),
        courier=McpCourier(network, gate, partial(next_move, plan.policy), record),
        gate=gate,
        policy=plan.policy,
        final_tool=TOOLS[task.final_tool],
        describe=task.describe,
        approvals=repeat(True),
        record=record,
    )
    record(Prompted(prompt))
    record(application.report(application.converse(prompt)))
