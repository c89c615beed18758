"""The page's bets."""

from ...widgets.bets import Bet, Option
from ...widgets.query import href

WHICH_WORLD = Bet(
    "claim",
    "An AI agent says: “Done! I have assigned I-104 to Team Birch.” What does that prove?",
    (
        Option(
            "changed",
            "The issue is assigned",
            "The same words also come when the call was rejected, or never made.",
        ),
        Option("called", "It called the tool, at least", "In the first world it called nothing."),
        Option("nothing", "Nothing yet", "The same words fit four different worlds."),
    ),
    "nothing",
    href(""),
)
