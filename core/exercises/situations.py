"""Every run that any recovery could make, played once by `make record` and kept as a graph.

A search of one function takes seconds of the engine's time. A walk of this takes milliseconds.
"""

import gzip
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from pydantic import TypeAdapter

from ..agent.messages import NotFound, Receipt, Refusal, Reply, ServerError
from ..agent.names import MAX_REQUESTS, Fault, Move, Outcome
from ..agent.run import Setup, play
from ..agent.scenarios.train import TASK
from ..agent.search.explore import Schedule
from ..agent.world.service import template_of

FILE = Path(__file__).with_name("situations.json.gz")
REPLY_NAMES = {Receipt: "receipt", Refusal: "refusal", NotFound: "not_found", ServerError: "error"}
Seen = tuple[str, str | None]  # the outcome's name and the last reply's


@dataclass(frozen=True)
class Situation:
    """A request has met its fault. Runs that are alike from here on share one of these."""

    seen: Seen
    # How the run ends if nothing more is sent. Late messages still arrive.
    outcome: Outcome
    writes: int
    # For each move and then each fault, where it leads. Empty after the last request.
    onward: tuple[tuple[int, ...], ...]


@dataclass(frozen=True)
class Graph:
    situations: tuple[Situation, ...]
    first: tuple[int, ...]  # for each fault on the first request


_GRAPH = TypeAdapter(Graph)


def seen_as(outcome: Outcome, reply: Reply | None) -> Seen:
    return outcome.value, REPLY_NAMES[type(reply)] if reply else None


def play_them_all() -> Graph:
    places: dict[Situation, int] = {}
    template = template_of(TASK)

    def after(faults: Schedule, moves: tuple[Move, ...]) -> int:
        asked: list[Seen] = []

        def recovery(outcome: Outcome, reply: Reply | None) -> Move | None:
            asked.append(seen_as(outcome, reply))
            return (*moves, None)[len(asked) - 1]

        run = play(Setup(TASK, faults=faults, recovery=recovery), template=template)
        onward = tuple(
            tuple(after((*faults, fault), (*moves, move)) for fault in Fault)
            for move in (Move if len(faults) < MAX_REQUESTS else ())
        )
        situation = Situation(asked[-1], run.outcome, run.effects, onward)
        return places.setdefault(situation, len(places))

    first = tuple(after((fault,), ()) for fault in Fault)
    return Graph(tuple(places), first)


def record() -> None:
    FILE.write_bytes(gzip.compress(_GRAPH.dump_json(play_them_all()), mtime=0))


@cache
def recorded() -> Graph:
    return _GRAPH.validate_json(gzip.decompress(FILE.read_bytes()))
