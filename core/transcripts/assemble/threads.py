"""Decide which conversation each piece belongs to: a thread of messages, or an MCP session."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

from ..readers import mcp
from ..readers.common import word
from ..readers.pieces import HISTORY, REPLY, Piece
from ..types import ASSISTANT, CALL, RESULT, SYSTEM, USER, Conversation, Format, Message

SHORTEST_UNIQUE_ID = 12  # "call_0" restarts in every conversation; a provider's random id does not


@dataclass(eq=False, slots=True)
class Thread:
    session: str
    partial: bool = False
    format: Format | None = None
    messages: list[Message] = field(default_factory=list)
    digest: int = 0  # of the messages so far, as a later request would repeat them
    undigested: list[list[Message]] = field(default_factory=list)  # only growing needs a digest
    growing: bool = False  # it is a log of requests, not a finished conversation
    pieces: int = 0
    only_replies: bool = True
    reply_id: str = ""
    streamed: frozenset[tuple[str, Message]] = frozenset()


class Threads:
    """Joins histories, replies and lone messages into conversations.

    A model has no memory, so each request in a log repeats the one before it. Counting the repeats
    would invent duplicates; merging separate conversations would let one answer the other's calls.
    """

    def __init__(self) -> None:
        self.all: list[Thread] = []
        self.repeats = 0
        self.latest: dict[str, Thread] = {}  # by session; "" is the latest of all
        self.by_reply: dict[str, Thread] = {}
        self.by_digest: dict[tuple[str, int], list[Thread]] = defaultdict(list)
        self.by_open_call: dict[Message, tuple[Thread, int]] = {}

    def conversations(self) -> list[Conversation]:
        fallback = next((thread.format for thread in self.all if thread.format), Format.CHAT)
        return [
            Conversation(t.format or fallback, tuple(t.messages), t.session, t.partial)
            for t in self.all
            if t.messages
        ]

    def add(self, piece: Piece) -> None:
        thread, new = self._history(piece) if piece.part is HISTORY else self._addition(piece)
        thread.messages += new
        thread.pieces += 1
        if piece.format is not thread.format and (
            thread.format is None or CALL in [message.kind for message in new]
        ):
            thread.format = piece.format
        thread.undigested.append(new)
        if piece.part is REPLY:
            self._remember_reply(thread, piece)
        else:
            thread.only_replies = False
        if piece.part is HISTORY and new and new[-1].kind in (USER, RESULT):
            thread.growing = True  # it awaits the model
        if thread.growing:
            for messages in thread.undigested:
                for _, digest in _digests(messages, thread.digest):
                    thread.digest = digest
            thread.undigested.clear()
            self.by_digest[thread.session, thread.digest].append(thread)
        if not piece.alternative:
            self.latest[thread.session] = self.latest[""] = thread

    def _start(self, piece: Piece, *, partial: bool) -> Thread:
        self.all.append(Thread(piece.context.session, partial))
        return self.all[-1]

    def _history(self, piece: Piece) -> tuple[Thread, list[Message]]:
        if follows := piece.context.follows:  # the provider kept the history, so all of it is new
            if follows not in self.by_reply:
                self.by_reply[follows] = self._start(piece, partial=True)
            return self.by_reply[follows], piece.messages
        if continued := self._repeated_start(piece) or self._repeated_call(piece):
            self.repeats += 1
            return continued
        return self._start(piece, partial=False), piece.messages

    def _repeated_start(self, piece: Piece) -> tuple[Thread, list[Message]] | None:
        if not self.by_digest:  # no thread is growing
            return None
        starts = list(_digests(piece.messages, 0))
        # Two equal conversations are still two, but a log may send its last request again.
        _, whole = starts.pop() if starts else (0, None)
        latest = self.latest.get(piece.context.session)
        if latest and latest.growing and latest.pieces > 1 and latest.digest == whole:
            return latest, []
        for length, digest in reversed(starts):
            waiting = self.by_digest.get((piece.context.session, digest), [])
            while waiting:
                if (thread := waiting.pop()).digest == digest:
                    # The history wins, since it holds the ids that the results will use.
                    thread.messages = piece.messages[:length]
                    return thread, piece.messages[length:]
        return None

    def _repeated_call(self, piece: Piece) -> tuple[Thread, list[Message]] | None:
        """Find a history that was trimmed or reordered, by a call from the reply before it."""
        if not self.by_open_call:
            return None
        for position, message in enumerate(piece.messages):
            thread, length = self.by_open_call.pop(message, (None, 0))
            if thread and len(thread.messages) == length:
                rest = piece.messages[position + 1 :]
                return thread, [m for m in rest if self.by_open_call.pop(m, None) is None]
        return None

    def _addition(self, piece: Piece) -> tuple[Thread, list[Message]]:
        is_reply = piece.part is REPLY
        thread = self.by_reply.get(piece.context.follows) or self.latest.get(piece.context.session)
        if thread is None or piece.alternative or _starts_over(thread, piece):
            thread = self._start(piece, partial=is_reply)
        if not thread.streamed:
            return thread, piece.messages
        # A log may hold a reply twice: as events, and then whole.
        return thread, [m for m in piece.messages if (piece.reply_id, m) not in thread.streamed]

    def _remember_reply(self, thread: Thread, piece: Piece) -> None:
        thread.reply_id = piece.reply_id
        if piece.reply_id:
            self.by_reply[piece.reply_id] = thread
            if piece.streamed:
                thread.streamed = frozenset((piece.reply_id, m) for m in piece.messages)
        for message in piece.messages:
            if message.kind is CALL and len(message.call_id) >= SHORTEST_UNIQUE_ID:
                self.by_open_call[message] = (thread, len(thread.messages))


def _starts_over(thread: Thread, piece: Piece) -> bool:
    if piece.part is REPLY:  # nothing ties one bare response to the one before it
        tied = piece.context.session or piece.context.follows or piece.reply_id == thread.reply_id
        return thread.only_replies and not tied
    opening = thread.messages[:1]
    return bool(opening) and opening[0].kind is SYSTEM and piece.messages == opening


def _digests(messages: list[Message], digest: int) -> Iterator[tuple[int, int]]:
    """Yield (length, running hash), blind to what applications rewrite between two requests:
    the system prompt, a call's id, and the remark before a call."""
    for length, message in enumerate(messages, start=1):
        remark = (
            message.kind is ASSISTANT and length < len(messages) and messages[length].kind is CALL
        )
        if message.kind is not SYSTEM and not remark:
            digest = hash((digest, message.kind, message.tool, message.text.strip()))
            yield length, digest


