"""Split a log of JSON-RPC frames into MCP sessions, each with ids of its own."""

import re

from .pieces import Piece
from .readers import mcp
from .readers.common import record, word
from .types import Conversation, Format

TAG = re.compile(r"\[([A-Za-z][\w .@/-]{0,60})\]")
NOT_A_SERVER = re.compile(
    r"(?i)trace|debug|info|warn(?:ing)?|error|client|server|std\w+|in|out|sen[dt]|recv|received?"
)


def mcp_sessions(frames: list[Piece]) -> list[Conversation]:
    servers = _servers(frames)
    sessions: list[tuple[str, list[Piece]]] = []
    current: dict[str, list[Piece]] = {}
    seen: dict[str, set[str]] = {}  # the methods of each current session
    for piece in frames:
        tag = _tag(piece)
        label = f"{piece.context.session} {tag if tag in servers else ''}".strip()
        method = word(record(piece.raw).get("method"))
        if label not in current or _starts_over(method, piece, current[label][-1], seen[label]):
            current[label], seen[label] = [], set()
            sessions.append((label, current[label]))
        seen[label].add(method)
        current[label].append(piece)
    return [
        Conversation(Format.MCP, tuple(messages), label)
        for label, pieces in sessions
        if (messages := mcp.read_session(pieces))
    ]


def _starts_over(method: str, piece: Piece, previous: Piece, seen: set[str]) -> bool:
    if method == "initialize":
        return bool(seen & {"initialize", "tools/call"})
    return bool(method) and "tools/call" in seen and piece.listed_at != previous.listed_at


def _tag(piece: Piece) -> str:
    tags = TAG.findall(piece.context.prefix)
    return " ".join(tag for tag in tags if not NOT_A_SERVER.fullmatch(tag.strip()))


def _servers(frames: list[Piece]) -> set[str]:
    """A host's log mixes servers. A tag names one only if a request and its response share it;
    otherwise it may be a thread or a direction, and splitting by it would orphan every result."""
    asked: set[tuple[str, str]] = set()
    servers: set[str] = set()
    for piece in frames:
        frame, tag = record(piece.raw), _tag(piece)
        key = (tag, mcp.frame_id(frame.get("id")))
        if frame.get("method"):
            asked.add(key)
        elif key in asked:
            servers.add(tag)
    return servers if len(servers) > 1 or len({tag for tag, _ in asked}) > 1 else set()
