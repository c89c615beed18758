"""The course's talks, and the speaker's own. The browser edits it, and Python judges it."""

import secrets
from dataclasses import dataclass
from functools import cache
from typing import Any

import streamlit as st

from ...classroom import own_talk
from ...classroom.cues import LIMITS, MAX_CUES, MAX_LINES, MAX_OPTIONS, Talk
from ...classroom.routes import links_of
from ...classroom.talk_file import MAX_MEGABYTES, Inspect, TalkError, as_file, read_talk
from ...classroom.talks import TALKS
from ...widgets.markup import macro
from ...widgets.upload import empty_upload_box, upload_box
from ...widgets.views import notice, show

_TEMPLATE = "lessons/teach/view.html"
ABOUT = {
    "10": "The story, the second ticket, and the cure.",
    "30": "From a token to a receipt, with every lesson.",
    "50": "The short course, with its exercises as polls.",
}


@dataclass
class _Desk:
    """What the browser has yet to be told. Notes stay here no longer than that."""

    verdict: dict[str, Any] | None = None
    uploaded: dict[str, Any] | None = None
    refusal: str = ""


def talks(inspect: Inspect) -> None:
    desk: _Desk = st.session_state.setdefault("desk", _Desk())

    def refuse(why: str) -> None:
        desk.refusal = f"{why} Your talk has not changed."

    def take(file: bytes | None) -> None:
        if file is None:
            return
        empty_upload_box()
        try:
            talk = read_talk(file, own_talk.surroundings(inspect))
        except TalkError as error:
            refuse(str(error))
        else:
            desk.refusal, desk.uploaded = "", {"id": secrets.token_hex(4), "talk": talk.as_data()}

    def judge(message: str) -> None:
        desk.verdict, desk.uploaded = _verdict(message, inspect), None

    ready_made = _ready_made()
    show(
        macro(_TEMPLATE, "ready_made")(ready_made, ABOUT),
        key="ours",
        kind="readyMade",
        talks=ready_made,
    )
    upload_box(
        "Or upload a talk: a TOML file",
        key="talk-file",
        megabytes=MAX_MEGABYTES,
        on_file=take,
        on_refusal=refuse,
    )
    if desk.refusal:
        notice(desk.refusal, key="refusal", tone="bad")
    limits = LIMITS | {"cues": MAX_CUES, "lines": MAX_LINES, "options": MAX_OPTIONS}
    show(
        macro(_TEMPLATE, "editor")(limits),
        key="my-talk",
        kind="talkEditor",
        on_action=judge,
        verdict=desk.verdict,
        uploaded=desk.uploaded,
        most_cues=MAX_CUES,
    )
    desk.verdict = None


@cache
def _ready_made() -> dict[str, dict[str, Any]]:
    return {route: _with_links(route, talk) for route, talk in TALKS.items()}


def _with_links(route: str, talk: Talk) -> dict[str, Any]:
    return {"talk": talk.as_data(), "links": links_of(route, talk.cues)}


def _verdict(message: str, inspect: Inspect) -> dict[str, Any]:
    verdict = {"revision": message.partition(" ")[0], "problem": "", "by_cue": {}}
    try:
        talk = own_talk.hold(message, inspect)
    except TalkError as error:
        return verdict | {"problem": str(error), "by_cue": error.by_cue}
    return verdict | _with_links(own_talk.MINE, talk) | {"file": as_file(talk)}
