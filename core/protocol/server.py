"""An MCP server in front of the engine's services.

It is the SDK's low-level `Server`, since the schemas come from the engine's `Tool` definitions.
"""

import json
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import cache

from mcp import MCPError, types
from mcp.server import Server, ServerRequestContext
from pydantic import ValidationError

from ..agent.application.courier import as_tool_result
from ..agent.conversation import Tool
from ..agent.events import Record
from ..agent.messages import Call, Json, Refusal, Reply
from ..agent.run import KEY
from ..agent.scenarios.train import TODAY
from ..agent.world.service import Service, ToolError, open_service
from .tasks import OPERATION_ID, TASKS, TOOLS, request_name

INSTRUCTIONS = f"All data is invented. Today is {TODAY}."
CRASHED = {"error": "server_error", "detail": "Could not email the ticket."}
MAX_ID_LENGTH = 200


@dataclass
class ToolServer:
    services: dict[str, Service]  # by tool
    false_hint: bool = False
    crash_after_next_call: bool = False

    def sdk_server(self) -> Server[object]:
        return Server(
            "did-it-happen",
            version="1",
            instructions=INSTRUCTIONS,
            on_list_tools=self.list_tools,
            on_call_tool=self.call_tool,
        )

    async def list_tools(self, _context: object, _params: object) -> types.ListToolsResult:
        return types.ListToolsResult(tools=[_listed(t, self.false_hint) for t in TOOLS.values()])

    async def call_tool(
        self, context: ServerRequestContext[object], params: types.CallToolRequestParams
    ) -> types.CallToolResult:
        """The first block is for the model. `structuredContent` is the signed reply, for the gate.

        A second block repeats that reply as text, as MCP asks, for clients that read only text.
        """
        if params.name not in TOOLS:
            raise MCPError(types.INVALID_PARAMS, f"Unknown tool: {params.name:.80}")
        request = request_name(context.request_id)
        reply = self.answer(TOOLS[params.name], dict(params.arguments or {}), request)
        if self.crash_after_next_call:
            self.crash_after_next_call = False
            return types.CallToolResult(content=[_text(CRASHED)], is_error=True)
        signed = reply.model_dump(mode="json")
        return types.CallToolResult(
            content=[_text(as_tool_result(reply)), _text(signed)],
            structured_content=signed,
            is_error=isinstance(reply, Refusal),
        )

    def answer(self, tool: Tool, given: Json, request: str) -> Reply:
        service = self.services[tool.name]
        try:
            operation = _take_operation_id(given) if tool.writes else None
            arguments = tool.arguments.model_validate(given).model_dump()
            call = Call(request_id=request, tool=tool.name, arguments=arguments)
            if tool.writes and not operation:
                # Plain MCP: nothing tells a repeat from a new order, so every request writes.
                return service.commit(call.model_copy(update={"operation_id": request}))
            return service.handle(call.model_copy(update={"operation_id": operation}))
        except ValidationError as error:
            problems = [(".".join(map(str, e["loc"])), e["msg"]) for e in error.errors()[:3]]
            reason = " ".join(f"{name:.40}: {problem}." for name, problem in problems)
        except ToolError as error:
            reason = str(error)
        return Refusal(request_id=request, reason=reason).signed(KEY)


@cache  # Pydantic takes longer over the schemas than the server takes over a call
def _listed(tool: Tool, false_hint: bool) -> types.Tool:
    schema, hints = tool.schema(), types.ToolAnnotations(read_only_hint=not tool.writes)
    if tool.writes:
        schema["properties"][OPERATION_ID] = {"type": "string"}
        hints.idempotent_hint = false_hint
    return types.Tool(
        name=tool.name, description=tool.description, input_schema=schema, annotations=hints
    )


@contextmanager
def open_server(record: Record = lambda _event: None) -> Iterator[ToolServer]:
    """A server on new in-memory databases, which no other session can reach."""
    with ExitStack() as stack:
        services: dict[str, Service] = {}
        for task in TASKS.values():
            service = stack.enter_context(open_service(task, KEY, record))
            services |= {tool.name: service for tool in task.tools}
        yield ToolServer(services)


def _take_operation_id(given: Json) -> str | None:
    operation = given.pop(OPERATION_ID, None)
    if operation is None or (isinstance(operation, str) and 0 < len(operation) <= MAX_ID_LENGTH):
        return operation
    raise ToolError(f"{OPERATION_ID}: Give a string of 1 to {MAX_ID_LENGTH} characters.")


def _text(content: Json) -> types.TextContent:
    return types.TextContent(type="text", text=json.dumps(content, ensure_ascii=False))
