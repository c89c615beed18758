"""next_move(outcome, last_reply), held to two promises under every schedule of faults."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import product
from typing import NamedTuple

from ..agent.events import Received, Returned, Sent, TimedOut
from ..agent.messages import Reply
from ..agent.names import MAX_REQUESTS, Fault, Move, Outcome
from ..agent.run import Setup, play
from ..agent.scenarios.train import TASK
from ..agent.search.explore import Schedule
from .situations import REPLY_NAMES, Seen, Situation, recorded, seen_as
from .types import Asked, CodeCheck, Exercise, Function, Mistake, written

STOP = "stop"
MOVES = (STOP, *(move.value for move in Move))
OUTCOMES = ("UNKNOWN", "CONFIRMED", "PENDING", "REJECTED")
CASES: list[Seen] = list(product(OUTCOMES, (None, *REPLY_NAMES.values())))
_SINGLE_LOSSES = ((Fault.DROP_REQUEST,), (Fault.DROP_RESPONSE,))
_FAULTS, _MOVES = tuple(Fault), tuple(Move)
_MISHAPS = {
    Fault.DROP_REQUEST: "the {nth} request is lost",
    Fault.DROP_RESPONSE: "the {nth} reply is lost",
    Fault.DELAY_REQUEST: "the {nth} request is delayed",
    Fault.DELAY_RESPONSE: "the {nth} reply is delayed",
    Fault.DUPLICATE_REQUEST: "the {nth} request arrives twice",
    Fault.REJECT: "the {nth} request is refused",
    Fault.QUEUE: "the {nth} request is accepted for later",
    Fault.QUEUE_THEN_FAIL: "the {nth} request is accepted but fails later",
    Fault.CRASH_BEFORE_COMMIT: "the railway crashes before saving the {nth} request",
    Fault.CRASH_AFTER_COMMIT: "the railway crashes after handling the {nth} request",
    Fault.WRONG_RECEIPT: "the {nth} reply is another operation’s receipt",
    Fault.FORGED_RECEIPT: "the {nth} reply is forged",
    Fault.LATE_TIMEOUT: "a timeout follows the {nth} reply",
    Fault.OTHER_WRITER: "someone else books while the {nth} request is lost",
    Fault.FORGET_IDS: "the railway forgets its ids before the {nth} request",
}
_ORDINALS = ("first", "second", "third")


class Ending(NamedTuple):
    schedule: Schedule  # one fault for each request that was sent
    situation: Situation

    @property
    def faults(self) -> Schedule:
        return tuple(fault for fault in self.schedule if fault is not Fault.NONE)

    @property
    def writes_twice(self) -> bool:
        return self.situation.writes > 1 and Fault.FORGET_IDS not in self.schedule

    @property
    def gives_up(self) -> bool:
        return self.faults in _SINGLE_LOSSES and self.situation.outcome is not Outcome.CONFIRMED


def in_words(case: Seen) -> str:
    return f"outcome {written(case[0])} and last_reply {written(case[1])}"


def every_ending(function: Function) -> list[Ending]:
    """Each distinct run. The function is asked only what some run asks it."""
    graph, endings = recorded(), []
    waiting: list[tuple[Schedule, tuple[int, ...]]] = [((), graph.first)]
    for earlier, places in waiting:  # it grows, so the shortest runs come first
        for fault, place in zip(_FAULTS, places, strict=True):
            schedule, situation = (*earlier, fault), graph.situations[place]
            if situation.onward and (move := _move(function, situation.seen)):
                waiting.append((schedule, situation.onward[_MOVES.index(move)]))
            else:
                endings.append(Ending(schedule, situation))
    return endings


def judge(function: Function) -> CodeCheck:
    endings = every_ending(function)
    if broken := [ending for ending in endings if ending.writes_twice or ending.gives_up]:
        smallest = min(broken, key=lambda ending: (len(ending.faults), not ending.writes_twice))
        failed = _with_a_run(CodeCheck(False, ""), function, smallest.schedule)
        return replace(failed, message=_blame(smallest, failed.calls))
    doubled = sum(ending.situation.writes > 1 for ending in endings)
    forgetting = f", where yours books twice in {doubled:,} of those runs" if doubled else ""
    passed = CodeCheck(
        True,
        f"Under all {len(Fault) ** MAX_REQUESTS:,} schedules of faults, which make "
        f"{len(endings):,} different runs, your function never books twice while the railway "
        "remembers ids, and it reaches CONFIRMED after any single lost request or reply. "
        f"Not checked: a railway that forgets ids{forgetting}; a fourth request; two faults on "
        "one request; a crash of the application; and whether each request was needed.",
    )
    return _with_a_run(passed, function, (Fault.DROP_RESPONSE,))


def _move(function: Function, seen: Seen) -> Move | None:
    answer = function(seen)
    if answer not in MOVES:
        allowed = f"{', '.join(map(written, MOVES[:-1]))} or {written(MOVES[-1])}"
        message = f"Given {in_words(seen)}, your function returns {written(answer)}, "
        raise Mistake(f"{message}and it must return {allowed}.", None, Asked(seen, answer))
    return None if answer == STOP else Move(str(answer))


def _blame(ending: Ending, calls: tuple[Asked, ...]) -> str:
    mishaps = [
        _MISHAPS[fault].format(nth=nth)
        for fault, nth in zip(ending.schedule, _ORDINALS, strict=False)
        if fault is not Fault.NONE
    ]
    moves = [written(call.answer) for call in calls]
    result = f"the run ends {ending.situation.outcome} and not CONFIRMED"
    if ending.writes_twice:
        moves = [move for move in moves if move != written(STOP)]
        result = f"the railway books {('two', 'three')[ending.situation.writes - 2]} tickets"
    return (
        f"When {' and '.join(mishaps) or 'nothing goes wrong'}, "
        f"your function answers {' and then '.join(moves)}, so {result}."
    )


def _with_a_run(check: CodeCheck, function: Function, schedule: Schedule) -> CodeCheck:
    asked: list[Seen] = []

    def recovery(outcome: Outcome, reply: Reply | None) -> Move | None:
        if len(asked) == MAX_REQUESTS - 1:
            return None
        asked.append(seen_as(outcome, reply))
        return _move(function, asked[-1])

    run = play(Setup(TASK, faults=schedule, recovery=recovery))

    def moments() -> Iterator[int]:
        """The last thing that each request brought."""
        for place, (event, following) in enumerate(zip(run.events, run.events[1:], strict=False)):
            if isinstance(event, Received | TimedOut) and isinstance(following, Sent | Returned):
                yield place

    places = zip(asked, moments(), strict=False)
    calls = tuple(Asked(seen, function(seen), event=place) for seen, place in places)
    return replace(check, run=run, calls=calls)


EXERCISE = Exercise("next_move", ("outcome", "last_reply"), CASES, in_words, judge)
