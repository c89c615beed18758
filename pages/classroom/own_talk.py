"""A speaker's own talk. Their browser keeps it, and shows it to any session that lacks it."""

import json
from collections.abc import Mapping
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
    talk: Talk | None  # without its notes, and without any cue that has a mistake
    problem: str
    heirs: Mapping[str, str]  # for the id of a cue that has gone, the one at which the talk goes on


def held() -> Held | None:
    """None until the browser has shown what it has."""
    found: Held | None = st.session_state.get(_KEY)
    return found


def surroundings(inspect: Inspect | None = None) -> Surroundings:
    here = public_address(st.context.url or "")
    return Surroundings(here and urljoin(here, "./"), inspect)


def hold(message: str, inspect: Inspect | None = None) -> Talk:
    """`message` is a revision, a space and JSON. Raises `TalkError`, and holds what is sound."""
    revision, _, text = message.partition(" ")
    try:
        talk = talk_in(_data_in(text), surroundings(inspect))
    except TalkError as error:
        _keep(revision, error.rest, str(error))
        raise
    _keep(revision, talk, "")
    return talk


def _data_in(text: str) -> object:
    if len(text) > MAX_MEGABYTES * 10**6:
        raise TalkError(f"The talk is larger than {MAX_MEGABYTES} MB, the limit.")
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        raise TalkError("This browser’s copy of the talk is damaged.") from None


def _keep(revision: str, talk: Talk | None, problem: str) -> None:
    before, heirs = held(), {}
    if talk:
        talk = replace(talk, cues=tuple(cue.model_copy(update={"notes": ""}) for cue in talk.cues))
    if talk and before and before.talk:
        heir, ids = talk.cues[-1].id, {cue.id for cue in talk.cues}
        for cue in reversed(before.talk.cues):
            if cue.id in ids:
                heir = cue.id
            else:
                heirs[cue.id] = heir
    st.session_state[_KEY] = Held(revision[:40], talk, problem, heirs)
