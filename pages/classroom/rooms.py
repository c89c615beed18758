"""Rooms and their votes, in this process's memory."""

import hashlib
import secrets
import threading
import time
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Protocol

from core.errors import InputError

from ..widgets.bets import Bet

MAX_ROOMS = 100
MAX_SEATS = 500
MAX_HOURS = 4
MAX_BALLOTS = 200
ABANDONED_MINUTES = 15  # with no speaker, after which a room gives way even if phones linger
# No 0, O, 1, I or L, which are misread from the back row; no vowels, which would spell words.
ALPHABET = "BCDFGHJKMNPQRSTVWXZ23456789"
CODE_LENGTH = 5


class Tab(Protocol):
    @property
    def id(self) -> str: ...

    @property
    def is_here(self) -> bool: ...

    def wake(self) -> None: ...


@dataclass
class Ballot:
    bet: Bet
    place: int = 0  # its cue's number, if a talk asked it
    votes: dict[str, str] = field(default_factory=dict)  # an option's id, by seat
    revealed: bool = False


@dataclass
class Room:
    code: str
    opened_at: float
    secret: str = field(repr=False)
    speaker: Tab | None = None
    speaker_seen_at: float = 0
    current: Ballot | None = None
    _ballots: dict[object, Ballot] = field(default_factory=dict)
    _phones: dict[str, tuple[str, Tab]] = field(default_factory=dict)  # a seat, by its tab's id
    _lock: threading.Lock = field(default_factory=threading.Lock)

    @cached_property
    def seal(self) -> str:
        """Public, and the same again only if the same speaker reopens the room."""
        return hashlib.sha256(self.secret.encode()).hexdigest()

    @property
    def seats(self) -> set[str]:
        """Those whose phone is connected, and on the room's page."""
        with self._lock:
            return self._seats()

    def _seats(self) -> set[str]:
        self._phones = {id: phone for id, phone in self._phones.items() if phone[1].is_here}
        return {seat for seat, _ in self._phones.values()}

    def _is_full_for(self, seat: str) -> bool:
        # Asking each tab costs too much to do at every join.
        return len(self._phones) >= MAX_SEATS and len(self._seats() - {seat}) >= MAX_SEATS

    def is_full_for(self, seat: str) -> bool:
        with self._lock:
            return self._is_full_for(seat)

    def sit(self, seat: str, tab: Tab) -> bool:
        """A browser names its own seat, so it has the same one after a reload or a sleep."""
        with self._lock:
            if tab.id not in self._phones and self._is_full_for(seat):
                return False
            self._phones[tab.id] = seat, tab
            return True

    def leave(self, tab: Tab) -> None:
        with self._lock:
            self._phones.pop(tab.id, None)

    def vote(self, seat: str, bet: str, option: str) -> None:
        """The first vote of a seat counts, if it names the bet that is open."""
        with self._lock:
            ballot = self.current
            is_open = ballot and ballot.bet.id == bet and not ballot.revealed
            offered = ballot and any(option == each.id for each in ballot.bet.options)
            seated = any(seat == taken for taken, _ in self._phones.values())
            if ballot and is_open and offered and seated and len(ballot.votes) < MAX_SEATS:
                ballot.votes.setdefault(seat, option)

    def tally(self, ballot: Ballot) -> Counter[str]:
        with self._lock:
            return Counter(ballot.votes.values())

    def turnout(self, ballot: Ballot) -> tuple[int, int]:
        """How many have voted, and of how many. A voter counts even after leaving."""
        with self._lock:
            return len(ballot.votes), len(self._seats() | set(ballot.votes))

    @property
    def ballots(self) -> list[Ballot]:
        with self._lock:
            return list(self._ballots.values())

    def ask(self, bet: Bet, cue: str = "", place: int = 0) -> Ballot:
        """A question has a ballot for each cue that asks it, so it can come before and after."""
        with self._lock:
            earlier, key = self.current, (bet.wording, cue)
            if key not in self._ballots and len(self._ballots) >= MAX_BALLOTS:
                oldest = min(self._ballots, key=lambda old: bool(self._ballots[old].votes))
                del self._ballots[oldest]
            ballot = self.current = self._ballots.setdefault(key, Ballot(bet))
            ballot.bet, ballot.place = bet, place  # the talk may have been edited
        if ballot is not earlier:
            self.wake_phones()
        return ballot

    def reveal(self, ballot: Ballot) -> None:
        with self._lock:
            was_hidden, ballot.revealed = not ballot.revealed, True
        if was_hidden:
            self.wake_phones()

    def ask_again(self, ballot: Ballot) -> None:
        """From no votes, since those who cast them have seen the answer."""
        with self._lock:
            ballot.votes, ballot.revealed = {}, False
        self.wake_phones()

    def wake_phones(self) -> None:
        with self._lock:
            tabs = [tab for _, tab in self._phones.values()]
        for tab in tabs:
            tab.wake()


