"""A text as tokens."""

import streamlit as st

from core.predict.examples import TEXTS
from core.predict.models import MAX_CHARACTERS
from core.predict.recorded import RECORDED
from core.predict.tokens import Tokenized

from ...shared.model import ModelAnswer, ask
from ...widgets.controls import controls, menu, own_text
from ...widgets.link import Link
from ...widgets.markup import macro
from ...widgets.views import show
from .settings import TokenSettings
from .text import EXAMPLES


def text_controls(link: Link[TokenSettings]) -> str:
    with controls():
        menu("Example", EXAMPLES, link.bind("example"))
        label = f"Or type your own text, up to {MAX_CHARACTERS:,} characters"
        box = own_text(link, "text", TEXTS[link.settings.example])
        # True, not a duration: Streamlit imports pandas to read one.
        return st.text_input(label, live=True, **box) or ""


def tokenized(text: str, key: str) -> ModelAnswer[Tokenized] | None:
    return ask(lambda model: model.tokenize(text), key=key)


def as_tokens(text: str) -> None:
    if answer := tokenized(text, "tokens"):
        english = RECORDED.tokenize(TEXTS["english"]) if text == TEXTS["hindi"] else None
        show(macro("lessons/tokens/view.html", "instrument")(*answer, english), key="tokens")
