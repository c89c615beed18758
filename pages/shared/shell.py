"""The frame around every page: link, title, notices, bets, and the way onward."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from typing import Any
from urllib.parse import parse_qsl

import streamlit as st
from markupsafe import Markup

from ..classroom import own_talk, speaker
from ..classroom.cues import MAX_CUES
from ..classroom.routes import Place, place_in_talk, talk_of, trouble_with_own
from ..widgets.bets import Bet, BetCardView, Placed, being_asked, just_placed, keeping, offer
from ..widgets.course import (
    COURSE,
    LESSONS,
    NAVIGATION_BUILT,
    SHORT_COURSE,
    SLIDE,
    SPEAKER,
    TEACH,
    Stop,
    deeper_from,
    navigation,
    next_stop,
    stop_at,
    stop_before,
)
from ..widgets.link import Link, read_link
from ..widgets.markup import View, macro
from ..widgets.query import S, as_parameters
from ..widgets.share import share_dialog
from ..widgets.tabs import input_errors
from ..widgets.views import load_runtime, show

_view = partial(macro, "shared/shell.html")


@dataclass(frozen=True)
class Progress:
    number: int
    stops: int
    minutes_left: int
    next: Stop | None


@dataclass(frozen=True)
class HeaderView(View):
    drawn_by = "shared/shell.html", "header"
    link: Link[Any]
    title: str
    progress: Progress | None
    asked: Bet | None
    placed: Placed | None
    place: Place | None
    trouble: str  # with the speaker's own talk
    has_room: bool
    vote_is_closed: bool
    lost_room: str  # the code of a room that the server has forgotten


@contextmanager
def lesson(
    url: str, settings: type[S], bets: Sequence[Bet] | Callable[[S], Sequence[Bet]] = ()
) -> Iterator[Link[S]]:
    """Open a page. Its bets may depend on its settings. An `InputError` inside becomes a notice."""
    if NAVIGATION_BUILT not in st.session_state:
        # A fresh server runs a deep-linked page without app.py, until navigation exists.
        navigation()
        st.rerun()
    link = read_link(LESSONS[url], settings)
    load_runtime()
    _header(link, bets(link.settings) if callable(bets) else bets)
    try:
        with st.container(key="body"), input_errors(key="input-error"):
            yield link
    except Exception:
        _footer(link)  # it holds the answer that the visitor's next action waits for
        raise
    _footer(link)


def bet_below(
    link: Link[Any],
    *bets: Bet,
    keep: Sequence[str] = (),
    state: Callable[[Bet], str] | None = None,
    title: str = "Place a bet",
    then: Markup | None = None,
) -> None:
    """Offer the first of these bets that the visitor has not placed, under the instrument.

    The parameters in `keep` outlive the bet. `state` settles it from the visitor's own settings
    instead, where it can. `title` may hold {number} and {count}. `then` follows the last bet.
    """
    if link.view.present:
        return
    has_room = speaker.own_room() is not None
    states = [(state and state(bet)) or keeping(link, bet, *keep) for bet in bets]
    titles = [title.format(number=number + 1, count=len(bets)) for number in range(len(bets))]
    offer([BetCardView(*card, has_room) for card in zip(bets, states, titles, strict=True)], then)


def closing(link: Link[Any], limits: Sequence[str], *code: Callable[..., Any]) -> None:
    """What the result does not prove, and the functions that just ran."""
    if not link.view.present:
        show(_view("closing")(limits, code), key="closing")


def _header(link: Link[Any], bets: Sequence[Bet]) -> None:
    asked, placed = being_asked(link, bets), just_placed(link, bets)
    standing = place_in_talk(link)
    place = standing if link.on_route else None
    # Until its talk has come, a link takes no step: the press waits.
    held, is_own = own_talk.held(), link.view.route == own_talk.MINE
    is_waiting = is_own and link.on_route and not held
    link.cue_steps = place.cue.steps if place else (link.view.step, "") if is_waiting else None
    on_slide = standing if link.lesson == SLIDE else None
    # A link to /slide may name any cue, or none, and then leads on to it.
    belongs_at = on_slide.href() if on_slide and _is_astray(link, on_slide) else None
    if on_slide and on_slide.slide and not belongs_at and (talk := talk_of(on_slide.route)):
        asked = talk.poll_at(on_slide.slide)
    room = speaker.own_room()
    cue = (link.view.cue, standing.number) if standing else ()
    # While it waits for the speaker's own talk, a bet has no place to be asked at.
    may_ask = bool(held) or not is_own
    ballot = room.ask(asked, *cue) if may_ask and room and asked else None
    neighbours = {"previous": place and place.href(-1), "next": place and place.href(1)}
    title = _title(link)
    header = HeaderView(
        link=link,
        title=title,
        progress=_progress(link),
        asked=asked,
        placed=placed,
        place=place,
        trouble=trouble_with_own(link, standing),
        has_room=room is not None,
        vote_is_closed=bool(ballot and ballot.revealed),
        lost_room=speaker.lost_room(),
    )
    show(
        header.html(),
        key="header",
        kind="header",
        on_action=partial(speaker.hear, link),
        speaker=speaker.credentials(),
        voting=ballot.bet.id if ballot and not ballot.revealed else "",
        placed=placed and placed.record,
        title=f"{link.lesson.name} · Did It Happen?",
        here=_signpost(stop_at(link.lesson)) | {"question": title},
        stops=[_signpost(stop) for stop in SHORT_COURSE],
        visit=link.visit,
        present=link.view.present,
        masked=not link.view.reveal,
        asking=asked is not None,
        route=neighbours if place or is_waiting else None,
        cue=standing and standing.for_the_speaker,
        own_talk={"revision": held and held.revision} if is_own else None,
        belongs_at=belongs_at,
        most_cues=MAX_CUES,
    )
    if room and ballot:
        speaker.tally(room, ballot)


def _is_astray(link: Link[Any], place: Place) -> bool:
    return not place.slide or "cue" not in link.named


def _title(link: Link[Any]) -> str:
    if link.lesson == SLIDE and (talk := talk_of(link.view.route)):
        return talk.title
    stop = stop_at(link.lesson)
    is_as_opened = as_parameters(link.settings).items() >= dict(parse_qsl(stop.query)).items()
    return stop.question if is_as_opened else link.lesson.question


def _progress(link: Link[Any]) -> Progress | None:
    if link.view.present or not link.lesson.short_course:
        return None
    done = SHORT_COURSE.index(stop_at(link.lesson))
    minutes = sum(stop.minutes for stop in SHORT_COURSE[done + link.settings.finished :])
    return Progress(done + 1, len(SHORT_COURSE), minutes, next_stop(link))


def _signpost(stop: Stop) -> dict[str, str]:
    lesson = stop.lesson
    return {"page": lesson.url, "href": stop.href, "name": lesson.name, "question": stop.question}


def _footer(link: Link[Any]) -> None:
    # The start page is one screen, and leads onward by itself.
    if not link.view.present and link.lesson not in (COURSE[0], SLIDE, SPEAKER, TEACH):
        _onward(link)
    share_dialog(link)


def _onward(link: Link[Any]) -> None:
    here, saved_work = link.lesson, _view("saved_work")()
    if here not in COURSE:
        show(saved_work, key="saved-work")
        return
    onward = _view("onward")(stop_before(here), next_stop(link), deeper_from(here))
    show(onward + saved_work, key="onward", kind="onward", page=here.url, deeper=here.deeper)
