"""A visitor's own transcript. It is kept only in their session, and a long one waits its turn."""

import zlib
from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import dataclass
from functools import partial
from typing import TypeVar

import streamlit as st

from core.errors import InputError
from core.serving.queue import QUEUE, QueueFull, Turn
from core.serving.worker import WorkerStopped, in_worker
from core.transcripts.digest import Digest, digest, packed_report

from ...shared.waiting import Sign, in_line, try_again
from ...widgets.internals import this_tab

Result = TypeVar("Result")
SHORT = 50_000  # characters or bytes: these take less to audit than a process takes to start


@dataclass
class Held:
    source: str
    given: bytes | str | None = None
    ticked: frozenset[str] | None = None  # their tools' names stay out of the link
    is_due: bool = False  # a callback cannot show a wait, so the script makes the audit
    report: Digest | None = None
    problem: str = ""

    def audit_if_due(self) -> None:
        """If the visitor's connection drops meanwhile, it is still due when they are back."""
        slot = st.empty()
        if not self.is_due:
            return
        try:
            self.report = self._made(digest, in_line(Sign(slot, "Reading your transcript…")))
        except InputError as error:
            self.problem = str(error)
        except (QueueFull, WorkerStopped) as error:
            self.report = None
            with slot:
                try_again(str(error), key="not-audited")
            return
        self.is_due = False

    def download(self) -> Callable[[], bytes]:
        """Streamlit calls this outside the page's script, once the button is pressed."""
        tab = this_tab().anywhere()

        def watch(place: int) -> None:
            if not tab.is_here:
                raise ConnectionAbortedError("The visitor left before their report was made.")

        return lambda: zlib.decompress(self._made(packed_report, QUEUE.turn(watch)))

    def _made(self, make: Callable[..., Result], line: AbstractContextManager[Turn]) -> Result:
        work = partial(make, self.given, self.ticked)
        if len(self.given or "") <= SHORT:
            return work()
        with line as turn:
            turn.wait()
            return in_worker(work, turn.go_on)