def mcp_sessions(frames: list[mcp.Frame]) -> list[Conversation]:
    """Split a log of JSON-RPC frames into MCP sessions, each with ids of its own."""
    servers = _servers(frames)
    sessions: list[tuple[str, list[mcp.Frame]]] = []
    current: dict[str, list[mcp.Frame]] = {}
    seen: dict[str, set[str]] = {}  # the methods of each current session
    for frame in frames:
        label = f"{frame.session} {frame.tag if frame.tag in servers else ''}".strip()
        method = word(frame.method)
        if label not in current or _opens_a_session(method, frame, current[label][-1], seen[label]):
            current[label], seen[label] = [], set()
            sessions.append((label, current[label]))
        seen[label].add(method)
        current[label].append(frame)
    return [
        Conversation(Format.MCP, tuple(messages), label)
        for label, session in sessions
        if (messages := mcp.read_session(session))
    ]


def _opens_a_session(method: str, frame: mcp.Frame, previous: mcp.Frame, seen: set[str]) -> bool:
    if method == "initialize":
        return bool(seen & {"initialize", "tools/call"})
    return bool(method) and "tools/call" in seen and frame.listed_at != previous.listed_at


def _servers(frames: list[mcp.Frame]) -> set[str]:
    """A host's log mixes servers. A tag names one only if a request and its response share it;
    otherwise it may be a thread or a direction, and splitting by it would orphan every result."""
    asked: dict[str, set[str]] = defaultdict(set)  # tag -> ids
    servers: set[str] = set()
    for frame in frames:
        if frame.method:
            asked[frame.tag].add(frame.id)
        elif frame.id in asked.get(frame.tag, ()):
            servers.add(frame.tag)
    return servers if len(asked) > 1 else set()
