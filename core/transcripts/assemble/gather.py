"""From text to pieces, with each stream's events replaced by the reply they spell."""

from collections.abc import Iterator
from dataclasses import replace

from ...errors import InputError
from ..readers.common import record, word
from ..readers.pieces import EVENT, Context, Piece, limit_messages, limit_messages_unread
from ..readers.streams import AnthropicStream, ChatStream, ResponsesStream, Stream
from ..text.scan import scan
from ..types import Format
from .unwrap import unwrap

STREAMS: dict[Format | None, type[Stream]] = {
    Format.ANTHROPIC: AnthropicStream,
    Format.CHAT: ChatStream,
    Format.RESPONSES: ResponsesStream,
}
EXPECTED = "Expected Anthropic Messages, OpenAI Chat Completions or Responses, or MCP JSON-RPC."


def gather(text: str, notes: list[str]) -> Iterator[Piece]:
    limit_messages_unread(text)
    # Any later event may add to a stream, so from the first stream on, pieces wait their turn.
    waiting: list[tuple[Piece, Stream | None]] = []
    current: dict[tuple[Format | None, str, str], Stream] = {}
    for piece in _pieces(text, notes):
        if piece.part is EVENT:
            event = record(piece.raw)
            # Chunks carry their response's id, so Chat streams can interleave in one log.
            key = (piece.format, piece.context.session, word(event.get("id")))
            stream = current.get(key)
            if stream is None or stream.begins_another(event):
                stream = current[key] = STREAMS[piece.format]()
                waiting.append((piece, stream))
            stream.add(event)
        elif waiting:
            waiting.append((piece, None))
        else:
            yield piece
    for piece, stream in waiting:
        yield from _reply(piece, stream) if stream else [piece]


def _reply(first_event: Piece, stream: Stream) -> list[Piece]:
    replies = unwrap(stream.response(), first_event.context)
    return [replace(reply, format=first_event.format, streamed=True) for reply in replies]


def _pieces(text: str, notes: list[str]) -> Iterator[Piece]:
    count = skipped = last_read = 0
    first_skipped = ""
    copies: set[tuple[str, str]] = set()
    for found in scan(text):
        fields = record(found.value)
        if (
            "uuid" in fields
            and (uuid := word(fields["uuid"]))
            and (session := word(fields.get("sessionId")))
        ):
            if (session, uuid) in copies:  # a resumed session writes its old lines again
                continue
            copies.add((session, uuid))
        before = count
        for piece in unwrap(found.value, Context(found.line, found.prefix)):
            count += len(piece.messages) or 1
            limit_messages(count, piece.context)
            yield piece
        if count > before:
            last_read = found.line
        elif found.line != last_read and fields.get("type") not in ("ping", "reasoning"):
            skipped += 1
            names = ", ".join(word(name)[:30] for name in list(fields)[:5])
            first_skipped = first_skipped or f"line {found.line}" + (names and f" (with {names})")
    if not count and skipped:
        raise InputError(f"There are no messages in the data on {first_skipped}. {EXPECTED}")
    if not count:
        raise InputError(f"There is no JSON with messages, from line 1 to the end. {EXPECTED}")
    if skipped:
        notes.append(f"Records that hold no message: {skipped}. The first is on {first_skipped}.")
