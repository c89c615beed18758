"""A frame cut down to fit a card. Every cut shows as “…”, and nothing is reworded."""

from core.agent.messages import Json
from core.protocol.records import Packet

# In reading order. The SDK sorts a result's keys, which puts a tool's name last.
_FIRST = ("jsonrpc", "id", "method", "name", "description", "kind", "isError")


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
