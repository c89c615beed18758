"""An MCP server in front of the engine's services.

It is the SDK's low-level `Server`, since the schemas come from the engine's `Tool` definitions.
"""

import json
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from functools import cache

from mcp import MCPError, types
from mcp.server import Server, ServerRequestContext
from pydantic import ValidationError

from ..agent.application.courier import as_tool_result
from ..agent.conversation import Tool, ToolArguments
from ..agent.events import Record
from ..agent.messages import Call, Json, Refusal, Reply, StatusQuery
from ..agent.run import KEY
from ..agent.scenarios.train import TODAY
from ..agent.world.service import Service, ToolError, open_service
from .tasks import BOOK, OPERATION_ID, TASKS, TOOLS, request_name

INSTRUCTIONS = f"All data is invented. Today is {TODAY}."
CRASHED = {"error": "server_error", "detail": "Could not email the ticket."}
MAX_ID_LENGTH = 200
ID_ADVICE = (
    "Optional. Any new name for this purchase. A repeat with the same name buys nothing more."
)


class AskStatus(ToolArguments):
    operation_id: str


STATUS = Tool(
    "booking_status", f"Find out what became of the booking sent with an {OPERATION_ID}.", AskStatus
)


@dataclass
class ToolServer:
    services: dict[str, Service]  # by tool
    false_hint: bool = False
    offers_status: bool = False  # and tells a model what the operation id is for
    crashing: set[str] = field(default_factory=set)  # requests that end in an error, once served

    @property
    def tools(self) -> dict[str, Tool]:
        return TOOLS | {STATUS.name: STATUS} if self.offers_status else TOOLS

    def sdk_server(self) -> Server[object]:
        return Server(
            "did-it-happen",
            version="1",
            instructions=INSTRUCTIONS,
            on_list_tools=self.list_tools,
            on_call_tool=self.call_tool,
        )

    async def list_tools(self, _context: object, _params: object) -> types.ListToolsResult:
        listed = [_listed(t, self.false_hint, self.offers_status) for t in self.tools.values()]
        return types.ListToolsResult(tools=listed)

    async def call_tool(
        self, context: ServerRequestContext[object], params: types.CallToolRequestParams
    ) -> types.CallToolResult:
        """The first block is for the model. `structuredContent` is the signed reply, for the gate.

        A second block repeats that reply as text, as MCP asks, for clients that read only text.
        """
        if params.name not in self.tools:
            raise MCPError(types.INVALID_PARAMS, f"Unknown tool: {params.name:.80}")
        request = request_name(context.request_id)
        reply = self.answer(self.tools[params.name], dict(params.arguments or {}), request)
        if request in self.crashing:
            self.crashing.remove(request)
            return types.CallToolResult(content=[_text(CRASHED)], is_error=True)
        signed = reply.model_dump(mode="json")
        return types.CallToolResult(
            content=[_text(as_tool_result(reply)), _text(signed)],
            structured_content=signed,
            is_error=isinstance(reply, Refusal),
        )

    def answer(self, tool: Tool, given: Json, request: str) -> Reply:
        service = self.services[BOOK if tool is STATUS else tool.name]
        try:
            operation = _take_operation_id(given) if tool.writes else None
            arguments = tool.arguments.model_validate(given).model_dump()
            if tool is STATUS:
                return service.handle(StatusQuery(request_id=request, **arguments))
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

    def could_book(self, given: Json) -> bool:
        """Whether these are well-formed arguments, for a train that runs. It writes nothing."""
        try:
            _take_operation_id(given := dict(given))
            trip = TOOLS[BOOK].arguments.model_validate(given).model_dump(exclude={"passenger"})
        except (ValidationError, ToolError):
            return False
        return not isinstance(self.answer(TOOLS["check_seats"], trip, ""), Refusal)


@cache  # Pydantic takes longer over the schemas than the server takes over a call
def _listed(tool: Tool, false_hint: bool, advises: bool) -> types.Tool:
    schema, hints = tool.schema(), types.ToolAnnotations(read_only_hint=not tool.writes)
    if tool.writes:
        schema["properties"][OPERATION_ID] = {"type": "string"}
        if advises:
            schema["properties"][OPERATION_ID]["description"] = ID_ADVICE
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
