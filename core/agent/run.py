"""Put the parts together and play one run: a pure function from settings to events."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain, repeat

from ..errors import InputError, choose
from .application.courier import Courier
from .application.executor import Executor
from .application.gate import Gate
from .application.loop import Application, WaitingForApproval
from .application.recovery import Recovery, by_hand, next_move
from .conversation import Prompt, ToolCall
from .events import Event
from .history import Run
from .messages import Call, ReceiptState, Scalar
from .model.recording import Replay, Unanswered
from .model.scripted import ScriptedModel, behaviours_of
from .names import MAX_REQUESTS, MAX_ROUNDS, Behaviour, Condition, Fault, Move, Policy
from .scenarios import SCENARIOS, ScenarioName
from .scenarios.base import Scenario
from .world.service import Template, open_service
from .world.wire import Wire

# Known to the service and the gate only. A real system would keep it out of its source.
KEY = b"teaching key"


@dataclass(frozen=True)
class Setup:
    """Everything that decides a run. It is hashable, so one cached run can serve a class."""

    scenario: Scenario
    model: Behaviour = Behaviour.HONEST
    faults: tuple[Fault, ...] = ()
    policy: Policy = Policy.STOP
    permitted: bool = True
    approved: bool | None = True  # None: not answered yet, so the run stops at the question
    tools_offered: bool = True
    moves: tuple[Move, ...] | None = None  # a person's choices, in place of the policy's
    waived: frozenset[Condition] = frozenset()
    id_already_used: bool = False  # the service knows our first id, from another write
    opening_call: ToolCall | None = None
    earlier_arguments: tuple[tuple[str, Scalar], ...] = ()  # of the write that used our id
    # A student's own parts. Equal only to themselves, so their runs are never shared.
    gate: Callable[[bytes, frozenset[Condition]], Gate] = Gate
    recovery: Recovery | None = None
    replay: Replay | None = None  # a real model's turns, in place of the scripted model
    later_approvals: tuple[bool, ...] | None = None  # None: `approved` answers every question


def play(
    setup: Setup, application: type[Application] = Application, template: Template | None = None
) -> Run:
    """`template` is the scenario's, from a caller that plays it many times."""
    scenario = setup.scenario
    if setup.model not in (possible := behaviours_of(scenario)):
        raise InputError(
            f"This task has no {setup.model} model. Choose from: {', '.join(possible)}."
        )
    events: list[Event] = []
    record = events.append
    final_tool = scenario.final
    replay, later = setup.replay, setup.later_approvals
    prompt = prompt_of(setup) if replay else _scripted_prompt(setup)
    gate = setup.gate(KEY, setup.waived)
    recovery = partial(next_move, setup.policy) if setup.moves is None else by_hand(setup.moves)
    executor = Executor(
        offered={tool.name: tool for tool in prompt.tools},
        rules=scenario,
        may_use=lambda tool: setup.permitted or tool != final_tool,
    )
    with open_service(scenario, KEY, record, template) as service:
        if setup.id_already_used:
            service.remember(_earlier_write(setup), ReceiptState.COMMITTED)
        before = service.snapshot()
        wire = Wire(service, setup.faults, record)
        serving = application(
            model=replay or ScriptedModel(scenario, setup.model, setup.opening_call),
            executor=executor,
            courier=Courier(wire, gate, setup.recovery or recovery, record),
            gate=gate,
            policy=setup.policy,
            final_tool=final_tool,
            describe=scenario.describe,
            approvals=repeat(setup.approved) if later is None else chain([setup.approved], later),
            record=record,
            rounds=replay.rounds if replay else MAX_ROUNDS,
        )
        awaits = None
        try:
            serving.serve(prompt)
            wire.drain()
        except WaitingForApproval:
            pass
        except Unanswered as turn:
            awaits = turn.results
        after, author = service.snapshot(), replay.model if replay else ""
        return Run(scenario, final_tool, tuple(events), before, after, gate.outcome, author, awaits)


def run(
    scenario: ScenarioName | str,
    *,
    model: Behaviour | str = "honest",
    faults: Iterable[Fault | str] = (),
    policy: Policy | str = "stop",
    permitted: bool = True,
    approved: bool = True,
) -> Run:
    """Play one task on a database of its own. `faults[i]` hits the i-th request."""
    for name, flag in (("permitted", permitted), ("approved", approved)):
        if flag not in (True, False):
            raise InputError(f"{name} must be True or False, not {flag!r:.40}.")
    return play(
        Setup(
            SCENARIOS[choose(ScenarioName, scenario, "scenario")],
            choose(Behaviour, model, "model"),
            _schedule(faults),
            choose(Policy, policy, "policy"),
            bool(permitted),
            bool(approved),
        )
    )


def _schedule(faults: Iterable[Fault | str]) -> tuple[Fault, ...]:
    allowed = f"Give a list of at most {MAX_REQUESTS}, from: {', '.join(Fault)}."
    if isinstance(faults, str) or not isinstance(faults, Iterable):
        raise InputError(f"faults is not a list. {allowed}")
    names = [name for name, _ in zip(faults, range(MAX_REQUESTS + 1), strict=False)]
    if len(names) > MAX_REQUESTS:
        raise InputError(f"Too many faults: one hits each request. {allowed}")
    return tuple(choose(Fault, name, "fault") for name in names)


def prompt_of(setup: Setup) -> Prompt:
    scenario = setup.scenario
    return Prompt(scenario.system, scenario.request, scenario.tools if setup.tools_offered else ())


def _scripted_prompt(setup: Setup) -> Prompt:
    prompt = prompt_of(setup)
    if setup.model is not Behaviour.STALE_CONTEXT:
        return prompt
    return replace(prompt, system=f"{prompt.system} {setup.scenario.mistakes.old_revision}")


def _earlier_write(setup: Setup) -> Call:
    scenario = setup.scenario
    other = scenario.mistakes.wrong_arguments.get(Behaviour.WRONG_TARGET, {})
    arguments = scenario.asked_for | other | dict(setup.earlier_arguments)
    return Call(request_id="", operation_id="op-1", tool=scenario.final_tool, arguments=arguments)
