"""What the application sends next when it does not know what happened."""

from collections.abc import Callable, Iterable

from ..messages import NotFound, Reply
from ..names import Move, Outcome, Policy

# Given the outcome so far and the reply to the last request, if there was one.
Recovery = Callable[[Outcome, Reply | None], Move | None]


def next_move(policy: Policy, outcome: Outcome, last_reply: Reply | None) -> Move | None:
    """None means: send nothing more, and report."""
    unknown = outcome is Outcome.UNKNOWN
    unsettled = unknown or outcome is Outcome.PENDING
    match policy:
        case Policy.RECONCILE_THEN_RETRY if unsettled and isinstance(last_reply, NotFound):
            # The first request may still be on its way. The same id makes that harmless.
            return Move.RESEND_SAME_ID
        case Policy.RECONCILE | Policy.RECONCILE_THEN_RETRY if unsettled:
            return Move.ASK_STATUS
        case Policy.RETRY_SAME_ID if unknown:
            return Move.RESEND_SAME_ID
        case Policy.RETRY_NEW_ID if unknown:
            return Move.RESEND_NEW_ID
    return None


def by_hand(moves: Iterable[Move]) -> Recovery:
    """A person's moves, in order, whatever the evidence says."""
    remaining = iter(moves)
    return lambda _outcome, _reply: next(remaining, None)
