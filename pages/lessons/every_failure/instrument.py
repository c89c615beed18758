"""The grid of single faults, and beside it the full search for one policy."""

from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Future, wait
from dataclasses import dataclass
from functools import lru_cache
from threading import Lock, Thread
from typing import Any

import streamlit as st
from markupsafe import Markup

from core.agent.names import Fault, Policy
from core.agent.scenarios.base import Nouns
from core.agent.search.explore import Exploration, Schedule, clearest_counterexample, search
from core.agent.search.grid import Ending, grid
from core.agent.search.properties import Property, events_until_broken

from ...shared.labels import FAULTS, WRITING_TASKS
from ...shared.narration import is_a_step
from ...widgets.controls import controls, menu
from ...widgets.link import Link
from ...widgets.markup import View
from ...widgets.views import show
from .settings import SearchSettings, Trial
from .text import COLUMNS, ENDINGS, GATES, HABITS, PROMISES

POLL_SECONDS = 0.15
TRIALS = len(WRITING_TASKS) * len(GATES)  # with the policies and faults, this bounds every cache
PromiseRow = tuple[str, str, str]  # a promise, and any counterexample: in words, and as a link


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


class Search:
    """Runs once per process, on a thread that belongs to no visitor.

    Streamlit stops a visitor's script when they leave or press something. A search inside that
    script would be thrown away, and begun again by the next visitor.
    """

    def __init__(self, policy: Policy, trial: Trial) -> None:
        self.share = 0.0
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
        self.share = share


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
def _told(policy: Policy, trial: Trial, name: Property, found: Schedule) -> tuple[str, str]:
    """The link opens the run at the step where the promise breaks."""
    faults, run = clearest_counterexample(trial.setup(policy), name, found)
    first, *later = (FAULTS[fault] for fault in faults or (Fault.NONE,))
    story = ", then ".join([first, *(text[0].lower() + text[1:] for text in later)])
    step = sum(is_a_step(event, run) for event in events_until_broken(run, name))
    return story, trial.link_to_run(faults, policy, step)


def _searching(policy: Policy) -> str:
    return f"Trying every schedule of faults against “{COLUMNS[policy]}”…"
