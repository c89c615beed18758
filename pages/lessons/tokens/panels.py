"""A text as tokens, and what the model does with them, one tab at a time."""

from functools import partial

import streamlit as st

from core.predict.examples import TEXTS, WORD_ORDER
from core.predict.models import MAX_CHARACTERS, MAX_INSPECTED_TOKENS
from core.predict.recorded import RECORDED
from core.predict.tokens import Tokenized

from ...widgets.controls import controls, menu
from ...widgets.link import Link
from ...widgets.markup import macro
from ...widgets.shell import Panel
from ...widgets.views import show
from ..model.ask import Answer, ask
from ..model.own import own_text
from .settings import EXAMPLES, TokenSettings
from .stages import six_stages

Here = Link[TokenSettings]
_view = partial(macro, "lessons/tokens/tokens.html")


def text_controls(link: Here) -> str:
    with controls():
        menu("Example", EXAMPLES, link.bind("example"))
        label = f"Or type your own text, up to {MAX_CHARACTERS:,} characters"
        box = own_text(link, "text", TEXTS[link.settings.example])
        # True, not a duration: Streamlit imports pandas to read one.
        return st.text_input(label, live=True, **box) or ""


def _tokenized(text: str, key: str) -> Answer[Tokenized] | None:
    return ask(lambda model: model.tokenize(text), key=key)


def as_tokens(text: str) -> None:
    if answer := _tokenized(text, "tokens"):
        english = RECORDED.tokenize(TEXTS["english"]) if text == TEXTS["hindi"] else None
        show(_view("instrument")(*answer, english), key="tokens")


def next_ids(text: str, link: Here) -> None:
    if text and (answer := _tokenized(text, "ids")):
        pairs = dict(zip(answer.result.tokens, answer.result.next_ids, strict=True))
        show(_view("next_ids")(list(pairs.items()), answer.origin), key="ids")


def vectors(text: str, link: Here) -> None:
    if answer := ask(lambda model: model.embeddings(text), key="vectors"):
        show(_view("vectors")(*answer, MAX_INSPECTED_TOKENS), key="vectors")


def vector_map(text: str, link: Here) -> None:
    from .map import draw_map  # Plotly loads only for this tab

    if answer := ask(lambda model: model.embeddings(text), key="map"):
        draw_map(*answer)


def word_order(text: str, link: Here) -> None:
    show(_view("order")(RECORDED.word_order(*WORD_ORDER), RECORDED.origin), key="order")


def wrong_vocabulary(text: str, link: Here) -> None:
    if text and (answer := _tokenized(text, "vocabulary")):
        show(_view("misread")(*answer, RECORDED.size().width), key="vocabulary")


TABS = {
    "ids": ("Ids have no meaning", next_ids),
    "vectors": ("From id to vector", vectors),
    "map": ("A map of vectors", vector_map),
    "order": ("Word order", word_order),
    "vocabulary": ("The wrong vocabulary", wrong_vocabulary),
    "stages": ("From text to next token", six_stages),
}


def panels_for(text: str) -> dict[str, Panel[TokenSettings]]:
    return {tab: (label, partial(draw, text)) for tab, (label, draw) in TABS.items()}
