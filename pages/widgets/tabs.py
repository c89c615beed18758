"""Parts of a page that rerun alone, and the row of tabs that chooses one."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

import streamlit as st

from core.errors import InputError

from .answers import answering
from .link import Link
from .markup import macro
from .query import S
from .views import notice, show

Panel = tuple[str, Callable[[Link[S]], None]]  # a tab's label, and what draws it


def fragment(link: Link[Any], draw: Callable[[], None], *, every: float | None = None) -> None:
    """Draw a part whose controls rerun only that part. Their settings still reach the URL."""
    in_header = list(link.notices)
    bet_in_header = (link.view.bet, link.view.ask)

    @st.fragment(run_every=every)
    def part() -> None:
        if (link.view.bet, link.view.ask) != bet_in_header or (in_header and not link.notices):
            st.rerun()  # the header speaks of a state that has just been left
        if new := [text for text in link.notices if text not in in_header]:
            notice(" ".join(new), key=f"notice-{draw.__name__}")
        with answering(link, draw.__name__), input_errors(key=f"input-error-{draw.__name__}"):
            draw()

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

        show(
            macro("widgets/templates/tabs.html", "tabs")(title, labels, tab),
            key="tabs",
            on_action=choose,
        )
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


@contextmanager
def input_errors(key: str) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        notice(str(error), key=key, tone="bad")
