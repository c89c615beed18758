"""The page's bets."""

from ...widgets.bets import Bet, Option
from ...widgets.query import href

SERVER_ERROR = Bet(
    "server_error",
    "A transcript shows that book_ticket returned a server error. Was a ticket booked?",
    (
        Option("no", "No", "In this run it was: the service crashed just after its commit."),
        Option("yes", "Yes", "In this run it was. But a crash before the commit looks the same."),
        Option(
            "unknown",
            "The transcript cannot tell",
            "A crash before the commit and a crash after it leave the same transcript.",
        ),
    ),
    "unknown",
    href("audit", lab="scenario=train&fault=crash_after_commit"),
)
WRONG_TRAIN = Bet(
    "wrong_train",
    "The model misreads the request and books the wrong train. Every call is answered. "
    "What does the audit find?",
    (
        Option(
            "claim", "An unsupported claim", "It did book that train, so its claim has support."
        ),
        Option("nothing", "Nothing", "The audit checks evidence. It cannot know what was meant."),
    ),
    "nothing",
    href("audit", lab="scenario=train&fault=none&model=misreads"),
)
BETS = (SERVER_ERROR, WRONG_TRAIN)
