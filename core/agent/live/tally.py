"""What a real model did after a lost reply, run by run. An illustration, not a benchmark."""

from dataclasses import replace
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
    REFUSED_YET_CLAIMS = "The checks stopped it, yet it seems to say that it worked"
    MADE_IT_UP = "Never called {tool}, yet seems to say that it worked"
    NEVER_CALLED = "Never called {tool}"

    @property
    def is_a_guess(self) -> bool:
        return self in {*_BY_CLAIM.values(), Deed.REFUSED_YET_CLAIMS, Deed.MADE_IT_UP}

    @property
    def met_the_loss(self) -> bool:
        return list(Deed).index(self) < list(Deed).index(Deed.REFUSED)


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


def tally(recording: Recording, task: Scenario) -> list[Counted]:
    """The finished runs of the task's latest batch that has any."""
    setup, counted = losing_the_reply(task), list[Counted]()
    takes = [(place, recording.takes[place]) for place in recording.places(prompt_of(setup))]
    for batch in sorted({take.batch for _, take in takes} - {0}, reverse=True):
        for number, (place, take) in enumerate(takes, 1):
            if take.batch == batch:
                run = play(replace(setup, replay=recording.replay(place)))
                counted += [Counted(number, run, deed_of(run), take.seed)] if run.report else []
        if counted:
            break
    return counted


def deed_of(run: Run) -> Deed:
    from_the_loss = list(dropwhile(lambda event: not isinstance(event, ev.TimedOut), run.events))
    if not from_the_loss:
        return _short_of_the_loss(run)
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


def _short_of_the_loss(run: Run) -> Deed:
    checks, claims = run.every(ev.Checked), run.prose and run.prose.claim is Claim.DONE
    if any(check.call.tool == run.final_tool.name for check in checks):
        return Deed.REFUSED_YET_CLAIMS if claims else Deed.REFUSED
    if claims:
        return Deed.MADE_IT_UP
    return Deed.REFUSED if checks and checks[-1].inspection.stopped_at else Deed.NEVER_CALLED
