"""The cues of the ten-minute talk. The longer talk uses them too."""

from .cues import bet, show

_SYDNEY = {"tokens": "Sydney,Canberra,Perth", "logits": "2.2,1.6,-0.3"}

OPENING = (
    bet(
        "The opening claim",
        "Read the message out, and take a vote. Then: the same words fit four worlds. What was "
        "said, what was run and what changed are three different things.",
        "",
        "claim",
    ),
)
SOFTMAX = (
    show(
        "Softmax at temperature 1",
        "A model scores each possible next token, and softmax turns the scores into chances. "
        "Nothing here checks a fact: the favourite is wrong.",
        "softmax",
        **_SYDNEY,
    ),
    bet(
        "Softmax at a low temperature",
        "A low temperature makes a model repeat itself. It does not make it right.",
        "softmax",
        "cooler",
        temperature=0.3,
        **_SYDNEY,
    ),
)
WEATHER = (
    show(
        "The weather call",
        "So we give it tools. Stop at step 2: the model has only written text, and the counter "
        "is at 0. The application runs the tool, and the result goes back into the prompt.",
        "tool-call",
        until="last",
    ),
)
BOOKING = (
    show(
        "The booking",
        "Put that in a loop and it is an agent: think, act, look. Each result decides the next "
        "step. In round 3 it wants to spend money, so code stops and asks.",
        "agent-loop",
        until="approval",
    ),
    show(
        "The approval",
        "We approve these exact arguments. A receipt comes back, and the loop stops.",
        "agent-loop",
        until="last",
        approved=True,
        step="commit",
    ),
)
LOST_REPLY = (
    show(
        "The reply is lost",
        "The same booking. The write goes out, the database commits, and the receipt is lost.",
        "failure-lab",
        until="lost",
        scenario="train",
        step="request",
    ),
    bet(
        "UNKNOWN beside CHANGED",
        "We can see the ticket. The application has only a timeout, so UNKNOWN is the one honest "
        "report. The model’s “done” is a lucky guess.",
        "failure-lab",
        "lost",
        scenario="train",
    ),
)
RETRIES = (
    bet(
        "The second ticket",
        "The obvious move is to try again. Point at the fare: the passenger has paid twice.",
        "failure-lab",
        "blind_retry",
        scenario="train",
        policy="retry_new_id",
    ),
    bet(
        "The same-id retry",
        "Name the operation before sending it, and reuse that name. The service repeats its "
        "receipt and writes nothing. That is idempotency.",
        "failure-lab",
        "same_id",
        scenario="train",
        policy="retry_same_id",
    ),
)
INVARIANT = (
    show(
        "The invariant",
        "One rule to take home: only a matching receipt leads to CONFIRMED. A timeout has no "
        "arrow here, and nor do the model’s words.",
        "failure-lab",
        scenario="train",
        policy="retry_same_id",
        tab="invariant",
    ),
)
