"""A search's result on the page: the recording, or a live search that the visitor asked for."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from threading import Lock

import streamlit as st
from markupsafe import Markup

from core.agent.run import Setup
from core.agent.search.recorded import Found, find
from core.serving.job import Job
from core.serving.queue import QueueFull

from ...shared.waiting import follow
from ...widgets.link import Link
from ...widgets.views import redraw, show
from .settings import SearchSettings

Finish = Callable[[], None] | None  # follows a live search to its end, so call it last of all
_ASKED = "search-again"


@dataclass(frozen=True)
class Result:
    runs: int
    found: Found | None  # None while a live search is under way
    place: int = 0  # in the server's queue
    seconds: float | None = None  # None for the recording
    is_as_recorded: bool = True
    problem: str = ""


class LiveSearch(Job[Found]):
    def __init__(self, setup: Setup) -> None:
        self.runs = 0

        def search(go_on: Callable[[], None]) -> Found:
            def count(share: float) -> None:
                go_on()
                self.runs += 1

            return find(setup, count)

        super().__init__(search)


_LATEST: dict[Setup, LiveSearch] = {}  # bounded by the page's menus
_LOCK = Lock()


def live_search(setup: Setup) -> LiveSearch:
    """The one that is under way for these settings, whoever began it, or else a new one."""
    with _LOCK:
        if setup not in _LATEST or _LATEST[setup].future.done():
            _LATEST[setup] = LiveSearch(setup)
        return _LATEST[setup]


def show_result(
    link: Link[SearchSettings], draw: Callable[[Result], Markup], *, key: str
) -> Finish:
    policy, trial = link.settings.policy, link.settings.trial
    recording, about = trial.survey.searches[policy], (link.visit, policy, trial)

    def ask(action: str) -> None:
        st.session_state[_ASKED] = about, None

    asked_about, search = st.session_state.get(_ASKED, (None, None))
    if asked_about != about:
        asked_about = search = None
    elif search is None or search.was_abandoned:  # as when their connection is lost
        search = live_search(trial.setup(policy))
    st.session_state[_ASKED] = asked_about, search
    shown = _result_of(search, recording)
    show(draw(shown), key=key, on_action=ask)
    messenger = st.empty()

    def count_on() -> None:
        nonlocal shown
        if (result := _result_of(search, recording)) != shown:
            redraw(key, messenger, draw(shown := result))

    return None if shown.found else lambda: follow(search, on_tick=count_on)


def _result_of(search: LiveSearch | None, recording: Found) -> Result:
    recorded = Result(recording.runs, recording)
    if search is None:
        return recorded
    if not search.future.done() or search.was_abandoned:
        return Result(search.runs, None, search.place)
    try:
        found = search.future.result()
    except QueueFull as error:
        return replace(recorded, problem=str(error))
    return Result(found.runs, found, seconds=search.seconds, is_as_recorded=found == recording)
