from concurrent.futures import ThreadPoolExecutor

import pytest

from core import InputError
from pages.classroom.rooms import MAX_HOURS, MAX_ROOMS, MAX_SEATS, ROOMS, Rooms
from pages.lessons.failure_lab.bets import LOST, NO_CALL


@pytest.fixture
def room():
    opened = ROOMS.open()
    yield opened
    ROOMS.close(opened)


def test_only_a_seats_first_vote_on_the_open_bet_counts(room):
    seat, late = room.take_seat(), room.take_seat()
    ballot = room.ask(LOST)
    room.vote("no such seat", "lost", "unknown")
    room.vote(seat, "no_call", "unknown")
    room.vote(seat, "lost", "no such option")
    room.vote(seat, "lost", "confirmed")
    room.vote(seat, "lost", "unknown")
    room.reveal(ballot)
    room.vote(late, "lost", "unknown")
    assert room.tally(ballot) == {"confirmed": 1}


def test_going_back_to_a_bet_keeps_its_votes(room):
    seat = room.take_seat()
    room.ask(LOST)
    room.vote(seat, "lost", "unknown")
    room.ask(NO_CALL)
    assert room.tally(room.ask(LOST)) == {"unknown": 1}


def test_a_crowd_loses_no_vote_and_never_overfills_the_room(room):
    ballot = room.ask(LOST)
    with ThreadPoolExecutor(16) as crowd:
        for _ in range(MAX_SEATS + 50):
            crowd.submit(lambda: room.vote(room.take_seat(), "lost", "unknown"))
    assert (room.size, room.tally(ballot)) == (MAX_SEATS, {"unknown": MAX_SEATS})


def test_a_returning_phone_takes_up_no_second_seat(room):
    first, second = room.take_seat(), room.take_seat()
    assert (room.return_to("made up", second), room.size) == (second, 2)
    assert (room.return_to(first, second), room.size) == (first, 1)


def test_phones_are_woken_only_when_something_changes(room):
    wakes = []
    room.listen(room.take_seat(), lambda: wakes.append(True))
    for _ in range(3):
        room.reveal(room.ask(LOST))
    assert len(wakes) == 2


@pytest.mark.parametrize("guess", ["", ":", "{code}", "{code}:", "{code}:wrong", "{code}:é"])
def test_the_code_alone_gives_no_power(room, guess):
    assert ROOMS.of_speaker(guess.format(code=room.code)) is None
    assert ROOMS.of_speaker(f"{room.code}:{room.secret}") is room


def test_rooms_are_bounded_in_number_and_age():
    now = [0.0]
    rooms = Rooms(clock=lambda: now[0])
    first, *_ = [rooms.open() for _ in range(MAX_ROOMS)]
    with pytest.raises(InputError, match="already has"):
        rooms.open()
    now[0] += MAX_HOURS * 3600
    assert rooms.find(first.code) is None
    assert rooms.find(rooms.open().code)


def test_a_full_room_and_a_closed_one_say_so(open_page, room):
    assert "You are in" in open_page(f"room?code={room.code.lower()}").text
    while room.take_seat():
        pass
    assert "is full" in open_page(f"room?code={room.code}").text
    ROOMS.close(room)
    assert "is closed" in open_page(f"room?code={room.code}").text


def test_a_phone_is_not_sent_the_answer_before_the_reveal(open_page, room):
    ballot = room.ask(LOST)
    assert LOST.right.feedback not in str(open_page(f"room?code={room.code}").views)
    room.reveal(ballot)
    assert LOST.right.feedback in open_page(f"room?code={room.code}").text
