"""Parts of a page that rerun alone, and the row of tabs that chooses one."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from typing import Any, Generic

import streamlit as st

from core.errors import InputError

from .answers import answering
from .link import Link
from .markup import macro
from .query import S
from .views import notice, show

Panel = tuple[str, Callable[[Link[S]], None]]  # a tab's label, and what draws it
_view = partial(macro, "widgets/templates/tabs.html")


@dataclass(frozen=True)
class Fold(Generic[S]):
    """A question at the foot of a tab, drawn only once it is opened. A link names it like a tab."""

    question: str
    draw: Callable[[Link[S]], None]
    under: str  # the id of its tab


Panels = Mapping[str, Panel[S] | Fold[S]]


def fragment(link: Link[Any], draw: Callable[[], None], *, every: float | None = None) -> None:
    """Draw a part whose controls rerun only that part. Their settings still reach the URL."""
    in_header = list(link.notices)
    bet_in_header = (link.view.bet, link.view.ask)

    def part() -> None:
        if (link.view.bet, link.view.ask) != bet_in_header or (in_header and not link.notices):
            st.rerun()  # the header speaks of a state that has just been left
        if new := [text for text in link.notices if text not in in_header]:
            notice(" ".join(new), key=f"notice-{draw.__name__}")
        with answering(link, draw.__name__), input_errors(key=f"input-error-{draw.__name__}"):
            draw()

    # Streamlit knows a fragment by its name and place. A late rerun must not fit another page's.
    part.__qualname__ = f"{link.lesson.url}.{draw.__name__}"
    st.fragment(part, run_every=every)()


def open_panel(link: Link[S], panels: Panels[S], *, title: str, closed: bool = False) -> None:
    """A row of tabs, and the open one with its folds. A projector shows only the part named."""
    tabs = {name: panel for name, panel in panels.items() if not isinstance(panel, Fold)}
    folds = {name: panel for name, panel in panels.items() if isinstance(panel, Fold)}
    named = link.view.tab
    if named and named not in panels:
        link.refuse("tab", f"the tabs are {', '.join(panels)}")
        st.rerun()  # on a projector, the instrument has already made way for that tab
    if link.view.present:
        if named:
            (folds[named].draw if named in folds else tabs[named][1])(link)
        return
    tab = folds[named].under if named in folds else named or ("" if closed else next(iter(tabs)))

    def choose(chosen: str) -> None:
        link.change(tab="" if closed and chosen == tab else chosen)

    def unfold(chosen: str) -> None:
        link.change(tab=tab if chosen == named else chosen)

    labels = {name: label for name, (label, _) in tabs.items()}
    show(_view("tabs")(title, labels, tab), key="tabs", on_action=choose)
    if tab:
        tabs[tab][1](link)
    for name, fold in folds.items():
        if fold.under == tab:
            heading = _view("fold")(name, fold.question, name == named)
            show(heading, key=f"fold-{name}", on_action=unfold)
            if name == named:
                fold.draw(link)


def panel_tabs(link: Link[S], panels: Panels[S], *, title: str, closed: bool = False) -> None:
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
