"""The page's bets. Tests hold the answers to the search, which is too slow for here."""

from ...widgets.bets import Bet, Option
from ...widgets.query import href

SIGNATURE = Bet(
    "signature",
    "The gate stops checking signatures, and checks all the rest. How many faults does it take to "
    "make it say “done” falsely?",
    (
        Option("1", "One", "A forged receipt can copy the id, the arguments and “committed”."),
        Option("3", "Three in a row", "One is enough: a forged receipt copies all the rest."),
        Option("never", "It cannot happen", "It can: a forged receipt copies all the rest."),
    ),
    "1",
    href("every-failure", policy="stop", waive="authenticated"),
)
SAME_ID = Bet(
    "same_id",
    "Under any one fault, “Retry with the same id” books at most one ticket. Does that still hold "
    "under up to three faults?",
    (
        Option(
            "holds",
            "Yes: that is what the id is for",
            "Only while the service remembers the id. If it forgets, the retry books again.",
        ),
        Option(
            "breaks",
            "No: it can book twice",
            "The reply is lost, the service forgets its ids, and the retry looks like a new order.",
        ),
    ),
    "breaks",
    href("every-failure", policy="retry_same_id"),
    SIGNATURE,
)
BETS = (SAME_ID, SIGNATURE)