class Rooms:
    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._rooms: dict[str, Room] = {}
        self._waiting: dict[str, tuple[str, Tab]] = {}  # the code that a tab waits for, by its id
        self._lock, self._clock = threading.Lock(), clock

    def open(self, speaker: Tab | None = None) -> Room:
        with self._lock:
            while self.find(code := _new_code()):
                pass
            return self._add(code, secrets.token_urlsafe(16), speaker)

    def reopen(self, credentials: str, speaker: Tab | None = None) -> Room:
        """Open a room that the server has lost, under the same code and with the same seal."""
        code, _, secret = credentials.partition(":")
        if not (is_a_code(code) and secret and secret.isascii()):
            raise InputError("This tab’s record of its room is damaged. Open a new room.")
        with self._lock:
            if self.find(code):
                raise InputError(f"Another speaker now has the code {code}. Open a new room.")
            room = self._add(code, secret, speaker)
            waiting = [tab for wanted, tab in self._waiting.values() if wanted == code]
        for tab in waiting:
            tab.wake()
        return room

    def wait_for(self, code: str, tab: Tab) -> None:
        """Wake this tab if a room is reopened under the code."""
        with self._lock:
            if tab.id not in self._waiting and len(self._waiting) > MAX_SEATS:
                self._waiting = {id: w for id, w in self._waiting.items() if w[1].is_here}
            self._waiting[tab.id] = code, tab

    def find(self, code: str) -> Room | None:
        room = self._rooms.get(code)
        return room if room and self._fresh(room) else None

    def of_speaker(self, credentials: str, speaker: Tab | None = None) -> Room | None:
        """The room that `credentials`, as "code:secret", give power over."""
        code, _, secret = credentials.partition(":")
        room = self.find(code)
        if not (room and secret.isascii() and secrets.compare_digest(secret, room.secret)):
            return None
        room.speaker, room.speaker_seen_at = speaker or room.speaker, self._clock()
        return room

    def close(self, room: Room) -> None:
        with self._lock:
            self._rooms.pop(room.code, None)
        room.wake_phones()

    def _add(self, code: str, secret: str, speaker: Tab | None) -> Room:
        self._rooms = {code: room for code, room in self._rooms.items() if self._fresh(room)}
        if len(self._rooms) >= MAX_ROOMS:
            abandoned = filter(self._is_abandoned, self._rooms.values())
            oldest = min(abandoned, key=lambda room: room.speaker_seen_at, default=None)
            if not oldest:
                raise InputError(
                    f"This server already has {MAX_ROOMS} rooms in use. Try again later."
                )
            self._rooms.pop(oldest.code).wake_phones()
        room = self._rooms[code] = Room(code, self._clock(), secret, speaker, self._clock())
        return room

    def _is_abandoned(self, room: Room) -> bool:
        if room.speaker and room.speaker.is_here:
            return False
        return not room.seats or self._clock() - room.speaker_seen_at >= ABANDONED_MINUTES * 60

    def _fresh(self, room: Room) -> bool:
        return self._clock() - room.opened_at < MAX_HOURS * 3600


def is_a_code(text: str) -> bool:
    return len(text) == CODE_LENGTH and set(text) <= set(ALPHABET)


def _new_code() -> str:
    return "".join(secrets.choice(ALPHABET) for _ in range(CODE_LENGTH))


ROOMS = Rooms()
