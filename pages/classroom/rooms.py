"""Rooms and their votes, in this process's memory."""

import secrets
import threading
import time
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field

from core.errors import InputError

from ..widgets.bets import Bet

MAX_ROOMS = 100
MAX_SEATS = 500
MAX_HOURS = 4
# No 0, O, 1, I or L, which are misread from the back row; no vowels, which would spell words.
ALPHABET = "BCDFGHJKMNPQRSTVWXZ23456789"
CODE_LENGTH = 5

Wake = Callable[[], None]


@dataclass
class Ballot:
    bet: Bet
    votes: dict[str, str] = field(default_factory=dict)  # an option's id, by seat
    revealed: bool = False


@dataclass
class Room:
    code: str
    opened_at: float
    secret: str = field(default_factory=lambda: secrets.token_urlsafe(16), repr=False)
    current: Ballot | None = None
    _ballots: dict[Bet, Ballot] = field(default_factory=dict)
    _seats: dict[str, Wake | None] = field(default_factory=dict)
    _lock: threading.Lock = field(default_factory=threading.Lock)

    @property
    def size(self) -> int:
        return len(self._seats)

    def take_seat(self) -> str:
        """A new seat, whose name only its holder knows. Empty if the room is full."""
        with self._lock:
            if len(self._seats) >= MAX_SEATS:
                return ""
            seat = secrets.token_hex(8)
            self._seats[seat] = None
            return seat

    def return_to(self, earlier: str, spare: str) -> str:
        """A phone that reloads gets its earlier seat back, and gives up the one just taken."""
        with self._lock:
            if earlier == spare or earlier not in self._seats:
                return spare
            if not any(spare in ballot.votes for ballot in self._ballots.values()):
                self._seats.pop(spare, None)
            return earlier

    def listen(self, seat: str, wake: Wake | None) -> None:
        with self._lock:
            if seat in self._seats:
                self._seats[seat] = wake

    def vote(self, seat: str, bet: str, option: str) -> None:
        """The first vote of a seat counts, if it names the bet that is open."""
        with self._lock:
            ballot = self.current
            is_open = ballot and ballot.bet.id == bet and not ballot.revealed
            offered = ballot and any(option == each.id for each in ballot.bet.options)
            if ballot and is_open and offered and seat in self._seats:
                ballot.votes.setdefault(seat, option)

    def tally(self, ballot: Ballot) -> Counter[str]:
        with self._lock:
            return Counter(ballot.votes.values())

    def ask(self, bet: Bet) -> Ballot:
        with self._lock:
            earlier = self.current
            ballot = self.current = self._ballots.setdefault(bet, Ballot(bet))
        if ballot is not earlier:
            self.wake_phones()
        return ballot

    def reveal(self, ballot: Ballot) -> None:
        with self._lock:
            was_hidden, ballot.revealed = not ballot.revealed, True
        if was_hidden:
            self.wake_phones()

    def wake_phones(self) -> None:
        with self._lock:
            listeners = [wake for wake in self._seats.values() if wake]
        for wake in listeners:
            wake()


class Rooms:
    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._rooms: dict[str, Room] = {}
        self._lock, self._clock = threading.Lock(), clock

    def open(self) -> Room:
        with self._lock:
            self._rooms = {code: room for code, room in self._rooms.items() if self._fresh(room)}
            if len(self._rooms) >= MAX_ROOMS:
                raise InputError(
                    f"This server already has {MAX_ROOMS} rooms open. Try again later."
                )
            while (code := _new_code()) in self._rooms:
                pass
            room = self._rooms[code] = Room(code, self._clock())
            return room

    def find(self, code: str) -> Room | None:
        room = self._rooms.get(code)
        return room if room and self._fresh(room) else None

    def of_speaker(self, credentials: str) -> Room | None:
        """The room that `credentials`, as "code:secret", give power over."""
        code, _, secret = credentials.partition(":")
        room = self.find(code)
        matches = room and secret.isascii() and secrets.compare_digest(secret, room.secret)
        return room if matches else None

    def close(self, room: Room) -> None:
        with self._lock:
            self._rooms.pop(room.code, None)
        room.wake_phones()

    def _fresh(self, room: Room) -> bool:
        return self._clock() - room.opened_at < MAX_HOURS * 3600


def _new_code() -> str:
    return "".join(secrets.choice(ALPHABET) for _ in range(CODE_LENGTH))


ROOMS = Rooms()
