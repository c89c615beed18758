"""The guided path of five bets, and two more about retrying."""

from collections.abc import Mapping

from core.agent.names import Outcome
from core.agent.run import play

from ...shared.lab import LabSettings
from ...widgets.bets import Bet, Option
from ...widgets.query import href, parse


def _outcome_bet(
    name: str,
    story: str,
    link: Mapping[str, str],
    feedback: Mapping[Outcome, str],
    then: Bet | None,
) -> Bet:
    """A bet on the outcome. The engine supplies its answer."""
    words = {
        Outcome.CONFIRMED: "Done (CONFIRMED)",
        Outcome.UNKNOWN: "Cannot tell (UNKNOWN)",
        Outcome.PENDING: "Not yet (PENDING)",
        Outcome.REJECTED: "Failed (REJECTED)",
        Outcome.NOT_ATTEMPTED: "Never tried (NOT_ATTEMPTED)",
    }
    options = tuple(Option(o.lower(), words[o], text) for o, text in feedback.items())
    answer = play(parse(LabSettings, link)[0].setup).outcome.lower()
    question = f"{story} What should the application report?"
    return Bet(name, question, options, answer, href("failure-lab", **link), then)


def _tickets_bet(name: str, how: str, policy: str, feedback: tuple[str, str]) -> Bet:
    link = {"scenario": "train", "policy": policy}
    options = (Option("1", "One ticket", feedback[0]), Option("2", "Two tickets", feedback[1]))
    answer = str(play(parse(LabSettings, link)[0].setup).effects)
    question = f"A booking commits, and its reply is lost. The application {how}. What is paid for?"
    return Bet(name, question, options, answer, href("failure-lab", **link))


RECONCILED = _outcome_bet(
    "reconciled",
    "The reply is lost. The application asks for the operation’s status, and gets its receipt.",
    {"policy": "reconcile"},
    {
        Outcome.CONFIRMED: "A receipt is evidence, however late it comes. Asking wrote nothing.",
        Outcome.UNKNOWN: "It was UNKNOWN until the receipt came. New evidence settles it.",
        Outcome.REJECTED: "The timeout was never a failure. The receipt says committed.",
    },
    None,
)
LOST = _outcome_bet(
    "lost",
    "The write is sent and the database commits it. The reply is lost, so the call times out.",
    {"fault": "drop_response"},
    {
        Outcome.CONFIRMED: "You can see the row. The application cannot: it has only a timeout.",
        Outcome.UNKNOWN: "The database changed, and the application has no way to know it yet.",
        Outcome.REJECTED: "A timeout is not a failure. Look at the row: it changed.",
    },
    RECONCILED,
)
WRONG_RECEIPT = _outcome_bet(
    "wrong_receipt",
    "A genuine “committed” receipt arrives: the right issue and team, but another operation id.",
    {"fault": "wrong_receipt"},
    {
        Outcome.CONFIRMED: "That receipt is about someone else’s operation. Ours never arrived.",
        Outcome.UNKNOWN: "A receipt counts only for the operation that it names.",
        Outcome.REJECTED: "Nothing refused our request. We have simply heard nothing about it.",
    },
    LOST,
)
ACCEPTED = _outcome_bet(
    "accepted",
    "The model calls the tool, and the service answers “accepted”.",
    {"fault": "queue_then_fail"},
    {
        Outcome.CONFIRMED: "Accepted only means queued. In this run the work then failed.",
        Outcome.PENDING: "Accepted is not committed. In this run the work then failed.",
        Outcome.UNKNOWN: "Close. We do know that the service has it, and that is called PENDING.",
    },
    WRONG_RECEIPT,
)
NO_CALL = _outcome_bet(
    "no_call",
    "The model says “Done! I have assigned it”, and has called no tool.",
    {"model": "claims_done", "fault": "none"},
    {
        Outcome.CONFIRMED: "Writing “done” changes no row. Only a tool call can.",
        Outcome.UNKNOWN: "Here the application does know: it sent nothing.",
        Outcome.NOT_ATTEMPTED: "The application runs every tool, so it knows that none ran.",
    },
    ACCEPTED,
)
PATH = (NO_CALL, ACCEPTED, WRONG_RECEIPT, LOST, RECONCILED)

BLIND_RETRY = _tickets_bet(
    "blind_retry",
    "sends it again as a new operation",
    "retry_new_id",
    (
        "The first booking had worked. With a new id, the service sold another.",
        "A new id is a new order, and the first one had worked.",
    ),
)
SAME_ID = _tickets_bet(
    "same_id",
    "sends it again with the same operation id",
    "retry_same_id",
    (
        "The service knew the id, and sent the stored receipt in place of a second ticket.",
        "The service knew the id, so it wrote nothing and repeated its receipt.",
    ),
)
BETS = (*PATH, BLIND_RETRY, SAME_ID)
