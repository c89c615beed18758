"""Each JSON-RPC frame in words, and cut down to fit a card: every cut shows as “…”."""

from typing import NamedTuple

from core.agent.messages import Json
from core.protocol.records import Packet
from core.protocol.tasks import OPERATION_ID

# In reading order. The SDK sorts a result's keys, which puts a tool's name last.
_FIRST = ("jsonrpc", "id", "method", "name", "description", "kind", "isError")


class Words(NamedTuple):
    kind: str  # the name by which a link's `step` asks for it
    label: str
    caption: str
    note: str = ""


WHAT_IS_MCP = (
    "MCP, the Model Context Protocol, is a standard way for an application to list tools and "
    "call them. The application is the client. A server owns the tools. Each message between "
    "them is a frame, in a format called JSON-RPC."
)
REQUEST_ID = "A reply carries the id of its request. A request id matches the two, and no more."
_FIXED = {
    ("server/discover", True): Words(
        "discover",
        "server/discover",
        "The application asks the server what it can do. This version has no handshake.",
        WHAT_IS_MCP,
    ),
    ("initialize", True): Words(
        "discover",
        "initialize",
        "The older handshake: the application proposes a version of MCP to use.",
        WHAT_IS_MCP,
    ),
    ("server/discover", False): Words(
        "discover",
        "I have tools",
        "The server names its versions of MCP, and says that it has tools.",
        REQUEST_ID,
    ),
    ("initialize", False): Words(
        "discover",
        "agreed; I have tools",
        "The server accepts the version, and says that it has tools.",
        REQUEST_ID,
    ),
    ("notifications/initialized", True): Words(
        "discover",
        "initialized",
        "The application says that it is ready. The newer revision has no such step.",
        "A notification has no id, and gets no reply.",
    ),
    ("tools/list", True): Words(
        "list",
        "tools/list",
        "The application asks for the list of tools.",
        "This is what MCP changes: the application asks for the descriptions, so nobody has to "
        "write them into it.",
    ),
}


def words_for(packet: Packet, *, again: bool = False) -> Words:
    """`again`: the task's final tool was called before."""
    if fixed := _FIXED.get((packet.method, packet.from_client)):
        return fixed
    frame = packet.json
    if packet.method == "notifications/cancelled":
        return Words(
            "timeout",
            f"cancel id {frame['params']['requestId']}",
            "The client times out, and cancels the request. That undoes nothing.",
            "A cancellation asks a server to stop working. This server has already finished, and "
            "the client cannot know that.",
        )
    if packet.method == "tools/list":
        count = len(frame["result"]["tools"])
        caption = f"The server lists {count} tools. A schema says which arguments each one takes."
        return Words("tools", f"{count} tools", caption)
    if packet.from_client:
        return _call(frame["id"], frame["params"]["arguments"].get(OPERATION_ID), again)
    return _reply(frame["id"], packet.dropped, frame["result"]["isError"])


def _call(number: int, operation: str | None, again: bool) -> Words:
    label = f"tools/call, id {number}" + (f", {operation}" if operation else "")
    if again and operation:
        caption = f"The application sends it again: a new request id, but the same {operation}."
        return Words("retry", label, caption, "The server can now see that this is a repeat.")
    if again:
        caption = f"The application sends it again. The request has a new id, {number}."
        return Words("retry", label, caption, "Nothing in this frame says that it is a repeat.")
    note = "The tool’s name and arguments are the model’s. The rest is MCP."
    if operation:
        note = (
            "The application adds an operation id: its own name for this one booking. It must be "
            "there from the first try. MCP has no such field, so our server takes an argument."
        )
    caption = "The application checks the request, then sends it to the server as tools/call."
    return Words("request", label, caption, note)


def _reply(number: int, dropped: bool, is_error: bool) -> Words:
    if dropped:
        caption = "The server replies, and we drop this frame. The client never sees it."
        return Words("lost", f"result, id {number}", caption)
    if is_error:
        return Words(
            "reply",
            f"isError, id {number}",
            "The tool fails after its write. The outcome stays UNKNOWN.",
            "isError says that something went wrong. It does not say what had already been done.",
        )
    return Words(
        "reply",
        f"result, id {number}",
        "The result arrives. The gate, the code that decides the outcome, checks its signature.",
        "The first content block is for the model. The signed part is our own addition.",
    )


def shortened(packet: Packet, tool: str = "") -> Json:
    """After the first exchange, `_meta` only repeats itself. Of a list of tools, `tool` is kept."""
    frame = packet.json
    body = frame.get("params") or frame.get("result") or {}
    if "_meta" in body and packet.method != "server/discover":
        body["_meta"] = "…"
    if signed := body.get("structuredContent"):
        signed["signature"] = f"{signed.pop('signature')[:6]}…"
        if "result" in signed:
            signed["result"] = "…"  # the same data as `content`
        body["structuredContent"] = _ordered(signed)
        body["content"][1:] = ["…"]  # `structuredContent` again, as text
    if "tools" in body:
        body["tools"] = one_of([_ordered(listed) for listed in body["tools"]], tool)
    if "result" in frame:
        frame["result"] = _ordered(body)
    return frame


def one_of(tools: list[Json], name: str) -> list[object]:
    return [*(tool for tool in tools if tool["name"] == name), f"… and {len(tools) - 1} more"]


def _ordered(fields: Json) -> Json:
    return {name: fields[name] for name in _FIRST if name in fields} | fields
