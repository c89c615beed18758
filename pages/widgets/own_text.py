"""What a visitor types. It stays in their session, and out of links and shared caches."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import streamlit as st

from .controls import Field, menu
from .link import Bound, Link

OWN = "own"
NO_BET = {"bet": "", "ask": ""}  # a bet was about the example as it stood


@dataclass
class _Draft:
    text: str
    example: object  # that it was typed over
    showing: bool = True


class Choice(NamedTuple):
    menu: Field
    box: Bound
    text: str


def own_text(name: str, example: str) -> Bound:
    """A box that opens on an example, and then keeps what the visitor types."""
    key = f"own-{name}"
    return Bound(name, st.session_state.get(key, example), lambda text: _keep(key, text))


def _keep(key: str, text: str) -> str:
    st.session_state[key] = text
    return ""


def example_or_own(
    link: Link[Any],
    label: str,
    labels: Mapping[Any, str],
    setting: Bound,
    example: str,
    *,
    hidden: bool = False,
) -> Choice:
    """A menu of examples, and a box that holds the chosen `example` or the visitor's own text.

    Their text joins the menu, so either can be chosen again. A talk shows the example, and so does
    `hidden`, until they type or choose.
    """
    key = f"own-{link.lesson.url}-{setting.name}"
    draft: _Draft | None = st.session_state.get(key)
    hidden = hidden or link.on_route
    own = draft if draft and draft.showing and draft.example == setting.value else None
    own = None if hidden else own

    def choose(option: object) -> str:
        if draft:
            draft.showing = option == OWN
        if draft and option == OWN:
            link.change(**NO_BET)
            return "" if draft.example == setting.value else setting.accept(draft.example)
        return setting.accept(option)

    def type_in(text: str) -> str:
        st.session_state[key] = None if text == example else _Draft(text, setting.value)
        if hidden:
            link.change(**NO_BET)
        return ""

    choice = replace(setting, value=OWN if own else setting.value, accept=choose, expects=None)
    options = {**labels, OWN: "Your own text"} if draft else labels
    text = own.text if own else example
    return Choice(menu(label, options, choice), Bound(f"own-{setting.name}", text, type_in), text)
