"""What a teacher takes away from a room."""

import csv
import io

import pytest

from pages.classroom.cues import Cue
from pages.classroom.results import as_csv, result_of, results
from pages.classroom.rooms import MAX_BALLOTS, ROOMS, Rooms
from tests.pages.test_rooms import LOST, sit
from tests.tools.server import ROOT


def poll(question="Is it “saved”?", options=("Yes", "No"), answer=""):
    return Cue(poll=question, options=options, answer=answer).as_poll


def hold_a_vote(room, bet, cue, *choices):
    ballot = room.ask(bet, cue)
    for seat, choice in enumerate(choices):
        sit(room, str(seat))
        room.vote(str(seat), bet.id, choice)
    return ballot


@pytest.fixture
def room():
    return Rooms().open()


def test_the_csv_of_version_1_is_as_its_sample(room):
    hold_a_vote(room, poll(), "start", "1", "1", "2")
    hold_a_vote(room, poll("Nobody votes"), "skipped")
    hold_a_vote(room, poll("Coffee?"), "break", "2")
    hold_a_vote(room, poll(answer="No"), "end", "2", "2")
    assert as_csv(results(room)) == (ROOT / "tests" / "scripts" / "results-1.csv").read_bytes()


@pytest.mark.parametrize("text", ["=A1", "+1", "-1", "@A1", "\t=A1", "\r\n =A1", "＝A1", "a;=A1"])
@pytest.mark.parametrize("delimiter", ",;")
def test_no_cell_is_a_formula(room, text, delimiter):
    hold_a_vote(room, poll(text, (text, "No")), "", "1")
    table = io.StringIO(as_csv(results(room)).decode("utf-8-sig"))
    cells = [cell for row in csv.reader(table, delimiter=delimiter) for cell in row]
    assert any(text.strip()[-2:] in cell for cell in cells)
    assert [cell for cell in cells if cell.strip().startswith(tuple("=+-@＝"))] == []


def test_going_back_to_the_first_asking_shows_neither_the_second_nor_its_answer(room):
    before = hold_a_vote(room, poll(), "start", "1")
    after = hold_a_vote(room, poll(answer="No"), "end", "2")
    assert [(a.name, a.votes) for a in result_of(room, after).askings] == [
        ("Before", (1, 0)),
        ("After", (0, 1)),
    ]
    assert [asking.votes for asking in result_of(room, before).askings] == [(1, 0)]
    assert result_of(room, before).bet.answer == ""


def test_before_is_the_earlier_cue_whichever_was_reached_first(room):
    for cue, place, choice in (("end", 9, "2"), ("start", 1, "1")):
        room.ask(poll(), cue, place)
        sit(room, "one")
        room.vote("one", poll().id, choice)
    assert [asking.votes for asking in results(room)[0].askings] == [(1, 0), (0, 1)]


def test_a_bet_of_the_course_can_be_asked_twice_too(room):
    hold_a_vote(room, LOST, "start", "confirmed")
    hold_a_vote(room, LOST, "end", "unknown")
    (result,) = results(room)
    assert [asking.name for asking in result.askings] == ["Before", "After"]


def test_a_room_holds_so_many_ballots_and_drops_those_with_no_votes_first(room):
    voted = hold_a_vote(room, poll(), "", "1")
    for number in range(2 * MAX_BALLOTS):
        room.ask(poll(str(number)))
    assert (len(room.ballots), room.ballots[0]) == (MAX_BALLOTS, voted)


def test_a_phone_learns_nothing_of_a_polls_answer_before_the_reveal(open_page):
    room, seen = ROOMS.open(), []
    for answer in ("Yes", "No"):
        room.ask(poll(answer=answer))
        seen += [view for view in open_page(f"room?code={room.code}").views if "seal" in view]
    ROOMS.close(room)
    assert seen[0] == seen[1]
    assert "Is it “saved”?" in seen[0]["html"]
