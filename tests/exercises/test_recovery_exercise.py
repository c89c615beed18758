from random import Random

import pytest

from core import Fault, check_code
from core.agent.names import Move
from core.agent.run import Setup
from core.agent.scenarios.train import TASK
from core.agent.search.explore import every_run
from core.exercises import recovery, situations
from pages.lessons.write_it.text import BRIEFS

HEAD = "def next_move(outcome, last_reply):\n"


def unless_settled(move):
    return f'{HEAD}    return ({move}) if outcome == "UNKNOWN" else "stop"'


CORRECT = {
    "ours": BRIEFS["recovery"].solution,
    "asks first": unless_settled('"resend_same_id" if last_reply == "not_found" else "ask_status"'),
    "never stops": f'{HEAD}    return "resend_same_id"',
    "a new id once nothing can have been saved": HEAD
    + '    return {"UNKNOWN": "resend_same_id", "REJECTED": "resend_new_id"}.get(outcome, "stop")',
    "refuses what it is never asked": HEAD
    + """\
    if outcome == "UNKNOWN":
        return "resend_same_id"
    assert last_reply in ("receipt", "refusal")
    return "stop"
""",
    "the first rule that fits": HEAD
    + """\
    rules = [(outcome == "UNKNOWN", "resend_same_id"), (outcome == "PENDING", "ask_status")]
    return next((move for fits, move in rules if fits), "stop")
""",
}


@pytest.mark.parametrize("source", CORRECT.values(), ids=CORRECT)
def test_any_correct_solution_passes_and_gets_one_ticket(source):
    check = check_code("recovery", source)
    assert check.passed, check.message
    assert "Under all 4,096 schedules" in check.message
    assert "Not checked: a railway that forgets ids, where yours books twice in" in check.message
    assert (check.run.outcome, check.run.effects) == ("CONFIRMED", 1)


@pytest.mark.parametrize(
    ("source", "message", "outcome", "tickets"),
    [
        (
            BRIEFS["recovery"].starter,
            'When the first reply is lost, your function answers "resend_new_id", '
            "so the railway books two tickets.",
            "CONFIRMED",
            2,
        ),
        (
            f'{HEAD}    return "stop"',
            'When the first request is lost, your function answers "stop", '
            "so the run ends UNKNOWN and not CONFIRMED.",
            "UNKNOWN",
            0,
        ),
        (f'{HEAD}    return "resend_new_id"', "When nothing goes wrong, ", "CONFIRMED", 3),
        (unless_settled('"ask_status"'), '"ask_status" and then "ask_status"', "UNKNOWN", 0),
        (
            unless_settled('"resend_new_id" if last_reply == "not_found" else "ask_status"'),
            "When the first request is delayed, ",
            "CONFIRMED",
            2,
        ),
        (
            unless_settled('"resend_new_id" if last_reply == "error" else "resend_same_id"'),
            "When the railway crashes after handling the first request, ",
            "CONFIRMED",
            2,
        ),
        (
            unless_settled('"resend_new_id" if last_reply == "refusal" else "resend_same_id"'),
            "When the first reply is lost and the second request is refused, ",
            "CONFIRMED",
            2,
        ),
        (
            BRIEFS["recovery"].solution.replace("ask_status", "resend_new_id"),
            "When the first request is accepted for later, ",
            "CONFIRMED",
            2,
        ),
    ],
)
def test_a_wrong_recovery_meets_its_fewest_faults_in_a_real_run(source, message, outcome, tickets):
    check = check_code("recovery", source)
    assert not check.passed
    assert message in check.message
    assert (check.run.outcome, check.run.effects) == (outcome, tickets)
    for call in check.calls:
        assert check.run.events[call.event].outcome == call.case[0]


@pytest.mark.parametrize(
    ("source", "words"),
    [
        (unless_settled('"retry"'), 'last_reply None, your function returns "retry", and it must'),
        (unless_settled('["stop"]'), "returns a list, and it must"),
        (
            f'{HEAD}    if outcome == "UNKNOWN": return "resend_same_id"',
            'Given outcome "CONFIRMED" and last_reply "receipt", your function returns None',
        ),
        (
            f'{HEAD}    return {{"UNKNOWN": "resend_same_id", "CONFIRMED": "stop"}}[outcome]',
            'last_reply "refusal", line 2 stops with KeyError: the dict has no key',
        ),
    ],
)
def test_a_function_with_no_move_for_a_real_situation_fails(source, words):
    check = check_code("recovery", source)
    assert not check.passed
    assert words in check.message


def test_the_recorded_situations_are_the_engines():
    assert situations.recorded() == situations.play_them_all(), "Run `make record ONLY=searches`."


@pytest.mark.parametrize("seed", range(2))
def test_a_walk_of_the_recording_gives_the_runs_of_a_live_search(seed):
    chance = Random(seed)
    table = {case: chance.choice(recovery.MOVES) for case in recovery.CASES}

    def live(outcome, reply):
        answer = table[situations.seen_as(outcome, reply)]
        return None if answer == "stop" else Move(answer)

    played = every_run(Setup(TASK, recovery=live))
    ends = {faults: (run.outcome, run.effects) for faults, run, whole in played if whole}
    walked = recovery.every_ending(table.get)
    assert len(ends) > len(Fault)
    assert {each: (end.outcome, end.writes) for each, end in walked} == ends
