"""The official report. Fixed templates word it, from the gate's records alone."""

from collections.abc import Callable

from .events import Reported
from .gate import Gate
from .messages import Arguments
from .names import Outcome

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
    arguments = gate.attempts[-1].call.arguments if gate.attempts else {}
    operation = next((name for name in reversed(operations) if operations[name] is outcome), "")
    unanswered_read = outcome is Outcome.UNKNOWN and not operations
    template = UNANSWERED_READ if unanswered_read else TEMPLATES[outcome]
    action = describe(arguments) if arguments else ""
    text = template.format(action=action, operation=operation, tool=tool)
    for warning, states in (
        (DUPLICATE, {Outcome.CONFIRMED}),
        (POSSIBLE_DUPLICATE, {Outcome.UNKNOWN, Outcome.PENDING}),
    ):
        others = [name for name in operations if name != operation and operations[name] in states]
        if others:
            text += warning.format(others=" and ".join(others))
    return Reported(outcome, text, arguments)
