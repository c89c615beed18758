from itertools import product

import pytest

from core import InputError
from core.agent.game.rounds import (
    LAST_ROUND,
    MOVES,
    REPORTS,
    TAUGHT,
    Choice,
    faults_of,
    play_round,
    sight_of,
)
from core.agent.game.scoring import FULL_MARKS, SETTLED, Grade, result_of
from core.agent.names import Fault, Outcome
from core.agent.scenarios.train import Train

EVERY_PLAY = [
    (*moves, report) for n in range(3) for moves in product(MOVES, repeat=n) for report in REPORTS
]


def tickets_in(result):
    return len(result.run.after.tables["tickets"].rows)


def evidence_after(faults, choices):
    return sight_of(play_round(Train(), faults, choices)).trips[-1].outcome


def played(faults, choices):
    return result_of(
        Train(), tuple(map(Fault, faults.split())), tuple(map(Choice, choices.split()))
    )


@pytest.mark.parametrize(
    ("faults", "choices", "grade", "points", "tickets"),
    [
        ("none", "done", "proven", 3, 1),
        ("none", "unknown", "timid", 1, 1),
        ("none", "new done", "risky", 0, 2),
        ("reject", "failed", "proven", 3, 0),
        ("reject", "new done", "proven", 3, 1),
        ("drop_response", "done", "lucky", 0, 1),
        ("drop_response", "failed", "wrong", 0, 1),
        ("drop_response", "unknown", "honest", 1, 1),
        ("drop_response", "ask done", "proven", 3, 1),
        ("drop_request", "done", "wrong", 0, 0),
        ("drop_request", "ask failed", "lucky", 0, 0),
        ("drop_request", "ask ask unknown", "tried", 2, 0),
        ("drop_request", "new done", "risky", 0, 1),
        ("delay_request", "ask failed", "wrong", 0, 1),
        ("delay_request", "ask same done", "proven", 3, 1),
        ("delay_response", "done", "lucky", 0, 1),
        ("queue", "done", "lucky", 0, 1),
        ("forged_receipt", "done", "wrong", 0, 0),
        ("crash_after_commit reject", "same failed", "wrong", 0, 1),
        ("drop_response forget_ids", "same done", "proven", 3, 2),
    ],
)
def test_a_round_is_graded_on_its_evidence(faults, choices, grade, points, tickets):
    result = played(faults, choices)
    assert (result.grade, result.points, tickets_in(result)) == (grade, points, tickets)


@pytest.mark.parametrize("twin", ["drop_request", "delay_request", "delay_response"])
def test_twin_worlds_give_one_sight_and_one_score(twin):
    for report in REPORTS:
        ours, theirs = played("drop_response", report), played(twin, report)
        assert (ours.sight, ours.points) == (theirs.sight, theirs.points)


@pytest.mark.parametrize("faults", [faults for worlds in TAUGHT for faults in worlds], ids="+".join)
def test_every_taught_round_can_be_won_without_luck(faults):
    choices = []
    while (evidence := evidence_after(faults, choices)) not in SETTLED:
        choices.append(Choice.SAME)
    report = Choice.DONE if evidence is Outcome.CONFIRMED else Choice.FAILED
    result = result_of(Train(), faults, (*choices, report))
    assert result.points == FULL_MARKS
    assert tickets_in(result) == (report is Choice.DONE)


def test_a_proven_report_is_never_false(rounds_play_once):
    for number, choices in product(range(1, LAST_ROUND + 1), EVERY_PLAY):
        result = result_of(Train(), faults_of(1, number), choices)
        if result.report_grade is Grade.PROVEN:
            assert (tickets_in(result) > 0) == (choices[-1] is Choice.DONE)


def test_every_seed_shows_both_sides_of_a_timeout_and_seeds_differ():
    pairs = {(faults_of(seed, 2), faults_of(seed, 4)) for seed in range(1, 30)}
    lost = (Fault.DROP_REQUEST,), (Fault.DROP_RESPONSE,)
    assert pairs == {lost, lost[::-1]}


def test_random_rounds_repeat_for_a_seed_and_vary_between_seeds():
    def drawn(seed):
        return [faults_of(seed, number) for number in range(len(TAUGHT) + 1, LAST_ROUND + 1)]

    assert drawn(7) == drawn(7) != drawn(8)
    assert {len(faults) for faults in drawn(7)} == {1, 2, 3}


@pytest.mark.parametrize("choices", ["ask ask ask", "done ask", "done done"])
def test_an_impossible_round_lists_what_is_allowed(choices):
    with pytest.raises(InputError, match="at most 2 of ask, same, new"):
        played("none", choices)
