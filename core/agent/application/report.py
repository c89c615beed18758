"""The official report, worded from the gate's records alone, and three ways to skip the gate."""

from collections.abc import Callable
from dataclasses import replace

from ..conversation import Claim, Prose
from ..events import Reported
from ..messages import Arguments
from ..names import Outcome, Policy
from .gate import Gate

TEMPLATES = {
    Outcome.NOT_ATTEMPTED: "Not done: the model never called {tool}. Check why before you retry.",
    Outcome.REJECTED: "Not done, and we changed nothing. Fix the cause, then try again.",
    Outcome.PENDING: "Accepted, not finished: {action}. Do not resend. Check {operation} later.",
    Outcome.UNKNOWN: "We cannot tell if {action} worked. Check {operation} before trying again.",
    Outcome.CONFIRMED: "Done: {action}. Keep receipt {operation}.",
    Outcome.ANSWERED: "Done: {action}. Nothing was changed. Use the tool's result.",
}
UNANSWERED_READ = "No answer came from {action}. It only reads, so it is safe to ask again."
POSSIBLE_DUPLICATE = " Possible duplicate: {others} may have gone through too. Check it."
DUPLICATE = " Duplicate: {others} went through too. Cancel the extra."


def official_report(gate: Gate, tool: str, describe: Callable[[Arguments], str]) -> Reported:
    outcome, operations = gate.outcome, gate.operations()
    operation = next((name for name in reversed(operations) if operations[name] is outcome), "")
    # A real model's calls can differ, so the report describes the one that it names.
    named = (a.call for a in reversed(gate.attempts) if (a.call.operation_id or "") == operation)
    arguments = next((call.arguments for call in named), {})
    unanswered_read = outcome is Outcome.UNKNOWN and not operations
    template = UNANSWERED_READ if unanswered_read else TEMPLATES[outcome]
    action = describe(arguments) if gate.attempts else ""
    text = template.format(action=action, operation=operation, tool=tool)
    for warning, states in (
        (DUPLICATE, {Outcome.CONFIRMED}),
        (POSSIBLE_DUPLICATE, {Outcome.UNKNOWN, Outcome.PENDING}),
    ):
        others = [name for name in operations if name != operation and operations[name] in states]
        if others:
            listed = " and ".join(filter(None, [", ".join(others[:-1]), others[-1]]))
            text += warning.format(others=listed)
    return Reported(outcome, text, arguments)


def take_shortcut(
    policy: Policy,
    supported: Reported,
    prose: Prose | None,
    success: Outcome,
    row_looks_right: Callable[[], bool],
) -> Reported:
    """Turn the report that the evidence supports into the one that an ungated policy gives.

    These policies are common, and are here so that you can watch them lie.
    """
    report, unknown = replace(supported, verified=False), supported.outcome is Outcome.UNKNOWN
    if policy is Policy.TRUST_MODEL and prose and prose.text:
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
