"""The grid of single faults, and beside it the full search for one policy. A talk shows less."""

from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Future, wait
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import count
from threading import Lock, Thread
from typing import Any, NamedTuple

import streamlit as st
from markupsafe import Markup

from core.agent.history import Run
from core.agent.names import Fault, Policy
from core.agent.run import play
from core.agent.scenarios.base import Nouns
from core.agent.search.explore import Exploration, Schedule, clearest_counterexample, search
from core.agent.search.grid import Ending, ending_of, grid
from core.agent.search.properties import Property, events_until_broken

from ...shared.labels import FAULTS, WRITING_TASKS
from ...shared.narration import is_a_step
from ...widgets.controls import controls, menu
from ...widgets.link import Link
from ...widgets.markup import View, macro
from ...widgets.views import show
from .settings import SearchSettings, Trial
from .text import COLUMNS, ENDINGS, GATES, HABITS, PROMISES

POLL_SECONDS = 0.15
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
    runs: int
    rows: Sequence[PromiseRow]


@dataclass(frozen=True)
class FewRowsView(View):
    drawn_by = "lessons/every_failure/view.html", "few_rows"
    columns: Sequence[str]
    single: Mapping[str, Sequence[Ending]]
    found: Mapping[str, Sequence[Ending]] | None  # the search's counterexamples, once it has ended
    runs: int
    endings: Mapping[Ending, tuple[str, str, str]]


class Searched(NamedTuple):
    """How far a search has come, and any run in which it caught a false “done”."""

    policy: Policy
    name: str
    runs: int
    ended: bool
    lie: tuple[str, Run] | None


class Search:
    """Runs once per process, on a thread that belongs to no visitor.

    Streamlit stops a visitor's script when they leave or press something. A search inside that
    script would be thrown away, and begun again by the next visitor.
    """

    def __init__(self, policy: Policy, trial: Trial) -> None:
        self.share, self.runs = 0.0, 0
        self.future: Future[Exploration] = Future()
        Thread(target=self._work, args=(policy, trial), name="search", daemon=True).start()

    def finishes_within(self, seconds: float) -> bool:
        return bool(wait([self.future], seconds).done)

    @property
    def failed(self) -> bool:
        return self.future.done() and self.future.exception() is not None

    def _work(self, policy: Policy, trial: Trial) -> None:
        try:
            self.future.set_result(search(trial.setup(policy), self._advance))
        except Exception as error:
            self.future.set_exception(error)

    def _advance(self, share: float) -> None:
        self.share, self.runs = share, self.runs + 1


_SEARCHES: dict[tuple[Policy, Trial], Search] = {}
_LOCK = Lock()


def shared_search(policy: Policy, trial: Trial) -> Search:
    """The one search for these settings, started now if nobody has asked before."""
    with _LOCK:
        known = _SEARCHES.get((policy, trial))
        if known is None or known.failed:
            known = _SEARCHES[policy, trial] = Search(policy, trial)
        return known


@lru_cache(maxsize=TRIALS * len(Fault))
def endings(trial: Trial, second: Fault) -> Mapping[tuple[Fault, Policy], Ending]:
    return grid(trial.setup(), (second,))


@lru_cache(maxsize=TRIALS * (len(Policy) + len(Fault)))
def _grid_html(trial: Trial, second: Fault, chosen: Policy | None, name: str) -> Markup:
    found, later = endings(trial, second), () if second is Fault.NONE else (second,)
    rows = [
        (label, [(p, found[fault, p], trial.link_to_run((fault, *later), p)) for p in Policy])
        for fault, label in FAULTS.items()
    ]
    return GridView(rows, COLUMNS, ENDINGS, chosen, trial.nouns, name).html()


def fault_grid(trial: Trial, second: Fault, *, chosen: Policy | None = None, key: str) -> None:
    """Each first fault against each policy. The `chosen` one is being searched beside it."""
    show(_grid_html(trial, second, chosen, key), key=key, kind="faultGrid", columns=len(Policy))


def instrument(link: Link[SearchSettings]) -> Callable[[], None]:
    """Draw it. The function returned waits for the search, so call that last of all."""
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
        slot = st.empty()
    search = shared_search(policy, trial)

    def finish() -> None:
        found = waited_for(policy, trial, slot)
        rows = promise_rows(found, policy, trial)
        view = PromisesView(COLUMNS[policy], HABITS[policy], found.runs, rows)
        with slot:
            show(view.html(), key="promises")

    if search.future.done():
        finish()
        return lambda: None
    slot.progress(search.share, _searching(policy))
    return finish


