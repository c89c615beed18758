"""A speaker's own talk. Their browser keeps it, and shows it to any session that lacks it."""

import json
from dataclasses import dataclass, replace
from urllib.parse import urljoin

import streamlit as st

from ..widgets.internals import public_address
from .cues import Talk
from .talk_file import MAX_MEGABYTES, Inspect, Surroundings, TalkError, talk_in

MINE = "mine"  # its route
_KEY = "own-talk"


@dataclass(frozen=True)
class Held:
    revision: str  # the browser's name for this state of it; empty if the browser has no talk
    talk: Talk | None
    problem: TalkError | None = None


def held() -> Held | None:
    """None until the browser has shown what it has."""
    found: Held | None = st.session_state.get(_KEY)
    return found


def surroundings(inspect: Inspect | None = None) -> Surroundings:
    here = public_address(st.context.url or "")
    return Surroundings(here and urljoin(here, "./"), inspect)


def hold(message: str, inspect: Inspect | None = None) -> Held:
    """`message` is a revision, a space and JSON. Notes are returned, but never kept."""
    revision, _, text = message.partition(" ")
    revision = revision[:40]
    try:
        if len(text) > MAX_MEGABYTES * 10**6:
            raise TalkError(f"The talk is larger than {MAX_MEGABYTES} MB, the limit.")
        talk = talk_in(json.loads(text), surroundings(inspect))
    except TalkError as error:
        problem = TalkError(str(error), error.by_cue)  # without the frames that hold the talk
    except (ValueError, RecursionError):
        problem = TalkError("This browser’s copy of the talk is damaged.")
    else:
        silent = tuple(cue.model_copy(update={"notes": ""}) for cue in talk.cues)
        st.session_state[_KEY] = Held(revision, replace(talk, cues=silent))
        return Held(revision, talk)
    st.session_state[_KEY] = broken = Held(revision, None, problem)
    return broken


def hold_while_speaking(message: str) -> None:
    """An edit in another window that is only half made must not stop the talk."""
    before, now = held(), hold(message)
    if before and not now.talk:
        st.session_state[_KEY] = replace(now, talk=before.talk)
