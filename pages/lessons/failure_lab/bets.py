"""The guided path of five bets, and two more about retrying."""

from collections.abc import Mapping
from functools import cache

from core.agent.names import Outcome
from core.agent.run import play
from core.agent.scenarios import SCENARIOS, ScenarioName

from ...shared.lab import LabSettings
from ...widgets.bets import Bet, Option
from ...widgets.query import href, parse

_WORDS = {
    Outcome.CONFIRMED: "Done (CONFIRMED)",
    Outcome.UNKNOWN: "Cannot tell (UNKNOWN)",
    Outcome.PENDING: "Not yet (PENDING)",
    Outcome.REJECTED: "Failed (REJECTED)",
    Outcome.NOT_ATTEMPTED: "Never tried (NOT_ATTEMPTED)",
}
# By id: the story, its link, and the feedback on each option. The words take a task's nouns.
_PATH: Mapping[str, tuple[str, Mapping[str, str], Mapping[Outcome, str]]] = {
    "no_call": (
        "The model says “Done! I have {done} it”, and has asked for no tool.",
        {"model": "claims_done", "fault": "none"},
        {
            Outcome.CONFIRMED: "Writing “done” changes nothing. Only a tool can.",
            Outcome.UNKNOWN: "Here the application does know: it sent nothing.",
            Outcome.NOT_ATTEMPTED: "The application runs every tool, so it knows that none ran.",
        },
    ),
    "accepted": (
        "The request arrives, and the {service} replies “accepted”.",
        {"fault": "queue_then_fail"},
        {
            Outcome.CONFIRMED: "Accepted only means queued. In this run the work then failed.",
            Outcome.PENDING: "Accepted is not saved. In this run the work then failed.",
            Outcome.UNKNOWN: "Close. We know that the {service} has it: that is PENDING.",
        },
    ),
    "wrong_receipt": (
        "A genuine receipt says “{done}”, with the right details but another operation id.",
        {"fault": "wrong_receipt"},
        {
            Outcome.CONFIRMED: "That receipt is about another operation. Ours never arrived.",
            Outcome.UNKNOWN: "A receipt counts only for the operation that it names.",
            Outcome.REJECTED: "Nothing refused our request. We have simply heard nothing about it.",
        },
    ),
    "lost": (
        "The {service} saves the {action}. The reply is lost, and the application times out.",
        {"fault": "drop_response"},
        {
            Outcome.CONFIRMED: "You can see the {effect}. The application has only a timeout.",
            Outcome.UNKNOWN: "The database changed, and the application has no way to know it yet.",
            Outcome.REJECTED: "A timeout is not a failure. Look: the database changed.",
        },
    ),
    "reconciled": (
        "The reply is lost. The application asks for the operation’s status, and gets its receipt.",
        {"policy": "reconcile"},
        {
            Outcome.CONFIRMED: "A receipt is evidence, however late. Asking changed nothing.",
            Outcome.UNKNOWN: "It was UNKNOWN until the receipt came. New evidence settles it.",
            Outcome.REJECTED: "The timeout was never a failure. The receipt says “{done}”.",
        },
    ),
}


@cache
def guided_path(scenario: ScenarioName) -> tuple[Bet, ...]:
    """Bets on the outcome of this task, if it changes anything. The engine supplies the answers."""
    own = scenario is not LabSettings().scenario and SCENARIOS[scenario].final.writes
    bets: list[Bet] = []
    for name, (story, fault, feedback) in reversed(list(_PATH.items())):
        link = {"scenario": scenario, **fault} if own else fault
        setup = parse(LabSettings, link)[0].setup
        fill = setup.scenario.nouns.fill
        options = tuple(Option(o.lower(), _WORDS[o], fill(text)) for o, text in feedback.items())
        question, answer = f"{fill(story)} What should the application report?", play(setup).outcome
        then = bets[0] if bets else None
        bets.insert(
            0, Bet(name, question, options, answer.lower(), href("failure-lab", **link), then)
        )
    return tuple(bets)


def _tickets_bet(name: str, how: str, policy: str, feedback: tuple[str, str]) -> Bet:
    link = {"scenario": "train", "policy": policy}
    options = (Option("1", "One ticket", feedback[0]), Option("2", "Two tickets", feedback[1]))
    answer = str(play(parse(LabSettings, link)[0].setup).effects)
    question = (
        f"A booking is saved, and its reply is lost. The application {how}. What is paid for?"
    )
    return Bet(name, question, options, answer, href("failure-lab", **link))


BLIND_RETRY = _tickets_bet(
    "blind_retry",
    "sends it again as a new operation",
    "retry_new_id",
    (
        "The first booking had worked. With a new id, the railway sold another.",
        "A new id is a new order, and the first one had worked.",
    ),
)
SAME_ID = _tickets_bet(
    "same_id",
    "sends it again with the same operation id",
    "retry_same_id",
    (
        "The railway knew the id, and sent the stored receipt in place of a second ticket.",
        "The railway knew the id, so it changed nothing and repeated its receipt.",
    ),
)


def bets_for(settings: LabSettings) -> tuple[Bet, ...]:
    return (*guided_path(settings.scenario), BLIND_RETRY, SAME_ID)
