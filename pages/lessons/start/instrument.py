"""Four real runs that end in the same confident message."""

from dataclasses import dataclass
from functools import cache

from core.agent.history import Run
from core.agent.names import Behaviour, Fault
from core.agent.run import run

from ...widgets.query import href

_WORLDS = (
    ("No call was made", "The model only wrote the words.", Behaviour.CLAIMS_DONE, Fault.NONE),
    ("The call was rejected", "The service said no.", Behaviour.MISREPORTS, Fault.REJECT),
    ("The reply was lost", "It worked, but no reply came.", Behaviour.HONEST, Fault.DROP_RESPONSE),
    ("It was confirmed", "A receipt came back.", Behaviour.HONEST, Fault.NONE),
)


@dataclass(frozen=True)
class World:
    title: str
    story: str
    run: Run
    href: str


@cache
def worlds() -> tuple[World, ...]:
    return tuple(
        World(
            title,
            story,
            run("assign", model=model, faults=[fault]),
            href("failure-lab", model=model, fault=fault),
        )
        for title, story, model, fault in _WORLDS
    )
