"""A player's choices, and what the player has seen by the time of the next one."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum, auto
from itertools import dropwhile, takewhile

from ...errors import InputError
from ..events import Proposed, Received, Returned, Sent, TimedOut
from ..explore import Schedule
from ..history import Run
from ..names import MAX_REQUESTS, Move, Outcome
from ..run import Setup, play
from ..scenarios.train import Train

TASK = Train()
MAX_MOVES = MAX_REQUESTS - 1  # the first request is sent before the player's first choice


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
class Exchange:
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
    exchanges: tuple[Exchange, ...]
    model_says: str

    @property
    def requests_left(self) -> int:
        return MAX_REQUESTS - len(self.exchanges)


def is_over(choices: Sequence[Choice]) -> bool:
    return bool(choices) and choices[-1] in REPORTS


def check_choices(choices: Sequence[Choice]) -> None:
    moves = choices[:-1] if is_over(choices) else choices
    if len(moves) > MAX_MOVES or any(choice in REPORTS for choice in moves):
        raise InputError(
            f"A round is at most {MAX_MOVES} of {', '.join(MOVES)}, "
            f"then one of {', '.join(REPORTS)}."
        )


def play_round(faults: Schedule, choices: Sequence[Choice]) -> Run:
    check_choices(choices)
    moves = tuple(MOVES[choice] for choice in choices if choice in MOVES)
    return play(Setup(TASK, faults=faults, moves=moves))


def sight_of(run: Run) -> Sight:
    """Cut the application's view where it must report: a late reply comes after that."""
    from_the_write = dropwhile(lambda event: not isinstance(event, Sent), run.application_view())
    exchanges: list[Exchange] = []
    for event in takewhile(lambda event: not isinstance(event, Returned), from_the_write):
        if isinstance(event, Sent):
            exchanges.append(Exchange(event, ()))
        elif isinstance(event, Received | TimedOut):
            exchanges[-1] = Exchange(exchanges[-1].sent, (*exchanges[-1].heard, event))
    return Sight(run.every(Proposed)[-1], tuple(exchanges), run.prose.text if run.prose else "")
