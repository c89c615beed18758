"""The three faces of the room page: the way in, the speaker's lobby, and a phone."""

import streamlit as st
from pydantic import field_validator

from core.errors import InputError

from ..widgets.bets import Placed, placed_bets
from ..widgets.controls import controls
from ..widgets.link import Link
from ..widgets.markup import macro
from ..widgets.query import Settings
from ..widgets.views import show
from . import speaker
from .rooms import ALPHABET, CODE_LENGTH, MAX_HOURS, MAX_SEATS, ROOMS, Room
from .routes import first_links
from .speaker import TEMPLATE
from .talks import ROUTES
from .wake import waker

# Phones are woken when the bet changes. This only catches a wake-up that was missed.
PHONE_POLL_SECONDS = 60
LOBBY_SECONDS = 2


class RoomSettings(Settings):
    code: str = ""

    @field_validator("code")
    @classmethod
    def _looks_like_a_code(cls, code: str) -> str:
        code = code.strip().upper()
        if code and (len(code) != CODE_LENGTH or not set(code) <= set(ALPHABET)):
            raise ValueError(
                f"a room’s code is the {CODE_LENGTH} characters on the speaker’s screen"
            )
        return code


def entrance(link: Link[RoomSettings]) -> None:
    def open_room(_action: str) -> None:
        try:
            speaker.open_room()
        except InputError as error:
            link.notices = [str(error)]

    gone = speaker.credentials() == ""
    html = macro(TEMPLATE, "entrance")(MAX_SEATS, MAX_HOURS, gone)
    show(html, key="entrance", on_action=open_room)
    _code_box(link)


def _code_box(link: Link[RoomSettings]) -> None:
    with controls():
        label = "Joining? Type the code on the speaker’s screen"
        st.text_input(label, max_chars=CODE_LENGTH, width=360, **link.bind("code"))


def lobby(room: Room) -> None:
    html = macro(TEMPLATE, "lobby")(speaker.invitation(room), first_links(ROUTES))
    show(html, key="lobby", kind="lobby", on_action=lambda _close: ROOMS.close(room))

    @st.fragment(run_every=LOBBY_SECONDS)
    def head_count() -> None:
        show(macro(TEMPLATE, "head_count")(room.size), key="head-count")

    head_count()


def phone(link: Link[RoomSettings]) -> None:
    code = link.settings.code
    if not ROOMS.find(code):
        show(macro(TEMPLATE, "shut")(code, full=False), key="ballot")
        _code_box(link)
        return

    @st.fragment(run_every=PHONE_POLL_SECONDS)
    def ballot() -> None:
        if room := ROOMS.find(code):
            _ballot(room)
        else:
            show(macro(TEMPLATE, "shut")(code, full=False), key="ballot")

    ballot()


def _ballot(room: Room) -> None:
    key = f"seat-{room.code}"
    seat = st.session_state[key] = st.session_state.get(key) or room.take_seat()
    room.listen(seat, waker())

    def on_action(action: str) -> None:
        kept, _, vote = action.partition("/")
        mine = st.session_state[key] = room.return_to(kept, st.session_state[key])
        bet, _, option = vote.partition(":")
        room.vote(mine, bet, option)

    ballot = room.current
    voted = ballot.votes.get(seat) if ballot else None
    choice = next((o for o in ballot.bet.options if o.id == voted), None) if ballot else None
    if ballot and ballot.revealed and choice:
        placed_bets().setdefault(ballot.bet, Placed(ballot.bet, choice))
    if seat:
        html = macro(TEMPLATE, "ballot")(room.code, ballot, choice)
    else:
        html = macro(TEMPLATE, "shut")(room.code, full=True)
    show(html, key="ballot", kind="ballot", on_action=on_action, code=room.code, seat=seat)
