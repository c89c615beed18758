"""What the visitor and the model have written so far, and how a press changes it."""

from dataclasses import dataclass
from typing import NamedTuple

import streamlit as st

from core.predict.examples import PROMPTS
from core.predict.models import NotRecorded
from core.predict.prompts import Completion, Prompt
from core.predict.recorded import RECORDED
from core.predict.results import Prediction

from ...widgets.link import Link
from ..model.ask import Model, ask
from .settings import MAX_SEED, GenerateSettings

STEPS = {"next": 1, "finish": None}


class Position(NamedTuple):
    written: Completion
    before: tuple[int, ...]  # the ids that `prediction` follows: after a stop, all but the last
    prediction: Prediction
    choices: frozenset[int] | None  # the candidates that a recording can go on from


@dataclass(frozen=True)
class Writing:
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
