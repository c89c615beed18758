"""The page's bets."""

from ...widgets.bets import Bet, Option
from ...widgets.query import href

WHICH_WORLD = Bet(
    "claim",
    "An AI agent says: “Done! I have booked Train B for Asha.” What does that prove?",
    (
        Option(
            "changed",
            "Asha has a ticket",
            "The same words also come when the railway refused, or nothing was sent.",
        ),
        Option("called", "It sent a request, at least", "In the first world nothing was sent."),
        Option("nothing", "Nothing yet", "The same words fit four different worlds."),
    ),
    "nothing",
    href(""),
)
BETS = (WHICH_WORLD,)
