"""Streamlit controls that several pages use, and the row that holds them."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

import streamlit as st

from core.agent.names import Fault

from .link import Link


@contextmanager
def controls(key: str = "main") -> Iterator[None]:
    """One row that wraps on a phone. A route hides it, since there the presses choose."""
    with st.container(key=f"controls-{key}", horizontal=True, vertical_alignment="bottom"):
        yield


def menu(label: str, labels: Mapping[Any, str], bound: Mapping[str, Any]) -> None:
    """A menu of ids shown by their labels. With no search box, a phone opens no keyboard."""
    st.selectbox(label, list(labels), format_func=labels.__getitem__, filter_mode=None, **bound)


def own_text(link: Link[Any], name: str, example: str, refill_on: str = "") -> dict[str, Any]:
    """Keyword arguments for a box that opens on an example and takes the visitor's own text.

    That text stays out of the link. Another example, or a new link, refills the box.
    """
    key, filled_for = f"own-{name}", (link.visit, example, refill_on)
    if key not in st.session_state or st.session_state.get(f"{key}-for") != filled_for:
        st.session_state[key], st.session_state[f"{key}-for"] = example, filled_for
    return {"key": key}


def drop_toggle(link: Link[Any]) -> None:
    def as_changes(dropped: bool) -> dict[str, str]:
        return {"fault": (Fault.DROP_RESPONSE if dropped else Fault.NONE).value}

    dropped = link.settings.fault == Fault.DROP_RESPONSE
    st.toggle("Drop the response", **link.bind_value("fault", dropped, as_changes))
