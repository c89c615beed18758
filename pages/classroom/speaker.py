"""The speaker's side of a room. Their power is a secret kept in their tab, never in a link."""

from functools import lru_cache
from typing import NamedTuple
from urllib.parse import urljoin

import streamlit as st
from markupsafe import Markup

from ..widgets.markup import macro
from ..widgets.query import href
from ..widgets.share import public_address, qr_code
from ..widgets.views import show
from .rooms import ROOMS, Ballot, Room

TEMPLATE = "classroom/room.html"
TALLY_SECONDS = 1
_KEY = "speaker"


class Invitation(NamedTuple):
    code: str
    address: str
    qr: Markup


def own_room() -> Room | None:
    return ROOMS.of_speaker(st.session_state.get(_KEY, ""))


def credentials() -> str | None:
    """For the tab to keep. Empty once its room has gone, and None until it has shown any."""
    held: str | None = st.session_state.get(_KEY)
    return held and (held if own_room() else "")


def open_room() -> None:
    if not own_room():
        room = ROOMS.open()
        st.session_state[_KEY] = f"{room.code}:{room.secret}"


def hear(action: str) -> None:
    """What the browser sends: a kept secret after a reload, or the press that reveals."""
    verb, _, rest = action.partition(":")
    if verb == "claim":
        st.session_state[_KEY] = rest[:100]
    elif verb == "reveal" and (room := own_room()) and room.current:
        room.reveal(room.current)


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
        show(macro(TEMPLATE, "tally")(room, ballot, invited), key="tally")

    growing()
