"""One token at a time: the text so far, beside the candidates for the next."""

from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import streamlit as st

from core.predict.examples import PROMPTS
from core.predict.live import LIVE
from core.predict.models import MAX_NEW_TOKENS, MAX_PROMPT_TOKENS, NotRecorded
from core.predict.prompts import Completion, Prompt
from core.predict.recorded import RECORDED
from core.predict.results import ERROR_BOUND, TEMPERATURES, Prediction

from ...shared.model import Model, ModelAnswer, ask
from ...widgets.bars import bars
from ...widgets.controls import controls, menu, number_box, switch, text_box
from ...widgets.link import Link
from ...widgets.markup import View, macro
from ...widgets.own_text import example_or_own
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
class TextView(View):
    drawn_by = "lessons/generate/view.html", "text"
    answer: ModelAnswer[Position]
    reach: float | None
    bound: float
    can_run_live: bool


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
        text, chosen = st.session_state.get("own-chosen", (None, ()))
        return tuple(chosen[: self.prompt.limit]) if text == self.own_text else ()

    @property
    def standing(self) -> tuple[object, ...]:
        """A press counts only where it was made."""
        return self.link.visit, self.prompt, self.chosen

    def choose(self, ids: tuple[int, ...]) -> None:
        if self.own_text:
            st.session_state["own-chosen"] = self.own_text, ids  # ids would spell it out
        else:
            self.link.change(chosen=ids)

    def pick(self, ids: tuple[int, ...]) -> None:
        st.session_state["move"] = self.standing, ids

    def press(self, action: str) -> None:
        if action in STEPS:
            # A callback cannot show a download or a failure, so the script makes the move.
            st.session_state["move"] = self.standing, action
        elif action in {"rewind", "restart"}:
            st.session_state.pop("move", None)
            self.choose(self.chosen[:-1] if action == "rewind" else ())
            if self.link.settings.choice == "sample":  # or the same token would come again
                self.link.change(seed=(self.link.settings.seed + 1) % (MAX_SEED + 1))

    def make_move(self) -> None:
        """Carry out a waiting press. It outlasts a failure, and a connection lost in line."""
        settings, prompt, chosen = self.link.settings, self.prompt, self.chosen
        pressed_at, action = st.session_state.get("move", (None, ""))
        waiting = pressed_at == self.standing
        temperature = settings.temperature if settings.choice == "sample" else None

        def move(model: Model) -> tuple[int, ...]:
            if not waiting:
                return chosen
            if action not in STEPS:  # a pick is made only if the model can go on from it
                return self.position(model, action).written.ids
            written = self._allowed(model).generate(
                prompt, chosen, temperature=temperature, seed=settings.seed, steps=STEPS[action]
            )
            return self.position(model, written.ids).written.ids  # now, so as to queue only once

        if answer := ask(move, key="move"):
            st.session_state.pop("move", None)
            if waiting:
                self.choose(answer.result)

    def position(self, model: Model, chosen: tuple[int, ...]) -> Position:
        written = self._allowed(model).generate(self.prompt, chosen, steps=0)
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
    if not (answer := ask(partial(writing.position, chosen=writing.chosen), key="position")):
        if writing.chosen:
            show(_view("buttons")(True, False), key="way-back", on_action=writing.press)
        return
    position, settings = answer.result, link.settings
    text, candidates = st.columns([2, 3])
    with text:
        reach = _reach(position, settings.temperature) if settings.choice == "sample" else None
        html = TextView(answer, reach, ERROR_BOUND, LIVE.enabled).html()
        show(html, key="written", on_action=writing.press)
    with candidates:
        top = position.prediction.top
        bars(
            link,
            [token.shown for token in top],
            position.prediction.logits,
            settings.temperature,
            rest=position.prediction.rest,
            on_pick=lambda index: writing.pick((*position.before, top[index].id)),
            temperatures=TEMPERATURES,
            unrecorded=_unrecorded(position),
        )
    show(_view("introduction")(), key="introduction")


def _controls(link: Link[GenerateSettings]) -> str:
    """The visitor's own prompt, if there is one."""
    settings = link.settings
    exploring = settings.explore or settings.live
    example = link.bind("prompt", chosen=())
    examples, own, text = example_or_own(
        link, "Prompt", PROMPT_NAMES, example, "", hidden=link.betting or not exploring
    )
    controls(
        link,
        examples if exploring else menu("Prompt", PROMPT_NAMES, example),
        menu("How the next token is chosen", CHOICES, link.bind("choice")),
        switch("Explore: your own prompt", link.bind("explore")),
    )
    if exploring:
        label = f"Your own prompt, up to {MAX_PROMPT_TOKENS} tokens"
        controls(
            link,
            text_box(label, own, placeholder="Empty, so the example is used"),
            number_box("Its new tokens, at most", link.bind("limit"), 1, MAX_NEW_TOKENS),
            number_box("Seed: it fixes the draws", link.bind("seed"), 0, MAX_SEED),
            switch("Run the examples live", link.bind("live")),
            key="explore",
        )
    return text


def _unrecorded(position: Position) -> list[int]:
    """The candidates that nothing here can go on from."""
    if LIVE.enabled or position.choices is None:
        return []
    top = position.prediction.top
    return [index for index, token in enumerate(top) if token.id not in position.choices]


def _reach(position: Position, temperature: float) -> float | None:
    """The share of the probability that sampling from a recording can reach."""
    if position.choices is None:
        return None
    shares = zip(
        position.prediction.top, position.prediction.probabilities(temperature), strict=False
    )
    return float(sum(share for token, share in shares if token.id in position.choices))
