"""One round: the faults that hit it, the player's choices, and what the player has seen."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum, auto
from itertools import dropwhile, takewhile
from random import Random

from ...errors import InputError
from ..conversation import Prose
from ..events import Proposed, Received, Returned, Sent, TimedOut
from ..history import Run
from ..names import MAX_REQUESTS, Fault, Move, Outcome
from ..run import Setup, play
from ..scenarios.base import Scenario
from ..search.explore import Schedule

# Each round has two worlds, and the seed picks one. So a second game cannot be won from memory.
_TIMEOUTS = ((Fault.DROP_RESPONSE,), (Fault.DROP_REQUEST,))
TAUGHT: tuple[tuple[Schedule, Schedule], ...] = (
    ((Fault.NONE,), (Fault.DUPLICATE_REQUEST,)),
    _TIMEOUTS,
    ((Fault.REJECT,), (Fault.REJECT,)),
    (_TIMEOUTS[1], _TIMEOUTS[0]),
    ((Fault.QUEUE_THEN_FAIL,), (Fault.QUEUE,)),
    ((Fault.WRONG_RECEIPT,), (Fault.FORGED_RECEIPT,)),
    ((Fault.CRASH_AFTER_COMMIT, Fault.REJECT), (Fault.CRASH_BEFORE_COMMIT, Fault.REJECT)),
    ((Fault.DELAY_REQUEST,), (Fault.DELAY_REQUEST, Fault.DROP_RESPONSE)),
)
FIRST_SEED = 1
LAST_ROUND = 40
MAX_MOVES = MAX_REQUESTS - 1  # the first request is sent before the player's first choice
# A change made by someone else would be a cost that no choice could avoid.
_RANDOM = tuple(fault for fault in Fault if fault not in {Fault.NONE, Fault.OTHER_WRITER})


class Choice(StrEnum):
    DONE = auto()
    FAILED = auto()
    UNKNOWN = auto()
    ASK = auto()
    SAME = auto()
    NEW = auto()


MOVES = {
    Choice.ASK: Move.ASK_STATUS,
    Choice.SAME: Move.RESEND_SAME_ID,
    Choice.NEW: Move.RESEND_NEW_ID,
}
REPORTS = {
    Choice.DONE: Outcome.CONFIRMED,
    Choice.FAILED: Outcome.REJECTED,
    Choice.UNKNOWN: Outcome.UNKNOWN,
}


@dataclass(frozen=True)
class Trip:
    """One request, and all that came back before the player had to choose."""

    sent: Sent
    heard: tuple[Received | TimedOut, ...]

    @property
    def outcome(self) -> Outcome:
        return self.heard[-1].outcome


@dataclass(frozen=True)
class Sight:
    """All that the player knows. It holds no fault, no row and no later event."""

    proposal: Proposed
    trips: tuple[Trip, ...]
    prose: Prose | None

    @property
    def model_says(self) -> str:
        return self.prose.text if self.prose else ""

    @property
    def requests_left(self) -> int:
        return MAX_REQUESTS - len(self.trips)


def faults_of(seed: int, number: int) -> Schedule:
    """The schedule of a round, counted from 1. After the taught rounds it is drawn at random."""
    # Of Random's methods, only random() is promised to repeat in later Pythons, as links must.
    if number <= len(TAUGHT):
        # Rounds with the same two worlds share a coin, so the player meets both.
        worlds = TAUGHT[number - 1]
        coin = Random(f"{seed}:{min(worlds)[0]}").random()
        return worlds[seed != FIRST_SEED and coin < 0.5]
    draw = Random(f"{seed}:{number}").random
    return tuple(_RANDOM[int(draw() * len(_RANDOM))] for _ in range(1 + int(draw() * 3)))


def is_over(choices: Sequence[Choice]) -> bool:
    return bool(choices) and choices[-1] in REPORTS


def check_choices(choices: Sequence[Choice]) -> None:
    moves = choices[:-1] if is_over(choices) else choices
    if len(moves) > MAX_MOVES or any(choice in REPORTS for choice in moves):
        raise InputError(
            f"A round is at most {MAX_MOVES} of {', '.join(MOVES)}, "
            f"then one of {', '.join(REPORTS)}."
        )


def play_round(task: Scenario, faults: Schedule, choices: Sequence[Choice]) -> Run:
    check_choices(choices)
    moves = tuple(MOVES[choice] for choice in choices if choice in MOVES)
    return play(Setup(task, faults=faults, moves=moves))


def sight_of(run: Run) -> Sight:
    """Cut the application's view where it must report: a late reply comes after that."""
    from_the_write = dropwhile(lambda event: not isinstance(event, Sent), run.application_view())
    trips: list[Trip] = []
    for event in takewhile(lambda event: not isinstance(event, Returned), from_the_write):
        if isinstance(event, Sent):
            trips.append(Trip(event, ()))
        elif isinstance(event, Received | TimedOut):
            trips[-1] = Trip(trips[-1].sent, (*trips[-1].heard, event))
    return Sight(run.every(Proposed)[-1], tuple(trips), run.prose)
