"""What a visitor types. It stays in their session, out of the link and of every cache."""

import streamlit as st

from core.grounding.verdict import checked_text

from ...widgets.link import Link
from .settings import GroundingSettings

Here = Link[GroundingSettings]
# Far below the checker's own limits, since the page checks again at every pause in typing.
MAX_CHARACTERS = {"answer": 600, "question": 200, "cited": 200, "text": 600, "id": 20, "page": 4}


class Edits:
    """Changes to one example. They last until the example changes, or a link is followed."""

    def __init__(self, link: Here, group: str, *example: object) -> None:
        self.link, self.group = link, group
        key, scope = f"grounding-edits-{group}", (link.visit, *example)
        if st.session_state.get(key, (None,))[0] != scope:
            st.session_state[key] = (scope, {})
        self.typed: dict[str, str] = st.session_state[key][1]

    def get(self, name: str, original: str) -> str:
        return self.typed.get(name, original)

    def check_sizes(self) -> None:
        """Streamlit's own `max_chars` would drop a long paste without a word."""
        for name, text in self.typed.items():
            number, _, kind = name.rpartition("-")
            what = f"The {kind} field" + (number and f" of source {number}")
            checked_text(text, what, MAX_CHARACTERS[kind])

    def field(self, name: str, label: str, original: str) -> None:
        """A text field that reports as the visitor types."""

        def keep(text: str) -> dict[str, object]:
            self.typed[name] = text
            return {"bet": "", "ask": ""}  # a bet was about the example as it stood

        bound = self.link.bind_value(f"{self.group}-{name}", self.get(name, original), keep)
        st.text_input(label, live=True, autocomplete="off", **bound)
