"""The formula, worked on three words whose numbers the visitor can edit."""

from functools import partial

import streamlit as st

from core.predict.attention import attention

from ...widgets.controls import controls, menu
from ...widgets.link import Link
from ...widgets.markup import macro
from ...widgets.views import show
from .settings import MAX_NUMBER, AttentionSettings

CONTEXTS = {"river": "the river bank", "money": "the money bank"}
_view = partial(macro, "lessons/attention/view.html")


def worked_example(link: Link[AttentionSettings]) -> None:
    with controls():
        menu("Three words", CONTEXTS, link.bind("context", v=()))
        st.toggle("Scale by √d", **link.bind("scaled"))
        st.toggle("Causal mask: no looking ahead", **link.bind("causal"))
    settings = link.settings
    tables = settings.tables

    def edit(action: str) -> None:
        link.change(**dict(zip("qkv", action.split(";"), strict=False)))

    result = attention(*tables.values(), scaled=settings.scaled, causal=settings.causal)
    show(_view("outcome")(settings, result), key="outcome")
    editor = _view("editor")(settings.words, tables, MAX_NUMBER)
    show(editor, key="qkv", kind="qkv", on_action=edit, example=link.visit + settings.context)
    show(_view("working")(settings, result), key="working")
