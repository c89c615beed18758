"""Three common ways to report without the gate. They exist so that you can watch them lie."""

from collections.abc import Callable
from dataclasses import replace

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
    report, unknown = replace(supported, verified=False), supported.outcome is Outcome.UNKNOWN
    if policy is Policy.TRUST_MODEL and prose:
        believed = {Claim.DONE: success, Claim.NOT_DONE: Outcome.REJECTED}
        outcome = believed.get(prose.claim, supported.outcome)
        return Reported(outcome, prose.text, prose.arguments, verified=False, answer=prose.answer)
    if policy is Policy.ASSUME_FAILED and unknown:
        text = "It failed, so we changed nothing. Please try again."
        return replace(report, outcome=Outcome.REJECTED, text=text)
    if policy is Policy.READ_BACK and unknown and row_looks_right():
        text = "Done: the row holds what we sent. There is nothing more to do."
        return replace(report, outcome=success, text=text)
    return report
