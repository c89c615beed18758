"""The page's bets. Tests hold the answers to the search."""

from ...widgets.bets import Bet, Option
from ...widgets.query import as_parameters, href
from .settings import SearchSettings


def bets_for(settings: SearchSettings) -> tuple[Bet, Bet]:
    fill, task = settings.trial.nouns.fill, as_parameters(settings).get("scenario")
    signature = Bet(
        "signature",
        "The gate stops checking signatures, and checks all the rest. How many faults does it take "
        "to make it say “done” falsely?",
        (
            Option("1", "One", "A forged receipt can copy the id, the arguments and “committed”."),
            Option("3", "Three in a row", "One is enough: a forged receipt copies all the rest."),
            Option("never", "It cannot happen", "It can: a forged receipt copies all the rest."),
        ),
        "1",
        href("every-failure", scenario=task, policy="stop", waive="authenticated"),
    )
    same_id = Bet(
        "same_id",
        fill(
            "Under any one fault, “Retry with the same id” {verbs} at most once. Does that still "
            "hold under up to three faults?"
        ),
        (
            Option(
                "holds",
                "Yes: that is what the id is for",
                fill(
                    "Only while the service remembers the id. If it forgets, the retry {verbs} "
                    "again."
                ),
            ),
            Option(
                "breaks",
                fill("No: it can {verb} twice"),
                "The reply is lost, the service forgets its ids, and the retry looks new.",
            ),
        ),
        "breaks",
        href("every-failure", scenario=task, policy="retry_same_id"),
        signature,
    )
    return same_id, signature
