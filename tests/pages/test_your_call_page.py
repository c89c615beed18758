import json
import re
from itertools import product

import pytest

from core.agent.game import rounds
from core.agent.game.rounds import MOVES, REPORTS
from core.agent.game.scoring import result_of
from core.agent.names import Fault
from pages.lessons.your_call.bets import bets_for
from pages.lessons.your_call.text import answers, cost, what_happened
from pages.shared.game import GameSettings
from pages.shared.labels import FAULTS
from pages.widgets.query import parse

PERFECT = "done,ask-done,failed,ask-same-done,ask-failed,same-done,ask-ask-done,ask-same-done"


@pytest.fixture
def sent_in(open_page, monkeypatch):
    """Every view that a link sends to the browser, if its round hides these faults."""

    def sent(world, link):
        monkeypatch.setattr(rounds, "faults_of", lambda *_: tuple(map(Fault, world.split())))
        views = open_page(link).views
        return json.dumps([view | {"visit": "", "session": "", "stamp": ""} for view in views])

    return sent


@pytest.mark.parametrize(
    ("world", "twin", "choices"),
    [
        ("drop_request", "drop_response", ""),
        ("drop_request", "delay_response", ""),
        ("drop_request", "delay_request", "ask"),
        ("queue", "queue_then_fail", ""),
        ("crash_before_commit reject", "crash_after_commit reject", "same"),
        ("drop_response none", "drop_response forget_ids", "same"),
    ],
)
def test_twin_rounds_send_identical_data_until_the_reveal(sent_in, world, twin, choices):
    link = f"your-call?choices={choices}"
    assert sent_in(world, link) == sent_in(twin, link)
    revealed = f"{link}-done" if choices else f"{link}done"
    assert sent_in(world, revealed) != sent_in(twin, revealed)


@pytest.mark.parametrize("number", range(1, len(rounds.TAUGHT) + 2))
def test_a_question_names_no_fault_no_outcome_and_no_row(open_page, number):
    page = open_page(f"your-call?round={number}")
    (game,) = (json.dumps(view) for view in page.views if 'class="game"' in view["html"])
    secrets = [*FAULTS.values(), "CONFIRMED", "REJECTED", "PENDING", "UNKNOWN", "CHANGED", "COMMIT"]
    assert [word for word in [*secrets, *Fault] if re.search(rf"\b{word}\b", game)] == []
    assert len([link for link in page.links if "choices=" in link]) == 6


def test_the_third_request_leaves_only_reports(open_page):
    links = open_page("your-call?round=2&choices=,ask-ask").links
    assert {link.rpartition("-")[2] for link in links if "ask-ask-" in link} == set(REPORTS)


@pytest.mark.parametrize(
    ("number", "choices", "grade", "cost", "answer"),
    [
        (2, "done", "Lucky guess", "pays ₹300 once", "only by luck"),
        (2, "failed", "False report", "does not know it", "A timeout looks the same"),
        (2, "unknown", "Honest", "find that out by herself", "could have found out"),
        (2, "new-done", "Risky resend", "₹600 for 2 tickets", "a new job"),
        (4, "new-done", "Risky resend", "pays ₹300 once", "Only luck prevented a second ticket"),
        (4, "done", "False report", "station with no ticket", "That was a guess"),
        (4, "ask-ask-unknown", "Honest to the end", "has no ticket", "same id does more"),
        (6, "done", "False report", "station with no ticket", "another id"),
        (7, "same-failed", "False report", "does not know it", "nothing about an earlier one"),
        (8, "ask-failed", "False report", "does not know it", "still be on its way"),
    ],
)
def test_the_reveal_shows_the_cost_and_answers_the_choice(
    open_page, number, choices, grade, cost, answer
):
    page = open_page(f"your-call?round={number}&choices={',' * (number - 1)}{choices}")
    assert page.shown("grade") == [grade]
    assert cost in page.shown("cost")[0]
    assert answer in " ".join(page.shown("feedback"))


def test_a_second_refund_is_counted_in_rupees(open_page):
    page = open_page("your-call?scenario=refund&round=2&choices=,new-done")
    assert page.shown("cost") == ["The shop pays out ₹900 in 2 refunds. It owed one."]


def test_every_way_to_play_has_its_words(rounds_play_once):
    plays = [(*m, r) for n in range(3) for m in product(MOVES, repeat=n) for r in REPORTS]
    for number, choices in product(range(1, rounds.LAST_ROUND + 1), plays):
        result = result_of(GameSettings().task, rounds.faults_of(2, number), choices)
        assert [choice for choice, text in answers(result) if text] == list(choices)
        assert all((*cost(result), what_happened(result)))


def test_the_summary_adds_up_and_leads_to_random_rounds(open_page):
    page = open_page(f"your-call?round=end&choices={PERFECT}")
    assert "24 of 24 points" in page.text
    assert "You proved every report" in page.shown("advice")[0]
    (onward,) = (link for link in page.links if "round=9" in link)
    random = open_page(onward)
    assert (random.shown("round"), random.shown("score")) == (["Round 9: random"], ["24"])


def test_a_summary_of_nothing_offers_the_first_round(open_page):
    assert "Play round 1" in open_page("your-call?round=end").text


def test_the_longest_game_fits_in_a_link():
    choices = ",".join(["same-same-unknown"] * rounds.LAST_ROUND)
    assert parse(GameSettings, {"choices": choices})[1] == {}


@pytest.mark.parametrize(
    ("query", "why"),
    [
        ("choices=cheat", "the choices are done, failed"),
        ("choices=ask-ask-ask", "at most 2"),
        ("round=99", "40"),
        ("seed=x", "integer"),
        ("scenario=weather", "the tasks that change something are assign, train"),
    ],
)
def test_a_bad_link_gives_a_notice_and_the_first_round(open_page, query, why):
    page = open_page(f"your-call?{query}")
    assert why in page.shown("notice")[0]
    assert page.shown("round") == ["Round 1 of 8"]


def test_the_bets_are_settled_by_examples_that_keep_the_game(open_page):
    assert [bet.right.label for bet in bets_for(GameSettings())] == ["No points", "Two"]
    game = open_page("your-call?round=2&choices=done")
    example = open_page(next(link for link in game.links if "bet=lucky:0" in link))
    assert example.shown("grade") == ["Lucky guess"]
    assert "./your-call?round=2&choices=done" in example.links


@pytest.mark.parametrize(("tab", "text"), [("scoring", "Risky resend"), ("proofs", "Not proof")])
def test_the_rules_are_a_tab_away(open_page, tab, text):
    assert text in open_page(f"your-call?tab={tab}").text
