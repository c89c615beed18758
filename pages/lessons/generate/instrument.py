"""One token at a time: the text so far, beside the candidates for the next."""

from functools import partial

import streamlit as st

from core.predict.models import MAX_NEW_TOKENS, MAX_PROMPT_TOKENS
from core.predict.results import ERROR_BOUND, TEMPERATURES

from ...widgets.bars import bars
from ...widgets.controls import controls, menu
from ...widgets.link import Link
from ...widgets.markup import macro
from ...widgets.views import show
from ..model.ask import ask
from ..model.own import own_text
from .settings import MAX_SEED, GenerateSettings
from .writing import Position, Writing

PROMPT_NAMES = {
    "france": "A common fact",
    "booking": "A booking",
    "story": "A story",
    "weather": "A tool request",
    "owner": "A fact in the prompt",
    "birthday": "An invented person",
    "trains": "Tomorrow’s trains",
}
CHOICES = {"greedy": "Greedy: the likeliest", "sample": "Sampling: a random draw"}
_view = partial(macro, "lessons/generate/instrument.html")


def instrument(link: Link[GenerateSettings]) -> None:
    writing = Writing(link, _controls(link))
    writing.make_move()
    if not (answer := ask(writing.position, key="position")):
        if writing.chosen:
            show(_view("buttons")(True, False), key="way-back", on_action=writing.press)
        return
    position, settings = answer.result, link.settings
    text, candidates = st.columns([2, 3])
    with text:
        reach = _reach(position, settings.temperature) if settings.choice == "sample" else None
        html = _view("text")(position, reach, answer.origin, ERROR_BOUND)
        show(html, key="written", on_action=writing.press)
    with candidates:
        top = position.prediction.top
        bars(
            link,
            [token.shown for token in top],
            position.prediction.logits,
            settings.temperature,
            rest=position.prediction.rest,
            on_pick=lambda index: writing.choose((*position.before, top[index].id)),
            temperatures=TEMPERATURES,
        )
    show(_view("introduction")(), key="introduction")


def _controls(link: Link[GenerateSettings]) -> str:
    """The visitor's own prompt, if there is one."""
    with controls():
        menu("Prompt", PROMPT_NAMES, link.bind("prompt", chosen=()))
        menu("How the next token is chosen", CHOICES, link.bind("choice"))
        st.toggle("Explore: your own prompt", **link.bind("explore"))
    if not (link.settings.explore or link.settings.live):
        return ""
    with controls("explore"):
        text = st.text_input(
            f"Your own prompt, up to {MAX_PROMPT_TOKENS} tokens",
            placeholder="Empty, so the example is used",
            **own_text(link, "prompt", "", refill_on=link.settings.prompt),
        )
        st.number_input("Its new tokens, at most", 1, MAX_NEW_TOKENS, **link.bind("limit"))
        st.number_input("Seed: it fixes the draws", 0, MAX_SEED, **link.bind("seed"))
        st.toggle("Run the examples live", **link.bind("live"))
    return text or ""


def _reach(position: Position, temperature: float) -> float | None:
    """The share of the probability that sampling from a recording can reach."""
    if position.choices is None:
        return None
    shares = zip(
        position.prediction.top, position.prediction.probabilities(temperature), strict=False
    )
    return float(sum(share for token, share in shares if token.id in position.choices))
