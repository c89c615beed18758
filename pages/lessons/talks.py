"""The routes through the course. The same data drives the keys and prints the speaker's notes."""

from ..widgets.routes import Cue


def _show(title: str, say: str, url: str, until: str = "", **parameters: object) -> Cue:
    return Cue(title, say, url, parameters, until)


def _bet(title: str, say: str, url: str, bet: str, until: str = "", **parameters: object) -> Cue:
    return Cue(title, say, url, {**parameters, "ask": bet, "reveal": False}, until)


_SYDNEY = {"tokens": "Sydney,Canberra,Perth", "logits": "2.2,1.6,-0.3"}
_LAB = "failure-lab"

OPENING = (
    _bet(
        "The opening claim",
        "Read the message out, and take a vote. Then: the same words fit four worlds. What was "
        "said, what was run and what changed are three different things.",
        "",
        "claim",
    ),
)
SOFTMAX = (
    _show(
        "Softmax at temperature 1",
        "A model scores each possible next token, and softmax turns the scores into chances. "
        "Nothing here checks a fact: the favourite is wrong.",
        "softmax",
        **_SYDNEY,
    ),
    _bet(
        "Softmax at a low temperature",
        "A low temperature makes a model repeat itself. It does not make it right.",
        "softmax",
        "cooler",
        temperature=0.3,
        **_SYDNEY,
    ),
)
WEATHER = (
    _show(
        "The weather call",
        "So we give it tools. Stop at step 2: the model has only written text, and the counter "
        "is at 0. The application runs the tool, and the result goes back into the prompt.",
        "tool-call",
        until="last",
    ),
)
BOOKING = (
    _show(
        "The booking",
        "Put that in a loop and it is an agent: think, act, look. Each result decides the next "
        "step. In round 3 it wants to spend money, so code stops and asks.",
        "agent-loop",
        until="approval",
    ),
    _show(
        "The approval",
        "We approve these exact arguments. A receipt comes back, and the loop stops.",
        "agent-loop",
        until="last",
        approved=True,
        step="commit",
    ),
)
LOST_REPLY = (
    _show(
        "The reply is lost",
        "The same booking. The write goes out, the database commits, and the receipt is lost.",
        _LAB,
        until="lost",
        scenario="train",
        step="request",
    ),
    _bet(
        "UNKNOWN beside CHANGED",
        "We can see the ticket. The application has only a timeout, so UNKNOWN is the one honest "
        "report. The model’s “done” is a lucky guess.",
        _LAB,
        "lost",
        scenario="train",
    ),
    _bet(
        "The second ticket",
        "The obvious move is to try again. Point at the fare: the passenger has paid twice.",
        _LAB,
        "blind_retry",
        scenario="train",
        policy="retry_new_id",
    ),
    _bet(
        "The same-id retry",
        "Name the operation before sending it, and reuse that name. The service repeats its "
        "receipt and writes nothing. That is idempotency.",
        _LAB,
        "same_id",
        scenario="train",
        policy="retry_same_id",
    ),
)
INVARIANT = (
    _show(
        "The invariant",
        "One rule to take home: only a matching receipt leads to CONFIRMED. A timeout has no "
        "arrow here, and nor do the model’s words.",
        _LAB,
        scenario="train",
        policy="retry_same_id",
        tab="invariant",
    ),
)

ROUTES: dict[str, tuple[Cue, ...]] = {
    "10": (*OPENING, *SOFTMAX, *WEATHER, *BOOKING, *LOST_REPLY, *INVARIANT),
}
