"""may_report_confirmed(expected, receipt), held to every way in which a receipt can be wrong."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import combinations
from typing import NamedTuple

from ..agent import messages
from ..agent.application.gate import Attempt, Evidence, Gate
from ..agent.events import Received, TimedOut
from ..agent.history import Run
from ..agent.messages import ReceiptState
from ..agent.names import Condition, Fault, Outcome, Policy
from ..agent.run import Setup, play
from ..agent.scenarios.assign import TASK
from .types import Asked, CodeCheck, Exercise, Function, Mistake, written


class Expected(NamedTuple):
    operation_id: str
    issue_id: str
    team_id: str


class Receipt(NamedTuple):
    operation_id: str
    issue_id: str
    team_id: str
    state: str


GateCase = tuple[Expected, Receipt | None]
STATES = ("committed", "accepted", "failed")
# The first two are the engine's own values, so that a run can show them.
_OURS, _THEIRS = Expected("op-1", "I-104", "birch"), Expected("op-77", "I-231", "cedar")
_TASKS = (
    (_OURS, _THEIRS),
    (Expected("op-30", "I-88", "cedar"), _OURS),
    (Expected("op-52", "I-7", "atlas"), _THEIRS),
)
_WHY_NOT = {
    "accepted": "which is only a promise to try",
    "failed": "so it reports failed work as CONFIRMED",
    "operation_id": "so it takes another operation’s proof for ours",
    "issue_id": "so it confirms a change to another issue",
    "team_id": "so it confirms a change for another team",
}


def _receipts(ours: Expected, theirs: Expected) -> Iterator[Receipt | None]:
    yield None
    for state in STATES:
        right = Receipt(*ours, state)
        for size in range(len(ours) + 1):
            for names in combinations(Expected._fields, size):
                yield right._replace(**{name: getattr(theirs, name) for name in names})
        # Near misses, which `in` and `startswith` let through.
        for name, value in ours._asdict().items():
            yield from (right._replace(**{name: near}) for near in (f"{value}0", value[:-1]))


def flaws(expected: Expected, receipt: Receipt) -> list[str]:
    """The fields that keep a receipt from being proof."""
    right = Receipt(*expected, STATES[0])._asdict()
    return [name for name, value in receipt._asdict().items() if value != right[name]]


def _size(case: GateCase) -> tuple[int, bool, bool]:
    expected, receipt = case
    wrong = flaws(expected, receipt) if receipt else []
    is_near = any(getattr(receipt, name) not in (*_THEIRS, *STATES) for name in wrong)
    return max(len(wrong), 1), expected != _OURS, is_near


CASES = sorted(
    ((ours, receipt) for ours, theirs in _TASKS for receipt in _receipts(ours, theirs)), key=_size
)


def in_words(case: GateCase) -> str:
    expected, receipt = case
    if not receipt:
        return "a missing receipt (None)"
    parts = [
        f"whose {name} is {written(getattr(receipt, name))}"
        + ("" if name == "state" else f" in place of {written(getattr(expected, name))}")
        for name in flaws(expected, receipt)
    ]
    if parts:
        return f"a receipt {' and '.join(parts)}"
    when = "" if expected == _OURS else " for another expected change"
    return f"the right receipt{when} ({', '.join(receipt)})"


def judge(function: Function) -> CodeCheck:
    for expected, receipt in CASES:
        case = expected, receipt
        wrong = flaws(expected, receipt) if receipt else ["missing"]
        if _says_yes(function, case) == bool(wrong):
            call = Asked(case, function(case))
            failed = CodeCheck(False, _blame(call, wrong), calls=(call,))
            setup = _setup_for(case)
            return _with_a_run(failed, function, setup) if setup else failed
    proofs = len(_TASKS)
    passed = CodeCheck(
        True,
        f"Your gate says yes to the right receipt in each of {proofs} tasks, and no in the other "
        f"{len(CASES) - proofs} cases: a receipt that is missing, accepted or failed, or that "
        "differs in one or more fields. Not checked: signatures, which are tested before your "
        "function, other states and values, and whether the user wanted this change.",
    )
    stranger_then_ours = Setup(TASK, faults=(Fault.WRONG_RECEIPT,), policy=Policy.RETRY_SAME_ID)
    return _with_a_run(passed, function, stranger_then_ours)


def _says_yes(function: Function, case: GateCase) -> bool:
    answer = function(case)
    # None is what `receipt and …` gives for a missing receipt.
    if answer is None or isinstance(answer, bool):
        return bool(answer)
    message = f"Given {in_words(case)}, your function returns {written(answer)}, "
    raise Mistake(f"{message}and it must return True or False.", None, Asked(case, answer))


def _blame(call: Asked, wrong: list[str]) -> str:
    given, receipt = in_words(call.case), call.case[1]
    if not wrong:
        no = "says no to" if call.answer is False else "returns None in place of True for"
        return f"Your gate {no} {given}, so finished work is not confirmed."
    why = "so it reports CONFIRMED with no proof"
    if receipt:
        why = _WHY_NOT[receipt.state if "state" in wrong else wrong[0]]
    return f"Your gate says yes to {given}, {why}."


def _setup_for(case: GateCase) -> Setup | None:
    """A run that brings the application this receipt, if the engine has one."""
    expected, receipt = case
    right = Receipt(*_OURS, "committed")
    lost = Setup(TASK, faults=(Fault.DROP_REQUEST,))
    failing = Setup(TASK, faults=(Fault.QUEUE_THEN_FAIL,))
    setups = {
        None: lost,
        right: Setup(TASK),
        right._replace(state="accepted"): failing,
        right._replace(state="failed"): replace(failing, policy=Policy.RECONCILE),
        right._replace(operation_id="op-77"): Setup(TASK, faults=(Fault.WRONG_RECEIPT,)),
    }
    if receipt and flaws(expected, receipt) in (["issue_id"], ["team_id"]):
        # Our request is lost, and asking about its id finds an earlier change under that id.
        earlier = (("issue_id", receipt.issue_id), ("team_id", receipt.team_id))
        setups[receipt] = replace(
            lost, policy=Policy.RECONCILE, id_already_used=True, earlier_arguments=earlier
        )
    return setups.get(receipt) if expected == _OURS else None


@dataclass
class _StudentsGate(Gate):
    """The student's function alone says CONFIRMED. Every other outcome is the real gate's."""

    function: Function = lambda _case: None

    def judge_receipt(self, receipt: messages.Receipt) -> dict[Condition, bool]:
        if receipt.is_authentic(self.key):
            self._ask(receipt)
        if receipt.state is not ReceiptState.COMMITTED:
            return super().judge_receipt(receipt)
        copies = [Attempt(attempt.call) for attempt in self.attempts]
        return Gate(self.key, attempts=copies).judge_receipt(receipt)

    def time_out(self) -> None:
        self._ask(None)

    def _ask(self, receipt: messages.Receipt | None) -> None:
        if self.function(_case_of(receipt)):
            for attempt in self.attempts:
                attempt.apply(Evidence.COMMITTED)


def _case_of(receipt: messages.Receipt | None) -> GateCase:
    if not receipt:
        return _OURS, None
    issue, team = (str(receipt.arguments[name]) for name in ("issue_id", "team_id"))
    return _OURS, Receipt(receipt.operation_id, issue, team, receipt.state.value)


def _with_a_run(check: CodeCheck, function: Function, setup: Setup) -> CodeCheck:
    run = play(replace(setup, gate=partial(_StudentsGate, function=function)))
    return replace(check, run=run, calls=tuple(_calls_in(run, function)))


def _calls_in(run: Run, function: Function) -> Iterator[Asked]:
    """Those up to the first yes, after which none matters."""
    for place, event in enumerate(run.events):
        if isinstance(event, TimedOut | Received):
            reply = event.reply if isinstance(event, Received) else None
            assert reply is None or isinstance(reply, messages.Receipt)
            case = _case_of(reply)
            yield Asked(case, function(case), event=place)
            if event.outcome is Outcome.CONFIRMED:
                return


EXERCISE = Exercise("may_report_confirmed", ("expected", "receipt"), CASES, in_words, judge)
