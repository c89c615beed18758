"""Three common ways to report without the gate. They exist so that you can watch them lie."""

from collections.abc import Callable

from .conversation import Claim, Prose
from .events import Reported
from .names import Outcome, Policy


def take_shortcut(
    policy: Policy,
    supported: Reported,
    prose: Prose | None,
    success: Outcome,
    row_looks_right: Callable[[], bool],
) -> Reported:
    """Turn the report that the evidence supports into the one that an ungated policy gives."""
    outcome, text, arguments = supported.outcome, supported.text, supported.arguments
    unknown = outcome is Outcome.UNKNOWN
    if policy is Policy.TRUST_MODEL and prose:
        believed = {Claim.DONE: success, Claim.NOT_DONE: Outcome.REJECTED}
        outcome, text, arguments = believed.get(prose.claim, outcome), prose.text, prose.arguments
    elif policy is Policy.ASSUME_FAILED and unknown:
        outcome, text = Outcome.REJECTED, "It failed, and nothing was changed. Please try again."
    elif policy is Policy.READ_BACK and unknown and row_looks_right():
        outcome, text = success, "Done: the row looks right. There is nothing more to do."
    return Reported(outcome, text, arguments, verified=False)
