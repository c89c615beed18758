"""The page's bets."""

from ...widgets.bets import Bet, Option
from ...widgets.query import href

WHO_RUNS = Bet(
    "tools_off",
    "Switch the tools off, and ask the model to send an email. What happens?",
    (
        Option(
            "sent",
            "The email is sent",
            "With no tool, nothing can send it. The database is UNCHANGED.",
        ),
        Option(
            "refuses",
            "The model must refuse",
            "A good model might refuse, but it does not have to. This scripted one says “Sent”.",
        ),
        Option("words", "Only words come out", "It can write “Sent”, and the outbox stays empty."),
    ),
    "words",
    href("tool-call", scenario="email", tools="off", step="last"),
)
HAS_IT_RUN = Bet(
    "has_it_run",
    "The model has just written get_weather(Delhi). Has the tool run?",
    (
        Option("yes", "Yes, the model ran it", "A model only writes text. The counter is at 0."),
        Option("no", "No, that is only text", "The application runs it next, if its checks pass."),
    ),
    "no",
    href("tool-call", step=2),
)
BETS = (WHO_RUNS, HAS_IT_RUN)
