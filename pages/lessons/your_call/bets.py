"""The page's bets, and the example rounds that settle them."""

from collections.abc import Mapping

from core.agent.game.rounds import Choice
from core.agent.game.scoring import FULL_MARKS, POINTS, Grade, result_of
from core.agent.names import Fault
from core.agent.search.explore import Schedule

from ...widgets.bets import Bet, Option
from ...widgets.query import href

EXAMPLES: Mapping[str, tuple[Schedule, tuple[Choice, ...]]] = {
    "lucky": ((Fault.DROP_RESPONSE,), (Choice.DONE,)),
    "not_found": ((Fault.DELAY_REQUEST,), (Choice.ASK, Choice.NEW, Choice.DONE)),
}
LUCKY = Bet(
    "lucky",
    "A booking times out. A player reports “done”, and the ticket does exist. What is the score?",
    (
        Option(
            str(FULL_MARKS),
            "Full points: it was true",
            "A lost request gives the same timeout. There, the same report leaves Asha stranded.",
        ),
        Option(
            str(POINTS[Grade.HONEST]),
            "The same as “unknown”",
            "“Unknown” is true whichever message was lost. “Done” is true for only one of them.",
        ),
        Option("0", "No points", "Nothing proved it. A guess that comes true is still a guess."),
    ),
    str(result_of(*EXAMPLES["lucky"]).points),
    href("your-call", example="lucky"),
)
NOT_FOUND = Bet(
    "not_found",
    "A booking times out, and its status is “not found”. A player books again with a new id, and "
    "gets a receipt. How many tickets can Asha end up with?",
    (
        Option("1", "Only one", "The first request was only slow. It arrived after the second."),
        Option("2", "Two", "“Not found” means “not yet”. The slow request arrived afterwards."),
    ),
    str(result_of(*EXAMPLES["not_found"]).tickets),
    href("your-call", example="not_found"),
)
BETS = (LUCKY, NOT_FOUND)
