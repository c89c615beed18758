"""What the server tells the browser's store, once it has drawn a page or a part of one."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from typing import Any

import streamlit as st
from markupsafe import Markup

from .course import COURSE
from .link import Link
from .query import as_parameters
from .views import heard, show


@contextmanager
def answering(link: Link[Any], part: str) -> Iterator[None]:
    """Answer after the part is drawn, even if it fails: the visitor's next action waits for it."""
    try:
        yield
    except Exception:
        _answer(link, part)
        raise
    _answer(link, part)


def _answer(link: Link[Any], part: str) -> None:
    session, turns = st.session_state.setdefault("id_and_turns", (secrets.token_hex(4), count(1)))
    parameters = as_parameters(link.settings) | as_parameters(link.view)
    saved = link.settings.saved
    show(
        Markup(),
        key=f"answer-{part}",
        kind="answer",
        session=session,
        turn=next(turns),
        visit=link.visit,
        stamp=link.stamp,
        heard=list(heard()),
        place={"page": link.lesson.url, "parameters": parameters},
        lesson={
            "name": link.lesson.name if link.lesson in COURSE[1:] else "",
            "kept": saved,
            "resumable": link.named.isdisjoint((*saved, "route")),
        },
    )
