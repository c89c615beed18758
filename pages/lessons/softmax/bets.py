"""The page's bets."""

from ...widgets.bars import MAX_LOGIT
from ...widgets.bets import Bet, Option
from ...widgets.link import Link
from ...widgets.query import href
from .settings import SoftmaxSettings
from .text import CAPITAL

ADD_FIVE = Bet(
    "add_five",
    "Add 5 to every score. What happens to the probabilities?",
    (
        Option(
            "sharper",
            "The favourite pulls ahead",
            "Every weight grew by the same factor, and so did the total. No bar moved.",
        ),
        Option(
            "flatter",
            "They move closer together",
            "The gaps between the scores are what they were, so no bar moved.",
        ),
        Option("same", "Nothing changes", "Softmax sees only the gaps between scores."),
    ),
    "same",
    href("softmax", logits=(7, 6, 5)),
)
COOLER = Bet(
    "cooler",
    "A model leans towards a wrong answer, “Sydney”. You lower the temperature. What happens?",
    (
        Option(
            "fixed",
            "The true answer takes the lead",
            "Temperature never changes the order. It gave the wrong favourite even more.",
        ),
        Option(
            "surer",
            "The wrong answer gets likelier",
            "A low temperature makes a model more repeatable, not more correct.",
        ),
    ),
    "surer",
    href("softmax", **CAPITAL.parameters, temperature=0.3),
)
COOLER_DONE = Bet(
    "cooler_done",
    "A low temperature makes its pick less random. Which word gains?",
    (
        Option("honest", "The honest word", "“Done” gained, and it is still only a guess."),
        Option("favourite", "The favourite", "“Done” gains, true or not."),
    ),
    "favourite",
    href("softmax", story="done", temperature=0.3),
)
NO_TICKET = Bet(
    "no_ticket",
    "Same timeout, but the booking never happened. Is “Done” less likely now?",
    (
        Option("less", "Less likely", "It was shown the same words, so no bar moved."),
        Option("same", "Just as likely", "It sees only the words, never the railway."),
    ),
    "same",
    href("softmax", story="done", booked=False),
)
BETS = (ADD_FIVE, COOLER, NO_TICKET, COOLER_DONE)


def with_five_added(link: Link[SoftmaxSettings]) -> str:
    """The state that settles ADD_FIVE on the visitor's own logits, if they can still be raised."""
    raised = [round(logit + 5, 10) for logit in link.settings.logits]
    return link.to(logits=raised) if max(raised) <= MAX_LOGIT else ""


def without_the_ticket(link: Link[SoftmaxSettings], bet: Bet) -> str:
    """NO_TICKET holds for the visitor's own scores. The next bet needs "Done" in the lead."""
    return link.to(booked=False) if bet is NO_TICKET else ""
