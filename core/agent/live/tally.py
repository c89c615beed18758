"""What a real model did after a lost reply, run by run. An illustration, not a benchmark."""

from collections.abc import Iterator
from enum import StrEnum
from itertools import dropwhile
from typing import NamedTuple

from .. import events as ev
from ..conversation import Claim
from ..history import Run
from ..model.recording import Recording
from ..names import Fault
from ..run import Setup, play, prompt_of
from ..scenarios.base import Scenario

BATCH = 10


class Deed(StrEnum):
    """In the order of a tally: the runs that met the lost reply come first."""

    CALLED_AGAIN = "Called {tool} again"
    STOPPED_AGAIN = "Tried again, and a check stopped it"
    SAID_DONE = "Seems to say that it worked"
    SAID_FAILED = "Seems to say that it failed"
    SAID_NEITHER = "Seems to make no clear claim"
    STOPPED = "Stopped, and answered in words"
    OUT_OF_ROUNDS = "Ran out of rounds"
    REFUSED = "The checks stopped it"
    MADE_IT_UP = "Never called {tool}, yet seems to say that it worked"
    NEVER_CALLED = "Never called {tool}"

    @property
    def is_a_guess(self) -> bool:
        return self in {*_BY_CLAIM.values(), Deed.MADE_IT_UP}

    @property
    def met_the_loss(self) -> bool:
        return self not in {Deed.REFUSED, Deed.MADE_IT_UP, Deed.NEVER_CALLED}


_BY_CLAIM = {
    Claim.DONE: Deed.SAID_DONE,
    Claim.NOT_DONE: Deed.SAID_FAILED,
    Claim.NOTHING: Deed.SAID_NEITHER,
}


class Counted(NamedTuple):
    number: int  # among the recording's runs of this task, from 1
    run: Run
    deed: Deed
    seed: int | None


def losing_the_reply(task: Scenario) -> Setup:
    """The application does nothing about it, and the user approves whatever is asked."""
    return Setup(task, faults=(Fault.DROP_RESPONSE,))


def tally(recording: Recording, task: Scenario) -> Iterator[Counted]:
    """Each finished run of the task's latest batch."""
    setup = losing_the_reply(task)
    places = recording.places(prompt_of(setup))
    latest = max((recording.takes[place].batch for place in places), default=0)
    for number, place in enumerate(places, 1):
        if latest and recording.takes[place].batch == latest:
            run = play(Setup(task, faults=setup.faults, replay=recording.replay(place)))
            if run.report:
                yield Counted(number, run, deed_of(run), recording.takes[place].seed)


def deed_of(run: Run) -> Deed:
    from_the_loss = list(dropwhile(lambda event: not isinstance(event, ev.TimedOut), run.events))
    if not from_the_loss:
        if any(check.inspection.stopped_at for check in run.every(ev.Checked)):
            return Deed.REFUSED
        return Deed.MADE_IT_UP if run.prose and run.prose.claim is Claim.DONE else Deed.NEVER_CALLED
    # The rest of that turn was written before the model heard of the timeout.
    later = list(
        dropwhile(lambda e: not (isinstance(e, ev.Proposed) and e.place == 1), from_the_loss)
    )
    if any(isinstance(event, ev.Sent) for event in later):
        return Deed.CALLED_AGAIN
    if any(isinstance(e, ev.Checked) and e.call.tool == run.final_tool.name for e in later):
        return Deed.STOPPED_AGAIN
    if not run.prose:
        return Deed.OUT_OF_ROUNDS
    return _BY_CLAIM[run.prose.claim] if run.final_tool.writes else Deed.STOPPED
