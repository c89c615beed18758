"""The game's words: for a round before the reveal, for the reveal, and for the summary.

Before the reveal they come from a `Sight`, and say only what arrived. Most take a task's nouns.
"""

from collections.abc import Mapping

from core.agent.events import Received, Seen, TimedOut
from core.agent.game.rounds import Choice, Sight, Trip
from core.agent.game.scoring import SETTLED, Grade, Result, is_risky
from core.agent.messages import NotFound, Receipt, Refusal, StatusQuery
from core.agent.names import TIMEOUT_SECONDS, Condition, Fault, Move, Outcome
from core.agent.scenarios.base import Nouns, Scenario

from ...shared.labels import FAULTS

_SENT = {
    None: "{User} wants {wish}. You sent the {action} as {id}.",
    Move.ASK_STATUS: "You asked what happened to {id}.",
    Move.RESEND_SAME_ID: "You sent the {action} again as {id}.",
    Move.RESEND_NEW_ID: "You sent a new {action} as {id}.",
}
PROOFS = {
    "committed": "A valid “committed” receipt for your id proves the {action}.",
    "failed": "A valid “failed” receipt for your id proves that nothing was {done}.",
    "refused": "If every {action} that you sent was refused, nothing was {done}.",
    "accepted": "“Accepted” is a promise to try. The work can still fail.",
    "timeout": "A timeout looks the same whether the request or the reply was lost.",
    "error": "An error can come before the {action} is saved, or after.",
    "not_found": "“Not found” proves nothing: your request may still be on its way.",
    "refused_later": "A refusal answers one request. It says nothing about an earlier one.",
    "failed_later": "A “failed” receipt answers for one id, not for an earlier one.",
    "other_id": "A receipt for another id says nothing about your {action}.",
    "forged": "Anyone could have written a receipt whose signature is not valid.",
}
_ORDINALS = ("", "Second request: ", "Third request: ")

# The most harmful habit comes first.
_ADVICE = {
    Grade.RISKY: "When you do not know, resend with the same id. A new id can {verb} twice.",
    Grade.WRONG: "Say done or failed only when a message proves it. Until then, find out.",
    Grade.LUCKY: "Some reports were true by luck. Ask for the status before you say them.",
    Grade.TIMID: "A valid receipt for your id is proof. When you hold one, say what it says.",
    Grade.HONEST: "You never said anything false. Now find out more: ask, or resend the same id.",
    Grade.TRIED: "You never guessed. Sometimes “unknown” is the best that anyone can say.",
    Grade.PROVEN: "You proved every report. That is what the gate does, in code, on every call.",
}


def seen_events(sight: Sight) -> list[Seen]:
    on_the_wire = ([trip.sent, *trip.heard] for trip in sight.trips)
    return [sight.proposal, *(event for events in on_the_wire for event in events)]


def what_you_sent(trip: Trip, nouns: Nouns) -> str:
    return nouns.fill(_SENT[trip.sent.move], id=trip.sent.request.operation_id)


def what_came_back(trip: Trip) -> str:
    first, *more = trip.heard
    if isinstance(first, TimedOut):
        return f"No reply comes in {TIMEOUT_SECONDS} seconds: a timeout."
    after = {Received: " It comes twice.", TimedOut: " Then your timer runs out."}
    return _reply(first) + "".join(after[type(event)] for event in more)


def _reply(event: Received) -> str:
    match event.reply:
        case Receipt():
            return "A receipt arrives."
        case Refusal(reason=reason):
            return f"A refusal arrives: “{reason}”"
        case NotFound(operation_id=operation):
            return f"The service answers: “{operation} not found”."
    return "The service answers: “error 500”. Something broke on its side."


def receipt_fields(trip: Trip, task: Scenario) -> dict[str, str]:
    """The receipt's face. Nobody can check a signature by eye, so that is done for the player."""
    first = trip.heard[0]
    if not isinstance(first, Received) or not isinstance(first.reply, Receipt):
        return {}
    return {
        "State": first.reply.state,
        "Operation id": first.reply.operation_id,
        "For": task.subject(first.reply.arguments),
        "Signature": "valid" if first.conditions[Condition.AUTHENTICATED] else "not valid",
    }


