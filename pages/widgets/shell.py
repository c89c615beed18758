"""The frame around every page: link, title, notices, bets, and the way onward."""

import secrets
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

import streamlit as st
from markupsafe import Markup

from core.errors import InputError

from ..lessons.room import speaker
from ..lessons.talks import ROUTES
from .bets import Bet, being_asked, just_placed, offer
from .course import COURSE, LESSONS, NAVIGATION_BUILT, navigation
from .link import Link, read_link
from .markup import macro
from .query import S, as_parameters
from .routes import place_on_route
from .share import share_dialog
from .views import load_runtime, notice, show

_TEMPLATE = "widgets/templates/shell.html"
Panel = tuple[str, Callable[[Link[S]], None]]  # a tab's label, and what draws it


@contextmanager
def lesson(url: str, settings: type[S], bets: Sequence[Bet] = ()) -> Iterator[Link[S]]:
    """Open a page. An `InputError` inside becomes a notice."""
    if NAVIGATION_BUILT not in st.session_state:
        # A fresh server runs a deep-linked page without app.py, until navigation exists.
        navigation()
        st.rerun()
    link = read_link(LESSONS[url], settings)
    load_runtime()
    _header(link, bets)
    with st.container(key="body"), _input_errors(key="input-error"):
        yield link
    share_dialog()
    _hand_down(link, "onward", Markup() if link.view.present else _onward(link))


def fragment(link: Link[Any], draw: Callable[[], None]) -> None:
    """Draw a part whose controls rerun only that part. Their settings still reach the URL."""
    in_header = list(link.notices)
    bet_in_header = (link.view.bet, link.view.ask)

    @st.fragment
    def part() -> None:
        if (link.view.bet, link.view.ask) != bet_in_header or (in_header and not link.notices):
            st.rerun()  # the header speaks of a state that has just been left
        if new := [text for text in link.notices if text not in in_header]:
            notice(" ".join(new), key=f"notice-{draw.__name__}")
        with _input_errors(key=f"input-error-{draw.__name__}"):
            draw()
        _hand_down(link, f"link-{draw.__name__}", Markup())

    part()


def tabs(link: Link[Any], labels: Mapping[str, str], *, title: str, closed: bool = False) -> str:
    """A row of tabs, and the id of the open one. Only that one needs drawing."""
    tab, first = link.view.tab, "" if closed or link.view.present else next(iter(labels))
    if tab and tab not in labels:
        link.refuse("tab", f"the tabs are {', '.join(labels)}")
        st.rerun()  # on a projector, the instrument has already made way for that tab
    tab = tab or first
    if not link.view.present:

        def choose(chosen: str) -> None:
            link.change(tab="" if closed and chosen == tab else chosen)

        show(macro(_TEMPLATE, "tabs")(title, labels, tab), key="tabs", on_action=choose)
    return tab


def open_panel(
    link: Link[S], panels: Mapping[str, Panel[S]], *, title: str, closed: bool = False
) -> None:
    """A row of tabs, and the panel of the open one."""
    labels = {tab: label for tab, (label, _) in panels.items()}
    if tab := tabs(link, labels, title=title, closed=closed):
        panels[tab][1](link)


def panel_tabs(
    link: Link[S], panels: Mapping[str, Panel[S]], *, title: str, closed: bool = False
) -> None:
    """The same, rerun without the instrument above it."""

    def panel() -> None:
        open_panel(link, panels, title=title, closed=closed)

    fragment(link, panel)


def bet_below(link: Link[Any], bet: Bet, *, state: str = "", title: str = "Place a bet") -> None:
    """Offer a bet under the instrument. `state` settles it from the visitor's own settings."""
    if not link.view.present:
        offer(bet, state, title, has_room=speaker.own_room() is not None)


def closing(link: Link[Any], limits: Sequence[str], *code: Callable[..., Any]) -> None:
    """What the result does not prove, and the functions that just ran."""
    if not link.view.present:
        show(macro(_TEMPLATE, "closing")(limits, code), key="closing")


@contextmanager
def _input_errors(key: str) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        notice(str(error), key=key, tone="bad")


def _header(link: Link[Any], bets: Sequence[Bet]) -> None:
    asked, placed = being_asked(link, bets), just_placed(link, bets)
    place = place_on_route(link, ROUTES)
    room = speaker.own_room()
    ballot = room.ask(asked) if room and asked else None
    show(
        macro(_TEMPLATE, "header")(link, asked, placed, place, room is not None),
        key="header",
        kind="header",
        on_action=speaker.hear,
        speaker=speaker.credentials(),
        voting=bool(ballot and not ballot.revealed),
        title=f"{link.lesson.name} · Did It Happen?",
        session=st.session_state.setdefault("session", secrets.token_hex(4)),
        visit=link.visit,
        present=link.view.present,
        masked=not link.view.reveal,
        asking=asked is not None,
        route=place and {"previous": place.href(-1), "next": place.href(1)},
    )
    if room and ballot:
        speaker.tally(room, ballot)


def _hand_down(link: Link[Any], key: str, html: Markup) -> None:
    parameters = as_parameters(link.settings) | as_parameters(link.view)
    show(
        html,
        key=key,
        kind="link",
        visit=link.visit,
        revision=link.revision,
        url=link.lesson.url,
        parameters=parameters,
    )


def _onward(link: Link[Any]) -> Markup:
    if link.lesson not in COURSE:
        return Markup()
    here = COURSE.index(link.lesson)
    earlier, later = COURSE[:here], COURSE[here + 1 :]
    shortcut = next((lesson for lesson in later if lesson.short_course), None)
    return macro(_TEMPLATE, "onward")(
        earlier[-1:], later[:1], link.lesson.short_course and shortcut
    )
