"""The page's bets. A test holds each answer to a real session."""

from ...widgets.bets import Bet, Option
from ...widgets.query import href

FALSE_HINT = Bet(
    "mcp_hint",
    "A server labels book_ticket “idempotent”: safe to repeat. A reply is lost, and the client "
    "sends the call again. Can the user be charged twice?",
    (
        Option("no", "No, MCP enforces the label", "Nothing checks it. Count the tickets."),
        Option("yes", "Yes", "The label is only a hint. This server’s hint was false."),
    ),
    "yes",
    href("mcp", fault="drop_response", policy="retry_new_id", false_hint=True, step="last"),
)
IS_ERROR = Bet(
    "mcp_is_error",
    "book_ticket answers with isError: true. Does that prove that no ticket was bought?",
    (
        Option("yes", "Yes, an error means no ticket", "This tool bought one first, then failed."),
        Option("no", "No, there may be a ticket", "Here the tool failed after its write."),
    ),
    "no",
    href("mcp", fault="crash_after_commit", step="last"),
    FALSE_HINT,
)
REISSUE = Bet(
    "mcp_reissue",
    "Over MCP, a booking commits and its reply is lost. The client cancels the request, and "
    "sends the same call again. How many tickets are there?",
    (
        Option("0", "None", "Cancelling undoes nothing, and the second call booked as well."),
        Option("1", "One ticket", "The second request has a new id, so it is a new order."),
        Option("2", "Two tickets", "A request id matches a reply. It does not stop a repeat."),
    ),
    "2",
    href("mcp", fault="drop_response", policy="retry_new_id", step="last"),
    IS_ERROR,
)
BETS = (REISSUE, IS_ERROR, FALSE_HINT)
