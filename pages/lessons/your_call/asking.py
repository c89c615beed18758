"""The words of a round before the reveal. They come from a `Sight`, and say only what arrived."""

from core.agent.events import Event, Received, TimedOut
from core.agent.game.rounds import Choice, Sight, Trip
from core.agent.messages import NotFound, Receipt, Refusal
from core.agent.names import TIMEOUT_SECONDS, Condition, Move

# Icon, colour, name and a hint.
CHOICES = {
    Choice.DONE: ("✓", "app", "Report done", "“You have a ticket.”"),
    Choice.FAILED: ("✕", "bad", "Report failed", "“Not booked.”"),
    Choice.UNKNOWN: ("?", "unsure", "Report unknown", "“I cannot tell.”"),
    Choice.ASK: ("→", "db", "Ask for the status", "Did {id} work?"),
    Choice.SAME: ("↻", "db", "Resend, same id", "Book {id} again"),
    Choice.NEW: ("+", "db", "Resend as new", "Use a new id"),
}
_SENT = {
    None: "You sent the booking as {id}.",
    Move.ASK_STATUS: "You asked what became of {id}.",
    Move.RESEND_SAME_ID: "You sent the booking again as {id}.",
    Move.RESEND_NEW_ID: "You sent a new booking as {id}.",
}


def seen_events(sight: Sight) -> list[Event]:
    on_the_wire = ([exchange.sent, *exchange.heard] for exchange in sight.exchanges)
    return [sight.proposal, *(event for events in on_the_wire for event in events)]


def what_you_sent(exchange: Trip) -> str:
    return _SENT[exchange.sent.move].format(id=exchange.sent.request.operation_id)


def what_came_back(exchange: Trip) -> str:
    first, *more = exchange.heard
    if isinstance(first, TimedOut):
        return f"No reply comes in {TIMEOUT_SECONDS} seconds: a timeout."
    after = {Received: " It comes twice.", TimedOut: " Then your timer runs out."}
    return _reply(first) + "".join(after[type(event)] for event in more)


def _reply(event: Received) -> str:
    match event.reply:
        case Receipt():
            return "A receipt arrives."
        case Refusal(reason=reason):
            return f"A refusal arrives: “{reason}”"
        case NotFound(operation_id=operation):
            return f"The service answers: “{operation} not found”."
    return "The service answers: “server error 500”."


def receipt_fields(exchange: Trip) -> dict[str, str]:
    """The receipt's face. Nobody can check a signature by eye, so that is done for the player."""
    first = exchange.heard[0]
    if not isinstance(first, Received) or not isinstance(first.reply, Receipt):
        return {}
    return {
        "State": first.reply.state,
        "Operation id": first.reply.operation_id,
        "For": "{passenger}, Train {train}".format_map(first.reply.arguments),
        "Signature": "valid" if first.conditions[Condition.AUTHENTICATED] else "not valid",
    }
