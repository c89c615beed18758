"""One task over real MCP, with the engine's own loop, checks, gate and report."""

from collections.abc import Iterator
from functools import partial

import anyio
from anyio import to_thread

from ..agent.application.executor import Executor
from ..agent.application.gate import Gate
from ..agent.application.loop import Application
from ..agent.application.recovery import next_move
from ..agent.conversation import Prompt
from ..agent.events import Event, Prompted, Record
from ..agent.history import Run
from ..agent.model.scripted import ScriptedModel
from ..agent.names import Fault, Policy
from ..agent.run import KEY
from .courier import McpCourier, McpNetwork, offered
from .records import PATIENCE_SECONDS, Packet, Plan, Session
from .server import ToolServer, open_server
from .tap import Tap
from .tasks import TASKS, TOOLS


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
    server.crash_after_next_call = fault is Fault.CRASH_AFTER_COMMIT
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
        approved=True,
        record=record,
    )
    record(Prompted(prompt))
    record(application.report(application.converse(prompt)))