def slide(link: Link[SearchSettings]) -> Callable[[], None]:
    """The page in a talk. It is drawn at once, and the function returned keeps it up to date."""
    policy, trial = link.settings.policy, link.settings.trial
    draw = _beside_a_liar if link.view.tab else _few_rows
    if link.view.tab:
        shared_search(LIAR, trial).future.result()  # it sends one request, so it has few runs
    search = shared_search(policy, trial)
    had_ended = search.future.done()
    show(draw(policy, trial, search), key="slide")
    slot = st.empty()

    def finish() -> None:
        # A key serves once in a run, so each redrawing arrives in an empty view of its own.
        for turn in count():
            ended = search.finishes_within(POLL_SECONDS)
            with slot:
                html = draw(policy, trial, search)
                show(Markup(), key=f"redraw-{turn}", kind="redraw", view="slide", redrawn=html)
            if ended:
                return

    return (lambda: None) if had_ended else finish


def _few_rows(policy: Policy, trial: Trial, search: Search) -> Markup:
    policies = tuple(dict.fromkeys((policy, *SLIDE_POLICIES)))
    single = {FAULTS[fault]: _row(trial, (fault,), policies) for fault in SLIDE_FAULTS}
    found, runs = None, search.runs
    if search.future.done():
        result = search.future.result()
        found = {_story(each): _row(trial, each, policies) for each in result.violations.values()}
        runs = result.runs
    return FewRowsView([COLUMNS[each] for each in policies], single, found, runs, ENDINGS).html()


@lru_cache(maxsize=256)
def _row(trial: Trial, faults: Schedule, policies: tuple[Policy, ...]) -> tuple[Ending, ...]:
    return tuple(ending_of(play(replace(trial.setup(each), faults=faults))) for each in policies)


def _beside_a_liar(policy: Policy, trial: Trial, search: Search) -> Markup:
    both = _searched(policy, trial, search), _searched(LIAR, trial, shared_search(LIAR, trial))
    return macro("lessons/every_failure/view.html", "side_by_side")(both, trial.nouns)


def _searched(policy: Policy, trial: Trial, search: Search) -> Searched:
    if not search.future.done():
        return Searched(policy, COLUMNS[policy], search.runs, False, None)
    found, promise, lie = search.future.result(), Property.NO_FALSE_CONFIRMATION, None
    if promise in found.violations:
        lie = _counterexample(policy, trial, promise, found.violations[promise])
    return Searched(policy, COLUMNS[policy], found.runs, True, lie and (_story(lie[0]), lie[1]))


def waited_for(policy: Policy, trial: Trial, slot: Any) -> Exploration:
    """Each update of the bar is also a point at which Streamlit can start a newer rerun."""
    search = shared_search(policy, trial)
    while not search.finishes_within(POLL_SECONDS):
        slot.progress(search.share, _searching(policy))
    return search.future.result()


def promise_rows(found: Exploration, policy: Policy, trial: Trial) -> list[PromiseRow]:
    told = {name: _told(policy, trial, name, faults) for name, faults in found.violations.items()}
    return [(trial.nouns.fill(PROMISES[name]), *told.get(name, ("", ""))) for name in Property]


@lru_cache(maxsize=TRIALS * len(Policy) * len(Property))
def _counterexample(
    policy: Policy, trial: Trial, name: Property, found: Schedule
) -> tuple[Schedule, Run]:
    return clearest_counterexample(trial.setup(policy), name, found)


def _story(faults: Schedule) -> str:
    first, *later = (FAULTS[fault] for fault in faults or (Fault.NONE,))
    return ", then ".join([first, *(text[0].lower() + text[1:] for text in later)])


@lru_cache(maxsize=TRIALS * len(Policy) * len(Property))
def _told(policy: Policy, trial: Trial, name: Property, found: Schedule) -> tuple[str, str]:
    """The link opens the run at the step where the promise breaks."""
    faults, run = _counterexample(policy, trial, name, found)
    step = sum(is_a_step(event, run) for event in events_until_broken(run, name))
    return _story(faults), trial.link_to_run(faults, policy, step)


def _searching(policy: Policy) -> str:
    return f"Trying every schedule of faults against “{COLUMNS[policy]}”…"
