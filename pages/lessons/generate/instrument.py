"""One token at a time: the text so far, beside the candidates for the next."""

from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import streamlit as st

from core.predict.examples import PROMPTS
from core.predict.models import MAX_NEW_TOKENS, MAX_PROMPT_TOKENS, NotRecorded
from core.predict.prompts import Completion, Prompt
from core.predict.recorded import RECORDED
from core.predict.results import ERROR_BOUND, TEMPERATURES, Prediction

from ...shared.model import Model, ask
from ...widgets.bars import bars
from ...widgets.controls import controls, menu, own_text
from ...widgets.link import Link
from ...widgets.markup import macro
from ...widgets.views import show
from .settings import MAX_SEED, GenerateSettings
from .text import CHOICES, PROMPT_NAMES

STEPS = {"next": 1, "finish": None}
_view = partial(macro, "lessons/generate/view.html")


class Position(NamedTuple):
    written: Completion
    before: tuple[int, ...]  # the ids that `prediction` follows: after a stop, all but the last
    prediction: Prediction
    choices: frozenset[int] | None  # the candidates that a recording can go on from


@dataclass(frozen=True)
class Writing:
    """What the visitor and the model have written so far, and how a press changes it."""

    link: Link[GenerateSettings]
    own_text: str

    @property
    def prompt(self) -> Prompt:
        settings = self.link.settings
        own = Prompt(self.own_text, limit=settings.limit)
        return own if self.own_text else PROMPTS[settings.prompt]

    @property
    def chosen(self) -> tuple[int, ...]:
        if not self.own_text:
            return self.link.settings.chosen
        prompt, chosen = st.session_state.get("own-chosen", (None, ()))
        return tuple(chosen) if prompt == self.prompt else ()

    def choose(self, ids: tuple[int, ...]) -> None:
        if self.own_text:
            st.session_state["own-chosen"] = self.prompt, ids  # ids would spell out the prose
        else:
            self.link.change(chosen=ids)

    def press(self, action: str) -> None:
        if action in STEPS:
            # A callback cannot show a download or a failure, so the script makes the move.
            st.session_state["move"] = self.prompt, self.chosen, action
        elif action in {"rewind", "restart"}:
            st.session_state.pop("move", None)
            self.choose(self.chosen[:-1] if action == "rewind" else ())
            if self.link.settings.choice == "sample":  # or the same token would come again
                self.link.change(seed=(self.link.settings.seed + 1) % (MAX_SEED + 1))

    def make_move(self) -> None:
        """Carry out a waiting press. After a failure it goes on waiting, for “Try again”."""
        settings, prompt, chosen = self.link.settings, self.prompt, self.chosen
        *pressed_at, action = st.session_state.pop("move", (None, None, ""))
        waiting = pressed_at == [prompt, chosen]
        temperature = settings.temperature if settings.choice == "sample" else None

        def move(model: Model) -> tuple[int, ...]:
            if not waiting:
                return chosen
            written = self._allowed(model).generate(
                prompt, chosen, temperature=temperature, seed=settings.seed, steps=STEPS[action]
            )
            return written.ids

        if not (answer := ask(move, key="move")):
            st.session_state["move"] = prompt, chosen, action
        elif waiting:
            self.choose(answer.result)

    def position(self, model: Model) -> Position:
        written = self._allowed(model).generate(self.prompt, self.chosen, steps=0)
        before = written.ids[:-1] if written.stop else written.ids
        prediction = model.predict(self.prompt, before)
        return Position(written, before, prediction, model.choices(self.prompt, before))

    def _allowed(self, model: Model) -> Model:
        if model is RECORDED and self.link.settings.live:
            raise NotRecorded("The visitor asked for the live model.")
        return model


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
        html = _view("text")(answer, reach, ERROR_BOUND)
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
