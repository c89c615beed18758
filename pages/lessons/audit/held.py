"""A visitor's own transcript. It is kept only in their session, and a long one waits its turn."""

from dataclasses import dataclass
from functools import partial

import streamlit as st

from core.errors import InputError
from core.serving.queue import QueueFull
from core.serving.worker import WorkerStopped, in_worker
from core.transcripts.digest import Digest, digest

from ...shared.waiting import Sign, in_line, try_again

SHORT = 50_000  # characters or bytes: these take less to audit than a process takes to start


@dataclass
class Held:
    source: str
    given: bytes | str = ""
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
            self.report = self._audited(self.given, Sign(slot, "Reading your transcript…"))
        except InputError as error:
            self.problem = str(error)
        except (QueueFull, WorkerStopped) as error:
            self.report = None
            with slot:
                try_again(str(error), key="not-audited")
            return
        self.is_due = False

    def _audited(self, given: bytes | str, sign: Sign) -> Digest:
        if len(given) <= SHORT:
            return digest(given, self.ticked)
        with in_line(sign) as turn:
            turn.wait()
            return in_worker(partial(digest, given, self.ticked), turn.go_on)
