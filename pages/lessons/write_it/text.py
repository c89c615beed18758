"""Each exercise's brief, the wrong version that it opens on, its hints and a solution."""

from dataclasses import dataclass

from core.exercises.types import (
    MAX_MEGABYTES,
    MAX_PRINTED_CHARACTERS,
    MAX_SECONDS,
    MAX_SOURCE_CHARACTERS,
    ExerciseName,
)

LIMITS = (
    "A pass covers the inputs and faults that it names, and no others.",
    "Your code runs on the server, in a sandbox with no files, network, clock or random numbers. "
    f"It may have {MAX_SOURCE_CHARACTERS:,} characters, take {MAX_SECONDS} second and "
    f"{MAX_MEGABYTES} MB, and show {MAX_PRINTED_CHARACTERS:,} printed characters.",
    "The sandbox runs most of Python, with no yield or del and few modules. It works out a whole "
    "generator expression at once, as a list.",
    "The tasks are invented and the model is scripted. Every run of the recovery was recorded from "
    "the real engine, and the one on the stage is played again with your answers.",
)


@dataclass(frozen=True)
class Brief:
    """What stands between backticks is shown as code."""

    name: str
    task: str
    details: tuple[str, ...]
    waiting: str  # beside the editor, until there is a result to show
    starter: str
    hints: tuple[str, ...]
    solution: str


BRIEFS = {
    ExerciseName.GATE: Brief(
        "The gate",
        "Return `True` only if the receipt proves that our change was saved.",
        (
            "`expected` is what we sent: `expected.operation_id`, `.issue_id` and `.team_id`.",
            '`receipt` has those too, and a `.state`: `"committed"`, `"accepted"` or `"failed"`. '
            "Its signature is already checked. If none came, it is `None`.",
        ),
        "Your function is the gate. Run it, and see what gets through.",
        """\
def may_report_confirmed(expected, receipt):
    if receipt is None:
        return False
    return receipt.state == "committed"
""",
        (
            "A real receipt can be about someone else’s change. How would you tell?",
            "Compare the receipt with what we sent, as in "
            "`receipt.operation_id == expected.operation_id`.",
            "An id can be used twice by mistake, so compare the issue and the team too. "
            "Join all four tests with `and`.",
        ),
        """\
def may_report_confirmed(expected, receipt):
    return (
        receipt is not None
        and receipt.state == "committed"
        and receipt.operation_id == expected.operation_id
        and receipt.issue_id == expected.issue_id
        and receipt.team_id == expected.team_id
    )
""",
    ),
    ExerciseName.RECOVERY: Brief(
        "The recovery",
        "Never book twice, and still confirm the ticket after one lost message.",
        (
            '`outcome` is `"UNKNOWN"`, `"PENDING"`, `"REJECTED"` or `"CONFIRMED"`.',
            '`last_reply` is `"receipt"`, `"refusal"`, `"not_found"`, `"error"` or, if none came, '
            "`None`.",
            'Return `"stop"`, `"ask_status"`, `"resend_same_id"` or `"resend_new_id"`. '
            "You get two moves, and the railway remembers ids.",
        ),
        "Your function chooses what the application sends next. Run it against every fault.",
        """\
def next_move(outcome, last_reply):
    if outcome == "UNKNOWN":
        # No proof yet, so book again.
        return "resend_new_id"
    return "stop"
""",
        (
            "After a timeout the ticket may already exist. What does a new id mean to the railway?",
            'Asking is always safe, but it books nothing. And `"not_found"` proves nothing: '
            "the request may only be late.",
            "The railway answers an id that it knows from its records, and books nothing more. "
            "So one move is safe whether or not the first request arrived.",
        ),
        """\
def next_move(outcome, last_reply):
    if outcome == "UNKNOWN":
        return "resend_same_id"
    if outcome == "PENDING":
        return "ask_status"
    return "stop"
""",
    ),
    ExerciseName.SOFTMAX: Brief(
        "The softmax",
        "Turn scores into probabilities, however large or small they are.",
        (
            "`logits` is a list of numbers, and `temperature` is above 0.",
            "Return a list with one probability for each logit. You have `math`, and no NumPy.",
        ),
        "Run your function, and its bars will stand beside these.",
        """\
import math

def softmax(logits, temperature):
    weights = [math.exp(x / temperature) for x in logits]
    return [w / sum(weights) for w in weights]
""",
        (
            "The formula is right, but `math.exp(1000)` is too large for a computer’s numbers.",
            "Only the gaps between logits count. Logits 1000 and 999 give the same probabilities "
            "as 0 and −1.",
            "Subtract `max(logits)` from each logit first. Then the largest weight is 1, so "
            "nothing overflows and the sum is never 0.",
        ),
        """\
import math

def softmax(logits, temperature):
    top = max(logits)
    weights = [math.exp((x - top) / temperature) for x in logits]
    return [w / sum(weights) for w in weights]
""",
    ),
}
