"""The page's bets."""

from ...widgets.bets import Bet, Option
from ...widgets.query import href
from .settings import LoopSettings

SOLD_OUT = Bet(
    "sold_out",
    "Train B is the cheapest, and it sells out. What does the agent do?",
    (
        Option("b", "It tries to book Train B anyway", "It read “0 seats free”, and moved on."),
        Option("stop", "It gives up", "A fixed workflow would. The agent picks a new next step."),
        Option("a", "It checks the next cheapest", "The result changed its plan: one more round."),
    ),
    "a",
    href("agent-loop", sold_out="B", step="last"),
)
BETS = (SOLD_OUT,)


def unaffected(settings: LoopSettings) -> tuple[str, ...]:
    """The visitor's settings that the bet can keep. It needs Train B to be the cheapest."""
    a, b, c = settings.fares
    return ("explore", "fares") if b < min(a, c) else ("explore",)
