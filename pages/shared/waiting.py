"""A visitor's turn in the server's queue, with their place on the screen."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

import streamlit as st
from markupsafe import Markup
from streamlit.delta_generator import DeltaGenerator

from core.serving.job import Job
from core.serving.queue import QUEUE, WATCH_SECONDS, Turn

from ..widgets.internals import stop_if_asked
from ..widgets.markup import macro
from ..widgets.views import redraw, show, unused_key

_view = partial(macro, "shared/waiting.html")


class Sign:
    """Stands over the page, so that it is in view and nothing moves under a finger."""

    def __init__(self, slot: DeltaGenerator, doing: str = "") -> None:
        """With no words for what is being done, it goes as soon as the wait is over."""
        self._slot, self._doing = slot, doing
        self._shown: tuple[str, DeltaGenerator] | None = None
        self._place = 0

    def watch(self, place: int) -> None:
        stop_if_asked()
        if not place and not self._doing:
            self.take_down()
        elif self._shown is None:
            key = unused_key("sign")
            with self._slot.container(key=f"over-{key}"):
                show(self._html(place), key=key)
                self._shown = key, st.empty()
        elif place != self._place:
            redraw(*self._shown, self._html(place))
        self._place = place

    def take_down(self) -> None:
        if self._shown:
            self._slot.empty()
        self._shown = None

    def _html(self, place: int) -> Markup:
        return _view("sign")(place, self._doing, self._shown is None)


@contextmanager
def in_line(sign: Sign) -> Iterator[Turn]:
    try:
        with QUEUE.turn(sign.watch) as turn:
            yield turn
    except Exception:  # not Streamlit's own stop, after which nothing may be drawn
        sign.take_down()
        raise
    sign.take_down()


def follow(job: Job[Any], doing: str = "", on_tick: Callable[[], None] = lambda: None) -> None:
    """Wait for a job. Call this last of all, so that the page is whole and usable meanwhile."""
    show(Markup(), key="page-is-whole")
    sign = Sign(st.empty(), doing)
    with job.watched():
        while not job.future.done():
            sign.watch(job.place)
            on_tick()
            job.ends_within(WATCH_SECONDS)
    st.rerun()  # to draw its result, or to start it again if it was abandoned


def try_again(why: str, *, key: str, can_retry: bool = True) -> None:
    # The click itself reruns the page, which asks again.
    show(_view("try_again")(why, can_retry), key=key, on_action=lambda action: None)