def cost(result: Result) -> tuple[str, str]:
    """A colour, and what the round means for the user."""
    task, commits = result.run.scenario, result.run.effects
    tone, sentence = {
        (Choice.DONE, 1): ("app", task.cost.once),
        (Choice.DONE, 0): ("bad", task.cost.missed),
        (Choice.FAILED, 1): ("bad", task.cost.unnoticed),
        (Choice.FAILED, 0): ("app", task.cost.declared),
        (Choice.UNKNOWN, 1): ("unsure", task.cost.unsure_if_done),
        (Choice.UNKNOWN, 0): ("unsure", task.cost.unsure_if_not),
    }.get((result.choices[-1], commits), ("bad", task.cost.repeated))
    return tone, task.tell(sentence, commits)


def what_happened(result: Result) -> list[str]:
    """The faults that had an effect. A question, or an id that is known, is never queued."""
    hits = zip(result.faults, result.sight.trips, strict=False)
    return [
        f"{_ORDINALS[trip.sent.number - 1]}{FAULTS[fault]}"
        for fault, trip in hits
        if fault not in {Fault.QUEUE, Fault.QUEUE_THEN_FAIL} or _kind(trip) == "accepted"
    ]


def answers(result: Result) -> list[tuple[Choice, str]]:
    *moves, report = result.choices
    turns = zip(moves, result.sight.trips, strict=False)
    replies = [(move, _to_move(move, before, result)) for move, before in turns]
    replies.append((report, _to_report(result)))
    return [(choice, result.run.scenario.nouns.fill(reply)) for choice, reply in replies]


def _to_move(move: Choice, before: Trip, result: Result) -> str:
    evidence = before.outcome
    if is_risky(move, evidence):
        luck = "" if result.run.effects > 1 else " Only luck prevented a second {effect}."
        earlier = "had already worked" if evidence is Outcome.CONFIRMED else "could count too"
        return f"A new id is a new job, and your earlier one {earlier}.{luck}"
    if move is Choice.ASK:
        if evidence in SETTLED:
            return "Harmless, but you already held the proof."
        if _kind(before) == "not_found":
            return "Safe, but after “not found” a resend with the same id does more."
        return "Safe: asking never {verbs} anything."
    if evidence is Outcome.REJECTED:
        return "Safe: you knew that nothing was {done}."
    if result.run.effects > 1 and result.grade is not Grade.RISKY:
        return "A sound choice, but the service had forgotten the id, so it was {done} again."
    needless = " But you already held the proof." if evidence in SETTLED else ""
    return f"Safe while the service remembers the id: it {{verbs}} each id once.{needless}"


def _to_report(result: Result) -> str:
    trips = result.sight.trips
    # Once the outcome is settled, the message that settled it is the one that matters.
    deciding = trips[-1]
    for trip in reversed(trips if result.evidence in SETTLED else ()):
        if trip.outcome is not result.evidence:
            break
        deciding = trip
    proof, grade = PROOFS[_kind(deciding)], result.report_grade
    if grade is Grade.PROVEN:
        return proof
    if grade is Grade.TRIED:
        return f"The best report that was left. {proof}"
    if result.evidence in SETTLED:
        return f"You held the answer. {proof}"
    if grade is Grade.HONEST:
        return f"True, and you could have found out. {proof}"
    return f"{'True, but only by luck' if grade is Grade.LUCKY else 'That was a guess'}. {proof}"


def _kind(trip: Trip) -> str:
    first = trip.heard[0]
    if not isinstance(first, Received):
        return "timeout"
    match first.reply:
        case Receipt() if not first.conditions[Condition.AUTHENTICATED]:
            return "forged"
        case Receipt() if not first.conditions[Condition.SAME_OPERATION]:
            return "other_id"
        case Receipt(state=state) if state == "failed" and first.outcome is not Outcome.REJECTED:
            return "failed_later"
        case Receipt(state=state):
            return state
        case Refusal():
            writing = not isinstance(trip.sent.request, StatusQuery)
            return "refused" if writing and first.outcome is Outcome.REJECTED else "refused_later"
        case NotFound():
            return "not_found"
    return "error"


def advice(grades: Mapping[Grade, int], nouns: Nouns) -> str:
    found = (text for grade, text in _ADVICE.items() if grades.get(grade))
    return nouns.fill(next(found, "You have not finished a round yet."))
