"""Which faults hit each round. The player is told only after reporting."""

from random import Random

from ..explore import Schedule
from ..names import Fault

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
# A ticket bought by someone else would be a cost that no choice could avoid.
_RANDOM = tuple(fault for fault in Fault if fault not in {Fault.NONE, Fault.OTHER_WRITER})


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
