"""A box that opens on an example and takes the visitor's own text, which stays out of the link."""

from typing import Any

import streamlit as st

from ...widgets.link import Link


def own_text(link: Link[Any], name: str, example: str, refill_on: str = "") -> dict[str, Any]:
    """Keyword arguments for a text widget. Another example, or a new link, refills the box."""
    key, filled_for = f"own-{name}", (link.visit, example, refill_on)
    if key not in st.session_state or st.session_state.get(f"{key}-for") != filled_for:
        st.session_state[key], st.session_state[f"{key}-for"] = example, filled_for
    return {"key": key}
