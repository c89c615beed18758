"""The log of `did-it-happen-mcp`. Only what the client sent or received joins the conversation."""

from ...errors import InputError
from ..types import Format
from .common import Record, record
from .pieces import FRAME, LOGGED, Context, Piece

# On every line, with the version: a part of a log must not pass for one in which nothing was lost.
MARK, VERSION = "did_it_happen_log", 1


def pieces_of(line: Record, context: Context) -> list[Piece]:
    if line[MARK] != VERSION:
        raise InputError(
            f"{context.place}: the server’s log has version {line[MARK]!r:.20}. "
            f"This app reads version {VERSION}."
        )
    pieces = [Piece(LOGGED, context, Format.MCP, [], line)]
    if (frame := record(line.get("frame"))) and (
        line.get("from") == "client" or not line.get("lost")
    ):
        pieces.append(Piece(FRAME, context, Format.MCP, [], frame))
    return pieces
