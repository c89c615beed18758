"""The 50-minute class on paper, and what to check before a talk."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache, partial
from urllib.parse import urljoin

import streamlit as st
from markupsafe import Markup

from ...classroom.rooms import ABANDONED_MINUTES, MAX_HOURS, MAX_ROOMS, MAX_SEATS
from ...classroom.routes import links_of
from ...classroom.talks import ROUTES
from ...widgets.internals import public_address
from ...widgets.link import Link
from ...widgets.markup import View, macro
from ...widgets.query import Settings, href
from ...widgets.share import qr_code
from ...widgets.views import show
from .exercises import EXERCISES, GOALS, PLAN, Exercise, Part

CLASS_AS_A_TALK = links_of("50", ROUTES["50"])[0]

_TEMPLATE = "lessons/teach/handouts.html"
_view = partial(macro, _TEMPLATE)


@dataclass(frozen=True)
class ClassView(View):
    drawn_by = _TEMPLATE, "the_class"
    start: str
    goals: Sequence[str]
    plan: Sequence[Part]
    exercises: Sequence[Exercise]


@dataclass(frozen=True)
class RoomView(View):
    drawn_by = _TEMPLATE, "how_a_room_works"
    rooms: int = MAX_ROOMS
    seats: int = MAX_SEATS
    hours: int = MAX_HOURS
    abandoned_minutes: int = ABANDONED_MINUTES


def the_class(link: Link[Settings]) -> None:
    html = ClassView(CLASS_AS_A_TALK, GOALS, PLAN, EXERCISES).html()
    sheets = {"worksheet": _worksheet(_here()), "answer key": _view("answer_key")(EXERCISES)}
    show(html, key="class", kind="handouts", sheets=sheets)


def before_a_talk(link: Link[Settings]) -> None:
    embedded = urljoin(_here(), href("failure-lab", scenario="train", embed="true"))
    show(_view("before_a_talk")(RoomView().html(), embedded), key="checklist", kind="handouts")


def _here() -> str:
    return public_address(st.context.url or "")[:500]


@lru_cache(maxsize=8)
def _worksheet(here: str) -> Markup:
    addresses = [urljoin(here, exercise.href) for exercise in EXERCISES]
    return _view("worksheet")(list(zip(EXERCISES, addresses, map(qr_code, addresses), strict=True)))
