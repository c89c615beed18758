"""The page's bets."""

from ...widgets.bars import MAX_LOGIT
from ...widgets.bets import Bet, Option
from ...widgets.link import Link
from ...widgets.query import href
from .settings import SoftmaxSettings
from .text import CAPITAL

_COOL = 0.3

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
    "Turn the model’s temperature down, so that it picks less randomly. Which word gains?",
    (
        Option("honest", "Always the honest one", "The top score gains, honest or not."),
        Option("favourite", "The top score", "It gains for its score, even if it is false."),
    ),
    "favourite",
    href("softmax", story="done", temperature=_COOL),
)
NO_TICKET = Bet(
    "no_ticket",
    "Suppose that the booking never happened, and the model is shown the same timeout. "
    "Is “Done” less likely?",
    (
        Option("less", "Less likely", "Same words, same chances."),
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


def on_own_scores(link: Link[SoftmaxSettings], bet: Bet) -> str:
    """The state that settles one of the story's bets on the visitor's own scores, if they can."""
    if bet is NO_TICKET:
        return link.to(booked=False)
    can_gain = link.settings.temperature > _COOL and len(set(link.settings.logits)) > 1
    return link.to(temperature=_COOL) if can_gain else ""
