"""The grid of single faults, and beside it the full search for one policy."""

from collections.abc import Callable, Mapping
from concurrent.futures import Future, wait
from functools import lru_cache, partial
from threading import Lock, Thread
from typing import Any

import streamlit as st
from markupsafe import Markup

from core.agent.names import Fault, Policy
from core.agent.search.explore import Exploration, Schedule, clearest_counterexample, search
from core.agent.search.grid import Ending, grid
from core.agent.search.properties import Property, events_until_broken

from ...shared.labels import FAULTS
from ...shared.narration import is_a_step
from ...widgets.controls import controls, menu
from ...widgets.link import Link
from ...widgets.markup import macro
from ...widgets.views import show
from .settings import SearchSettings, Waive, link_to_run, setup_of
from .text import COLUMNS, ENDINGS, GATES, HABITS, PROMISES


class Search:
    def __init__(self, policy: Policy, waive: Waive) -> None:
        self.share = 0.0
        self.future: Future[Exploration] = Future()
        Thread(target=self._work, args=(policy, waive), name="search", daemon=True).start()

    def finishes_within(self, seconds: float) -> bool:
        return bool(wait([self.future], seconds).done)

    @property
    def failed(self) -> bool:
        return self.future.done() and self.future.exception() is not None

    def _work(self, policy: Policy, waive: Waive) -> None:
        try:
            self.future.set_result(search(setup_of(policy, waive), self._advance))
        except Exception as error:
            self.future.set_exception(error)

    def _advance(self, share: float) -> None:
        self.share = share


_SEARCHES: dict[tuple[Policy, Waive], Search] = {}  # at most eight policies times four gates
_LOCK = Lock()


def shared_search(policy: Policy, waive: Waive) -> Search:
    """The one search for these settings, started now if nobody has asked before."""
    with _LOCK:
        known = _SEARCHES.get((policy, waive))
        if known is None or known.failed:
            known = _SEARCHES[policy, waive] = Search(policy, waive)
        return known


Here = Link[SearchSettings]
view = partial(macro, "lessons/every_failure/view.html")
POLL_SECONDS = 0.15


@lru_cache(maxsize=len(GATES) * len(Fault))
def endings(waive: Waive, second: Fault) -> Mapping[tuple[Fault, Policy], Ending]:
    return grid(setup_of(waive=waive), (second,))


@lru_cache(maxsize=len(GATES) * len(Policy))
def grid_html(policy: Policy, waive: Waive) -> Markup:
    found = endings(waive, Fault.NONE)
    rows = [
        (label, [(p, found[fault, p], link_to_run((fault,), p, waive)) for p in Policy])
        for fault, label in FAULTS.items()
    ]
    return view("fault_grid")(rows, COLUMNS, ENDINGS, policy)


def instrument(link: Here) -> Callable[[], None]:
    """Draw it. The function returned waits for the search, so call that last of all."""
    policy, waive = link.settings.policy, link.settings.waive
    with st.container(key="every-instrument"):
        left, right = st.columns([8, 5])
    with left:
        show(grid_html(policy, waive), key="fault-grid", kind="faultGrid", columns=len(Policy))
    with right:
        with controls():
            menu("Policy to search", COLUMNS, link.bind("policy"))
            menu("Remove a gate condition", GATES, link.bind("waive"))
        slot = st.empty()
    search = shared_search(policy, waive)

    def finish() -> None:
        found = waited_for(policy, waive, slot)
        rows = promise_rows(found, policy, waive)
        with slot:
            show(
                view("promises")(COLUMNS[policy], HABITS[policy], found.runs, rows), key="promises"
            )

    if search.future.done():
        finish()
        return lambda: None
    slot.progress(search.share, _searching(policy))
    return finish


def waited_for(policy: Policy, waive: Waive, slot: Any) -> Exploration:
    """Each update of the bar is also a point at which Streamlit can start a newer rerun."""
    search = shared_search(policy, waive)
    while not search.finishes_within(POLL_SECONDS):
        slot.progress(search.share, _searching(policy))
    return search.future.result()


def promise_rows(found: Exploration, policy: Policy, waive: Waive) -> list[tuple[str, str, str]]:
    """Each promise, and if it is broken the shortest counterexample: in words, and as a link."""

    told = {name: _told(policy, waive, name, faults) for name, faults in found.violations.items()}
    return [(PROMISES[name], *told.get(name, ("", ""))) for name in Property]


@lru_cache(maxsize=len(GATES) * len(Policy) * len(Property))
def _told(policy: Policy, waive: Waive, name: Property, found: Schedule) -> tuple[str, str]:
    """The link opens the run at the step where the promise breaks."""
    faults, run = clearest_counterexample(setup_of(policy, waive), name, found)
    first, *later = (FAULTS[fault] for fault in faults or (Fault.NONE,))
    story = ", then ".join([first, *(text[0].lower() + text[1:] for text in later)])
    step = sum(is_a_step(event, run) for event in events_until_broken(run, name))
    return story, link_to_run(faults, policy, waive, step)


def _searching(policy: Policy) -> str:
    return f"Trying every schedule of faults against “{COLUMNS[policy]}”…"
