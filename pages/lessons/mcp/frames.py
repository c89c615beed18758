"""One session, played and rendered once for everyone who asks for it."""

from dataclasses import replace
from functools import lru_cache

from markupsafe import Markup

from core.agent.history import Run
from core.agent.names import Fault, Outcome, Policy
from core.protocol.records import Plan, Session
from core.protocol.session import play_over_mcp

from ...widgets.markup import macro
from ...widgets.query import as_parameters, href
from ...widgets.sequence import sequence
from ...widgets.stepper import Frame
from ..runs.verdicts import prose_chips
from .controls import POLICIES
from .settings import McpSettings
from .steps import steps_of

ACTORS = (
    ("Model", "proposes"),
    ("Application", "the MCP client"),
    ("MCP server", "runs the tools"),
)


# A plan holds only choices from menus, so nothing that a visitor typed can get in here.
@lru_cache(maxsize=64)
def session_of(plan: Plan) -> Session:
    return play_over_mcp(plan)


def ending_of(plan: Plan) -> str:
    """A link to the last step of a session."""
    settings = McpSettings.model_validate({**vars(plan), "scenario": plan.task})
    return href("mcp", **as_parameters(settings), step="last")


@lru_cache(maxsize=64)
def rendered(plan: Plan) -> tuple[Markup, tuple[Frame, ...]]:
    session = session_of(plan)
    run, steps = session.run, steps_of(session)
    draw = macro("lessons/mcp/frames.html", "frame")
    frames = [Frame(draw(step, run), step.words.caption, (step.words.kind,)) for step in steps[:-1]]
    ending = macro("lessons/mcp/frames.html", "ending")(
        run, prose_chips(run), _next_tries(plan), _lesson(plan, run)
    )
    frames.append(Frame(ending, steps[-1].words.caption, ("prose", "report")))
    return sequence([row for step in steps for row in step.rows], ACTORS), tuple(frames)


def _next_tries(plan: Plan) -> list[tuple[str, str]]:
    if plan.fault is Fault.NONE:
        dropped = replace(plan, task="train", fault=Fault.DROP_RESPONSE)
        return [("Now lose a booking’s reply", ending_of(dropped))]
    retries = (Policy.RETRY_NEW_ID, Policy.RETRY_SAME_ID)
    others = (replace(plan, policy=policy) for policy in retries if policy is not plan.policy)
    return [(POLICIES[other.policy], ending_of(other)) for other in others]


def _lesson(plan: Plan, run: Run) -> str:
    if plan.fault is Fault.NONE:
        return "MCP carried the list of tools and each call. The checks and the gate are ours."
    if run.outcome is Outcome.UNKNOWN:
        sign = "A timeout" if plan.fault is Fault.DROP_RESPONSE else "An isError result"
        return f"{sign} does not say whether the write happened. MCP leaves that to you."
    if run.effects > 1 and plan.false_hint:
        return "The server called this tool idempotent: safe to repeat. Nothing enforces a hint."
    if run.effects > 1:
        return "To the server, a request with a new id is a new order. MCP cannot mark a repeat."
    return "Both requests carried our operation id, and the server remembered it. That is not MCP."
