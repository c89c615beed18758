from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

import pytest

from core import InputError
from pages.classroom.rooms import ABANDONED_MINUTES, MAX_HOURS, MAX_ROOMS, MAX_SEATS, ROOMS, Rooms
from pages.lessons.failure_lab.bets import bets_for
from pages.shared.lab import LabSettings

BETS = {bet.id: bet for bet in bets_for(LabSettings())}
LOST, NO_CALL = BETS["lost"], BETS["no_call"]


@dataclass
class FakeTab:
    id: str
    is_here: bool = True
    wakes: int = 0

    def wake(self):
        self.wakes += 1


def sit(room, seat, tab=None):
    tab = FakeTab(tab or seat)
    return tab if room.sit(seat, tab) else None


@pytest.fixture
def room():
    opened = ROOMS.open()
    yield opened
    ROOMS.close(opened)


def test_only_a_seats_first_vote_on_the_open_bet_counts(room):
    sit(room, "early"), sit(room, "late")
    ballot = room.ask(LOST)
    room.vote("no such seat", "lost", "unknown")
    room.vote("early", "no_call", "unknown")
    room.vote("early", "lost", "no such option")
    room.vote("early", "lost", "confirmed")
    room.vote("early", "lost", "unknown")
    room.reveal(ballot)
    room.vote("late", "lost", "unknown")
    assert room.tally(ballot) == {"confirmed": 1}


def test_going_back_to_a_bet_keeps_its_votes(room):
    sit(room, "one")
    room.ask(LOST)
    room.vote("one", "lost", "unknown")
    room.ask(NO_CALL)
    assert room.tally(room.ask(LOST)) == {"unknown": 1}


def test_a_crowd_loses_no_vote_and_never_overfills_the_room(room):
    def join_and_vote(seat):
        sit(room, seat)
        room.vote(seat, "lost", "unknown")

    ballot = room.ask(LOST)
    with ThreadPoolExecutor(16) as crowd:
        list(crowd.map(join_and_vote, map(str, range(MAX_SEATS + 50))))
    assert (len(room.seats), room.tally(ballot)) == (MAX_SEATS, {"unknown": MAX_SEATS})


def test_a_browser_has_one_seat_while_any_of_its_tabs_is_there(room):
    first, second = sit(room, "mine", "before sleep"), sit(room, "mine", "after sleep")
    assert room.seats == {"mine"}
    first.is_here = False
    assert room.seats == {"mine"}
    second.is_here = False
    assert room.seats == set()


def test_a_voter_who_leaves_still_counts_in_the_turnout(room):
    voter, _, idler = sit(room, "voter"), sit(room, "stays"), sit(room, "idler")
    ballot = room.ask(LOST)
    room.vote("voter", "lost", "unknown")
    voter.is_here = idler.is_here = False
    assert room.turnout(ballot) == (1, 2)


def test_phones_are_woken_only_when_something_changes(room):
    phone = sit(room, "one")
    for _ in range(3):
        room.reveal(room.ask(LOST))
    assert phone.wakes == 2


def test_a_lost_room_comes_back_with_its_seal_only_for_its_own_secret(room):
    restarted, waiting = Rooms(), FakeTab("phone")
    restarted.wait_for(room.code, waiting)
    credentials = f"{room.code}:{room.secret}"
    assert (restarted.reopen(credentials).seal, waiting.wakes) == (room.seal, 1)
    assert room.secret not in room.seal
    taken = Rooms()
    assert taken.reopen(f"{room.code}:guess").seal != room.seal
    with pytest.raises(InputError, match="Another speaker"):
        taken.reopen(credentials)


@pytest.mark.parametrize("credentials", ["", "BCDFG", "BCDFG:", "<img>:secret", "BCDFG:é"])
def test_damaged_credentials_reopen_nothing(credentials):
    with pytest.raises(InputError, match="damaged"):
        Rooms().reopen(credentials)


@pytest.mark.parametrize("guess", ["", ":", "{code}", "{code}:", "{code}:wrong", "{code}:é"])
def test_the_code_alone_gives_no_power(room, guess):
    assert ROOMS.of_speaker(guess.format(code=room.code)) is None
    assert ROOMS.of_speaker(f"{room.code}:{room.secret}") is room


def test_rooms_are_bounded_in_number_and_age():
    now = [0.0]
    rooms = Rooms(clock=lambda: now[0])
    first, *_ = [rooms.open(FakeTab(str(number))) for number in range(MAX_ROOMS)]
    with pytest.raises(InputError, match="already has"):
        rooms.open()
    now[0] += MAX_HOURS * 3600
    assert rooms.find(first.code) is None
    assert rooms.find(rooms.open().code)


def test_an_abandoned_room_gives_way_on_a_full_server():
    now = [0.0]
    rooms = Rooms(clock=lambda: now[0])
    empty, on_a_break, *_ = [rooms.open(FakeTab(str(number))) for number in range(MAX_ROOMS)]
    sit(on_a_break, "listener")
    empty.speaker.is_here = on_a_break.speaker.is_here = False
    rooms.open(FakeTab("next"))
    assert (rooms.find(empty.code), rooms.find(on_a_break.code)) == (None, on_a_break)
    with pytest.raises(InputError, match="already has"):
        rooms.open()
    now[0] += ABANDONED_MINUTES * 60
    rooms.open()
    assert rooms.find(on_a_break.code) is None


def test_a_full_room_and_a_closed_one_say_so(open_page, room):
    assert "You are in" in open_page(f"room?code={room.code.lower()}").text
    for number in range(MAX_SEATS):
        sit(room, str(number))
    assert "is full" in open_page(f"room?code={room.code}").text
    ROOMS.close(room)
    assert "is closed" in open_page(f"room?code={room.code}").text


def test_a_phone_is_not_sent_the_answer_before_the_reveal(open_page, room):
    ballot = room.ask(LOST)
    assert LOST.right.feedback not in str(open_page(f"room?code={room.code}").views)
    room.reveal(ballot)
    assert LOST.right.feedback in open_page(f"room?code={room.code}").text
