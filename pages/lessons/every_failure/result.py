"""A search's result on the page: the recording, or a live search that the visitor asked for."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import streamlit as st
from markupsafe import Markup

from core.agent.search.recorded import Found
from core.serving.queue import QueueFull

from ...shared.waiting import Sign
from ...widgets.link import Link
from ...widgets.views import redraw, show
from .again import Abandoned, LiveSearch, live_search
from .settings import SearchSettings

POLL_SECONDS = 0.25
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
    first = _result_of(search, recording)
    show(draw(first), key=key, on_action=ask)
    messenger, sign = st.empty(), Sign(st.empty())

    def finish() -> None:
        shown = first
        with search.watched():
            while not shown.found:
                search.ends_within(POLL_SECONDS)
                result = _result_of(search, recording)
                sign.watch(result.place)
                if result != shown:
                    redraw(key, messenger, draw(shown := result))

    return None if first.found else finish


def _result_of(search: LiveSearch | None, recording: Found) -> Result:
    recorded = Result(recording.runs, recording)
    if search is None:
        return recorded
    if not search.future.done():
        return Result(search.runs, None, search.place)
    try:
        found = search.future.result()
    except QueueFull as error:
        return replace(recorded, problem=str(error))
    except Abandoned:
        return recorded
    return Result(found.runs, found, seconds=search.seconds, is_as_recorded=found == recording)
