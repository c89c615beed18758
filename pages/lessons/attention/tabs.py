"""Attention in the real model, one tab at a time."""

from functools import partial

import streamlit as st

from core.predict.examples import MISREAD, SENTENCES, TEAMS
from core.predict.models import MAX_INSPECTED_TOKENS
from core.predict.recorded import RECORDED

from ...shared.model import ask
from ...widgets.controls import controls, menu, own_text
from ...widgets.link import Link
from ...widgets.markup import macro
from ...widgets.tabs import Panel
from ...widgets.views import show
from .settings import SIZE, AttentionSettings

Here = Link[AttentionSettings]
NAMES = {"river": "A river bank", "money": "A money bank", "pronoun": "“it”", "owner": "An owner"}
_view = partial(macro, "lessons/attention/tabs.html")


def _head_sliders(link: Here) -> tuple[int, int]:
    st.slider("Layer", 1, SIZE.layers, **link.bind("layer"))
    st.slider("Head", 1, SIZE.heads, **link.bind("head"))
    return link.settings.layer - 1, link.settings.head - 1


def heads(link: Here) -> None:
    with controls("heads"):
        menu("Example", NAMES, link.bind("sentence"))
        box = own_text(link, "sentence", SENTENCES[link.settings.sentence])
        text = st.text_input(f"Or your own, up to {MAX_INSPECTED_TOKENS} tokens", **box) or ""
        head = _head_sliders(link)
    if answer := ask(lambda model: model.attention(text), key="heads"):
        maps = answer.result
        show(_view("one_head")(maps, maps.weights[head], SIZE, answer.origin), key="heads")


def sink(link: Here) -> None:
    from .charts import first_token  # Plotly loads only for the tabs that draw with it

    with controls("sink"):
        menu("Example", {name: SENTENCES[name] for name in NAMES}, link.bind("sentence"))
    maps = RECORDED.attention(SENTENCES[link.settings.sentence])
    show(_view("sink")(maps, RECORDED.origin), key="sink")
    first_token(maps)


def bank(link: Here) -> None:
    from .charts import by_layer

    with controls("bank"):
        first = st.text_input("One sentence", **own_text(link, "first", SENTENCES["river"])) or ""
        box = own_text(link, "second", SENTENCES["money"])
        second = st.text_input("Another that shares a word with it", **box) or ""
    if answer := ask(lambda model: model.word_in_context(first, second), key="bank"):
        show(_view("bank")(*answer), key="bank")
        by_layer(answer.result)


def fixed_weights(link: Here) -> None:
    with controls("weights"):
        head = _head_sliders(link)
    runs = [RECORDED.attention(SENTENCES[name]) for name in ("river", "money")]
    show(_view("fixed")(runs, head, SIZE, RECORDED.origin), key="weights")


def in_a_layer(link: Here) -> None:
    show(_view("layer")(SIZE, RECORDED.origin), key="layer")


def bright_cell(link: Here) -> None:
    maps, chances = RECORDED.attention(MISREAD.text), RECORDED.chances(MISREAD, TEAMS)
    owner = next(i for i, token in enumerate(maps.tokens) if token.text == " Bir")
    head = maps.brightest_head(owner)
    row = maps.weights[head][-1]
    view = _view("bright")(maps.tokens, row, owner, head, chances.answers, RECORDED.origin)
    show(view, key="bright")


PANELS: dict[str, Panel[AttentionSettings]] = {
    "heads": ("Every layer and head", heads),
    "sink": ("Why the first token is bright", sink),
    "bank": ("“Bank”, layer by layer", bank),
    "weights": ("What stays fixed", fixed_weights),
    "layer": ("One part of a layer", in_a_layer),
    "bright": ("Bright is not right", bright_cell),
}
