"""The grid of single faults, and beside it the full search for one policy. A talk shows less."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial
from typing import NamedTuple

import streamlit as st
from markupsafe import Markup

from core.agent.history import Run
from core.agent.names import Fault, Policy
from core.agent.run import play
from core.agent.scenarios.base import Nouns
from core.agent.search.explore import Schedule
from core.agent.search.grid import Ending, ending_of
from core.agent.search.properties import Property, events_until_broken
from core.agent.search.recorded import Found

from ...shared.labels import FAULTS, WRITING_TASKS
from ...shared.narration import is_a_step
from ...widgets.controls import controls, menu
from ...widgets.link import Link
from ...widgets.markup import View, macro
from ...widgets.views import show
from .result import Finish, Result, show_result
from .settings import SearchSettings, Trial
from .text import COLUMNS, ENDINGS, GATES, HABITS, PROMISES

TRIALS = len(WRITING_TASKS) * len(GATES)  # with the policies and faults, this bounds every cache
PromiseRow = tuple[str, str, str]  # a promise, and any counterexample: in words, and as a link
SLIDE_FAULTS = (Fault.DROP_REQUEST, Fault.DROP_RESPONSE, Fault.FORGET_IDS)
SLIDE_POLICIES = (Policy.RETRY_NEW_ID, Policy.TRUST_MODEL)  # beside the one that is searched
LIAR = Policy.TRUST_MODEL


@dataclass(frozen=True)
class GridView(View):
    drawn_by = "lessons/every_failure/view.html", "fault_grid"
    rows: Sequence[tuple[str, Sequence[tuple[Policy, Ending, str]]]]  # each cell with its link
    columns: Mapping[Policy, str]
    endings: Mapping[Ending, tuple[str, str, str]]
    chosen: Policy | None
    nouns: Nouns
    name: str


@dataclass(frozen=True)
class PromisesView(View):
    drawn_by = "lessons/every_failure/view.html", "promises"
    policy: str
    habit: str
    result: Result
    rows: Sequence[PromiseRow]


@dataclass(frozen=True)
class FewRowsView(View):
    drawn_by = "lessons/every_failure/view.html", "few_rows"
    columns: Sequence[str]
    single: Mapping[str, Sequence[Ending]]
    found: Mapping[str, Sequence[Ending]] | None  # the search's counterexamples, once it has ended
    result: Result
    endings: Mapping[Ending, tuple[str, str, str]]


class Searched(NamedTuple):
    """How far a search has come, and any run in which it caught a false “done”."""

    policy: Policy
    name: str
    runs: int
    ended: bool
    lie: tuple[str, Run] | None


@lru_cache(maxsize=TRIALS * (len(Policy) + len(Fault)))
def _grid_html(trial: Trial, second: Fault, chosen: Policy | None, name: str) -> Markup:
    found, later = trial.survey.grids[second], () if second is Fault.NONE else (second,)
    rows = [
        (label, [(p, found[fault][p], trial.link_to_run((fault, *later), p)) for p in Policy])
        for fault, label in FAULTS.items()
    ]
    return GridView(rows, COLUMNS, ENDINGS, chosen, trial.nouns, name).html()


def fault_grid(trial: Trial, second: Fault, *, chosen: Policy | None = None, key: str) -> None:
    """Each first fault against each policy. The `chosen` one is being searched beside it."""
    show(_grid_html(trial, second, chosen, key), key=key, kind="faultGrid", columns=len(Policy))


def instrument(link: Link[SearchSettings]) -> Finish:
    policy, trial = link.settings.policy, link.settings.trial
    # On a phone the search's answer comes first, since the grid fills the screen.
    with st.container(key="second-column-first"):
        left, right = st.columns([8, 5])
    with left:
        fault_grid(trial, Fault.NONE, chosen=policy, key="fault-grid")
    with right:
        controls(link, menu("Task", WRITING_TASKS, link.bind("scenario")), key="task")
        controls(
            link,
            menu("Policy to search", COLUMNS, link.bind("policy")),
            menu("Remove a gate condition", GATES, link.bind("waive")),
        )
        return show_result(link, partial(_promises, policy, trial), key="promises")


def slide(link: Link[SearchSettings]) -> Finish:
    """The page in a talk."""
    draw = _beside_a_liar if link.view.tab else _few_rows
    return show_result(link, partial(draw, link.settings.policy, link.settings.trial), key="slide")


def _promises(policy: Policy, trial: Trial, result: Result) -> Markup:
    rows = promise_rows(result.found, policy, trial) if result.found else []
    return PromisesView(COLUMNS[policy], HABITS[policy], result, rows).html()


def _few_rows(policy: Policy, trial: Trial, result: Result) -> Markup:
    policies = tuple(dict.fromkeys((policy, *SLIDE_POLICIES)))
    single = {FAULTS[fault]: _row(trial, (fault,), policies) for fault in SLIDE_FAULTS}
    found = None
    if result.found:
        schedules = result.found.counterexamples.values()
        found = {_story(each): _row(trial, each, policies) for each in schedules}
    return FewRowsView([COLUMNS[each] for each in policies], single, found, result, ENDINGS).html()


@lru_cache(maxsize=256)
def _played(trial: Trial, policy: Policy, faults: Schedule) -> Run:
    return play(trial.setup(policy, faults))


def _row(trial: Trial, faults: Schedule, policies: tuple[Policy, ...]) -> tuple[Ending, ...]:
    return tuple(ending_of(_played(trial, each, faults)) for each in policies)


def _beside_a_liar(policy: Policy, trial: Trial, result: Result) -> Markup:
    liar = trial.survey.searches[LIAR]
    both = (
        _searched(policy, trial, result.runs, result.found),
        _searched(LIAR, trial, liar.runs, liar),
    )
    return macro("lessons/every_failure/view.html", "side_by_side")(both, trial.nouns, result)


def _searched(policy: Policy, trial: Trial, runs: int, found: Found | None) -> Searched:
    faults = found.counterexamples.get(Property.NO_FALSE_CONFIRMATION) if found else None
    lie = None if faults is None else (_story(faults), _played(trial, policy, faults))
    return Searched(policy, COLUMNS[policy], runs, found is not None, lie)


def promise_rows(found: Found, policy: Policy, trial: Trial) -> list[PromiseRow]:
    told = {name: _told(policy, trial, name, each) for name, each in found.counterexamples.items()}
    return [(trial.nouns.fill(PROMISES[name]), *told.get(name, ("", ""))) for name in Property]


def _story(faults: Schedule) -> str:
    first, *later = (FAULTS[fault] for fault in faults or (Fault.NONE,))
    return ", then ".join([first, *(text[0].lower() + text[1:] for text in later)])


@lru_cache(maxsize=TRIALS * len(Policy) * len(Property))
def _told(policy: Policy, trial: Trial, name: Property, faults: Schedule) -> tuple[str, str]:
    """The link opens the run at the step where the promise breaks."""
    run = _played(trial, policy, faults)
    step = sum(is_a_step(event, run) for event in events_until_broken(run, name))
    return _story(faults), trial.link_to_run(faults, policy, step)
