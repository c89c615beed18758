"""The formula, worked on three words whose numbers the visitor can edit."""

from collections.abc import Iterator
from functools import partial

from markupsafe import Markup

from core.predict.attention import attention

from ...widgets.controls import Field, controls, menu, number_in, show_fields, switch
from ...widgets.link import Link
from ...widgets.markup import macro
from ...widgets.views import show
from .settings import CELLS, MAX_NUMBER, AttentionSettings

CONTEXTS = {"river": "the river bank", "money": "the money bank"}
COLUMNS = {
    "queries": ("first", "second"),
    "keys": ("first", "second"),
    "values": ("water", "money"),
}
_view = partial(macro, "lessons/attention/view.html")


def worked_example(link: Link[AttentionSettings]) -> None:
    controls(
        link,
        menu("Three words", CONTEXTS, link.bind("context", v=())),
        switch("Scale by √d", link.bind("scaled")),
        switch("Causal mask: no looking ahead", link.bind("causal")),
        key="attention",
    )
    settings = link.settings
    result = attention(*settings.tables.values(), scaled=settings.scaled, causal=settings.causal)
    if link.in_talk:
        show(_view("slide")(settings, result), key="slide")
        return
    show(_view("outcome")(settings, result), key="outcome")
    editor = _view("editor")(settings.words, COLUMNS, MAX_NUMBER)
    show_fields(link, {"tables": editor}, list(_cells(link)), key="qkv")
    show(_view("working")(settings, result), key="working")


def _cells(link: Link[AttentionSettings]) -> Iterator[Field]:
    """Each is a field of its own, so a bad one holds up no other."""
    words = link.settings.words
    for name, table in link.settings.tables.items():
        numbers = table.flatten().tolist()
        for index in range(CELLS):
            label = f"{name.capitalize()}: {words[index // 2]}, {COLUMNS[name][index % 2]}"
            yield Field(label, link.bind_item(name[0], index, numbers), Markup(), number_in)
