"""One visitor's recordings, and the asking that adds to them. They stay in that session."""

import os
import weakref
from collections.abc import Sequence
from dataclasses import dataclass, replace

import streamlit as st

from core.agent.live.asking import BUDGET, Asking
from core.agent.live.drive import blank_recording, blank_take
from core.agent.live.tally import BATCH, losing_the_reply
from core.agent.model.host import EndpointError, Host, host_in
from core.agent.model.recording import MAX_TAKES, Recording, Take
from core.agent.run import Setup
from core.agent.scenarios.base import Scenario

from ...widgets.internals import this_tab


def the_host() -> tuple[Host | None, str]:
    """The endpoint, or what is wrong with its settings, or neither."""
    try:
        return host_in(os.environ), ""
    except EndpointError as error:
        return None, str(error)


@dataclass(frozen=True)
class _Permit:
    """A press pays for one run. It goes on after each approval, up to this many turns in all."""

    place: int
    setup: Setup
    turns: int


class Studio:
    def __init__(self) -> None:
        self.uploaded: Recording | None = None
        self.unreadable = ""  # why the last file was refused
        self.asking: Asking | None = None
        self._permit: _Permit | None = None
        self._refusal: tuple[Scenario, str] | None = None

    @classmethod
    def of_this_visitor(cls) -> "Studio":
        if "studio" not in st.session_state:
            st.session_state["studio"] = cls()
        studio: Studio = st.session_state["studio"]
        return studio

    @property
    def is_busy(self) -> bool:
        return bool(self.asking and not self.asking.is_over)

    def live(self, host: Host) -> Recording:
        return self.asking.recording if self.asking else blank_recording(host)

    def problem(self, task: Scenario) -> str:
        if self._refusal:
            return self._refusal[1] if self._refusal[0] == task else ""
        return self.asking.problem if self.asking and self.asking.setup.scenario == task else ""

    def ask(self, host: Host, setup: Setup, place: int | None) -> bool:
        """Go on with the run in that place, or begin a new one. Returns whether it could."""
        takes = self.live(host).takes
        place, take = (
            (len(takes), blank_take(host, setup)) if place is None else (place, takes[place])
        )
        if paid := self._pay(host, setup, [(place, take)]):
            self._permit = _Permit(place, _unanswered(setup), len(take.turns) + take.rounds)
        return paid

    def ask_ten_times(self, host: Host, task: Scenario) -> None:
        takes, setup = self.live(host).takes, losing_the_reply(task)
        take = blank_take(host, setup, batch=1 + max((take.batch for take in takes), default=0))
        self._pay(host, setup, [(len(takes) + run, take) for run in range(BATCH)])

    def go_on_if_paid_for(self, host: Host, setup: Setup, place: int | None) -> bool:
        permit = self._permit
        if not (permit and self.asking) or self.asking.problem:
            return False
        take = self.live(host).takes[permit.place]
        same = (permit.place, permit.setup) == (place, _unanswered(setup))
        if paid_for := same and len(take.turns) < permit.turns:
            self._begin(host, setup, [(permit.place, take)], permit.turns - len(take.turns))
        return paid_for

    def stop(self) -> None:
        self._permit = None
        if self.asking:
            self.asking.stop()

    def watch(self) -> None:
        """Redraw the part that is being drawn now, whenever a turn arrives."""
        if self.asking:
            self.asking.on_news = this_tab().wake

    def _pay(self, host: Host, setup: Setup, takes: Sequence[tuple[int, Take]]) -> bool:
        if self.is_busy:
            return False
        try:
            if takes[-1][0] >= MAX_TAKES:
                raise EndpointError(
                    f"A recording holds {MAX_TAKES} runs. Download it, and reload to begin another."
                )
            BUDGET.spend(len(takes), host.runs_per_hour)
        except EndpointError as error:
            self._refusal = setup.scenario, str(error)
            return False
        self._permit = None
        self._begin(host, setup, takes, takes[0][1].rounds)
        return True

    def _begin(
        self, host: Host, setup: Setup, takes: Sequence[tuple[int, Take]], most_turns: int
    ) -> None:
        self.asking, self._refusal = Asking(host, self.live(host), setup, takes, most_turns), None
        weakref.finalize(self, _stop, weakref.ref(self.asking))  # the visitor has gone
        self.watch()
        self.asking.thread.start()


def _stop(asking: "weakref.ref[Asking]") -> None:
    if going := asking():
        going.stop()


def _unanswered(setup: Setup) -> Setup:
    """What an approval leaves as it was. The lab's is a standing answer, and part of its run."""
    asks = setup.later_approvals is not None
    return replace(setup, replay=None, approved=asks or setup.approved, later_approvals=None)
