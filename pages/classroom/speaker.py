"""The speaker's side of a room. Their power is a secret kept in their tab, never in a link."""

from contextlib import suppress
from functools import lru_cache
from typing import Any, NamedTuple
from urllib.parse import urljoin

import streamlit as st
from markupsafe import Markup

from core.errors import InputError

from ..widgets.internals import public_address, this_tab
from ..widgets.link import Link
from ..widgets.markup import macro
from ..widgets.query import href
from ..widgets.share import qr_code
from ..widgets.views import show
from . import own_talk
from .results import result_of
from .rooms import ROOMS, Ballot, Room
from .talk_file import TalkError

TEMPLATE = "classroom/room.html"
TALLY_SECONDS = 1
_KEY = "speaker"


class Invitation(NamedTuple):
    code: str
    address: str
    qr: Markup


def own_room() -> Room | None:
    held = credentials()
    return ROOMS.of_speaker(held, this_tab().anywhere()) if held else None


def credentials() -> str | None:
    """For the tab to keep. Empty once it has closed its room, and None until it has shown any."""
    held: str | None = st.session_state.get(_KEY)
    return held


def lost_room() -> str:
    """The code of this speaker's room, if the server no longer has it."""
    held = credentials()
    return held.partition(":")[0] if held and not own_room() else ""


def hear(link: Link[Any], action: str) -> None:
    """What a speaker's browser sends: a press, or the secret or the talk that it kept."""
    verb, _, rest = action.partition(":")
    room = own_room()
    ballot = room.current if room and room.current and room.current.bet.id == rest else None
    try:
        if verb == "claim":
            st.session_state[_KEY] = rest[:100]
        elif verb == "talk":
            with suppress(TalkError):  # the header says so, at the talk's start
                own_talk.hold(rest)
        elif verb == "open" and not room:
            opened = ROOMS.open(this_tab())
            st.session_state[_KEY] = f"{opened.code}:{opened.secret}"
        elif verb == "reopen" and not room:
            ROOMS.reopen(credentials() or "", this_tab())
        elif verb == "close":
            st.session_state[_KEY] = ""
            if room:
                ROOMS.close(room)
        elif verb == "reveal" and room and ballot:
            room.reveal(ballot)
        elif verb == "again" and room and ballot:
            room.ask_again(ballot)
    except InputError as error:
        link.notices = [str(error)]


def invitation(room: Room) -> Invitation:
    return _invitation(public_address(st.context.url or ""), room.code)


@lru_cache(maxsize=64)
def _invitation(here: str, code: str) -> Invitation:
    address = urljoin(here[:500], href("room", code=code))
    return Invitation(code, address, qr_code(address))


def tally(room: Room, ballot: Ballot) -> None:
    """Only the projector polls, and only while votes can come."""
    invited = invitation(room)

    @st.fragment(run_every=None if ballot.revealed else TALLY_SECONDS)
    def growing() -> None:
        result, (voted, seated) = result_of(room, ballot), room.turnout(ballot)
        turnout = f"{'This vote is closed. ' * ballot.revealed}{voted} of {seated} have voted."
        html = macro(TEMPLATE, "tally")(result, turnout, invited)
        for_the_speaker = macro(TEMPLATE, "votes")(result, turnout)
        show(html, key="tally", kind="tally", votes=for_the_speaker)

    growing()
