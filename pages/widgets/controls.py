"""A row of controls above an instrument."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

import streamlit as st


@contextmanager
def controls(key: str = "main") -> Iterator[None]:
    """One row that wraps on a phone. A route hides it, since there the presses choose."""
    with st.container(key=f"controls-{key}", horizontal=True, vertical_alignment="bottom"):
        yield


def menu(label: str, labels: Mapping[Any, str], bound: Mapping[str, Any]) -> None:
    """A menu of ids shown by their labels. With no search box, a phone opens no keyboard."""
    st.selectbox(label, list(labels), format_func=labels.__getitem__, filter_mode=None, **bound)
