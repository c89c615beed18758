"""The room page's way in, lobby and phone, and the two pages that only a talk leads to."""

from functools import partial
from typing import Any

import streamlit as st
from pydantic import field_validator

from ..widgets.bets import Placed
from ..widgets.controls import controls, text_box
from ..widgets.internals import this_tab
from ..widgets.link import Link
from ..widgets.markup import macro
from ..widgets.query import Settings
from ..widgets.tabs import fragment
from ..widgets.views import show
from . import speaker
from .rooms import CODE_LENGTH, MAX_HOURS, MAX_SEATS, ROOMS, Room, is_a_code
from .routes import START_MINE, first_links, place_in_talk, trouble_with_own
from .speaker import TEMPLATE
from .talks import TALKS

# Phones are woken when the bet changes. This only catches a wake-up that was missed.
PHONE_POLL_SECONDS = 60
LOBBY_SECONDS = 2
MAX_SEAT_NAME = 32
TALK_TEMPLATE = "classroom/talk.html"


class RoomSettings(Settings):
    code: str = ""

    @field_validator("code")
    @classmethod
    def _looks_like_a_code(cls, code: str) -> str:
        code = code.strip().upper()
        if code and not is_a_code(code):
            raise ValueError(
                f"a room’s code is the {CODE_LENGTH} characters on the speaker’s screen"
            )
        return code


def entrance(link: Link[RoomSettings]) -> None:
    gone = speaker.credentials() == ""
    html = macro(TEMPLATE, "entrance")(MAX_SEATS, MAX_HOURS, gone)
    show(macro(TEMPLATE, "way_back")(), key="way-back", kind="wayBack")
    _code_box(link)
    show(html, key="entrance", on_action=partial(speaker.hear, link))


def _code_box(link: Link[RoomSettings]) -> None:
    controls(link, text_box("Room code", link.bind("code")), key="code")
    show(macro(TEMPLATE, "join_button")(), key="join", on_action=lambda _press: None)


def lobby(link: Link[RoomSettings], room: Room) -> None:
    html = macro(TEMPLATE, "lobby")(speaker.invitation(room), first_links(), START_MINE)
    show(html, key="lobby", kind="lobby", on_action=partial(speaker.hear, link))

    @st.fragment(run_every=LOBBY_SECONDS)
    def head_count() -> None:
        show(macro(TEMPLATE, "head_count")(len(room.seats)), key="head-count")

    head_count()


def phone(link: Link[RoomSettings]) -> None:
    def screen() -> None:
        if not (code := link.settings.code):
            st.rerun()
        # Before the look, so that a room that reopens in between is not missed.
        ROOMS.wait_for(code, this_tab())
        room, earlier = ROOMS.find(code), st.session_state.get("sitting_in")
        if earlier and earlier is not room:
            earlier.leave(this_tab())
        st.session_state["sitting_in"] = room
        if room:
            _ballot(room)
        else:
            show(macro(TEMPLATE, "shut")(code, full=False), key="ballot")
            _code_box(link)

    fragment(link, screen, every=PHONE_POLL_SECONDS)


def _ballot(room: Room) -> None:
    """The browser asks for its seat, once it has seen that the room's seal is the one it knew."""
    key = f"seat-{room.seal}"
    seat, tab = st.session_state.get(key, ""), this_tab()
    seated = bool(seat) and room.sit(seat, tab)

    def on_action(action: str) -> None:
        match action.split():
            case ["join", name, room.seal]:
                st.session_state.setdefault(key, name[:MAX_SEAT_NAME])
            case ["vote", bet, option] if seat and room.sit(seat, tab):
                room.vote(seat, bet, option)

    ballot = room.current
    voted = ballot.votes.get(seat) if ballot else None
    choice = next((o for o in ballot.bet.options if o.id == voted), None) if ballot else None
    is_settled = ballot and ballot.revealed and not ballot.bet.is_poll
    if not seated and room.is_full_for(seat):
        html = macro(TEMPLATE, "shut")(room.code, full=True)
    else:
        html = macro(TEMPLATE, "ballot")(room.code, ballot, choice)
    show(
        html,
        key="ballot",
        kind="ballot",
        on_action=on_action,
        code=room.code,
        seal=room.seal,
        seated=bool(seat),
        stranger=macro(TEMPLATE, "stranger")(room.code),
        placed=Placed(ballot.bet, choice).record if ballot and is_settled and choice else None,
    )


def slide(link: Link[Any]) -> None:
    """A poll stands in the header, where a bet does."""
    place = place_in_talk(link)
    if place and place.slide and not place.slide.poll:
        show(macro(TALK_TEMPLATE, "text_slide")(place.slide), key="slide")
    elif not place and (trouble_with_own(link, place) or not link.view.route):
        show(macro(TALK_TEMPLATE, "no_slide")(), key="slide")


def speakers_view() -> None:
    talks = {route: talk.as_data() for route, talk in TALKS.items()}
    html = macro(TALK_TEMPLATE, "speakers_view")()
    show(html, key="speakers-view", kind="speakersView", talks=talks)
