"""Ask the model: the recordings first, then the live one, with its download and its failures."""

from collections.abc import Callable
from functools import partial
from typing import Any, Generic, NamedTuple, TypeVar, cast

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from core.errors import InputError
from core.predict.live import LIVE, SWITCH, LiveModel
from core.predict.models import ModelUnavailable, NotRecorded
from core.predict.prompts import Prompt
from core.predict.recorded import RECORDED, RecordedModel

from ..widgets.views import notice
from .waiting import Sign, in_line, try_again

Model = RecordedModel | LiveModel
Result = TypeVar("Result")

# Streamlit copies secrets to the environment, where the model looks, but never a TOML false.
if st.secrets.load_if_toml_exists() and st.secrets.get(SWITCH) is False:
    LIVE.enabled = False


class ModelAnswer(NamedTuple, Generic[Result]):
    result: Result
    origin: str


def ask(question: Callable[[Model], Result], *, key: str = "model") -> ModelAnswer[Result] | None:
    """The answer, or None after a notice that says why not. Two asks on a page need two keys."""
    slot = st.empty()  # always there, so that what follows keeps its place and its focus
    try:
        return ModelAnswer(question(RECORDED), RECORDED.origin)
    except NotRecorded:
        pass
    sign = Sign(slot, "The model is working…")
    try:
        with in_line(sign) as turn:
            watched = _Watched(LIVE.during(turn), sign, slot)
            return ModelAnswer(question(cast(LiveModel, watched)), LIVE.origin)
    except InputError as error:
        with slot:
            notice(str(error), key=f"no-{key}", tone="bad")
    except ModelUnavailable as error:
        with slot:
            try_again(str(error), key=f"no-{key}", can_retry=LIVE.enabled)
    return None


class _Watched:
    """The live model with its waiting shown, and with no work repeated by a rerun."""

    def __init__(self, model: LiveModel, sign: Sign, slot: DeltaGenerator) -> None:
        self._model, self._sign, self._slot = model, sign, slot

    def __getattr__(self, method: str) -> Callable[..., object]:
        return partial(self._call, method)

    def _call(self, method: str, *arguments: Any, **options: Any) -> object:
        # One answer for each method, in this visitor's session only.
        last: dict[str, tuple[object, object]] = st.session_state.setdefault("live_answers", {})
        if method not in last or last[method][0] != (arguments, options):
            self._load(method, arguments)
            answer = getattr(self._model, method)(*arguments, **options)
            last[method] = (arguments, options), answer
        return last[method][1]

    def _load(self, method: str, arguments: tuple[Any, ...]) -> None:
        if LIVE.ready:
            return
        self._sign.watch(0)
        if method != "tokenize":
            LIVE.check(*(each for each in arguments if isinstance(each, str | Prompt)))
            LIVE.load(self._show_progress)
            self._sign.take_down()
            self._slot.empty()

    def _show_progress(self, done: int, total: int) -> None:
        self._sign.take_down()
        text = f"Downloading the model to the server: {done / 1e6:.0f} of {total / 1e6:.0f} MB"
        self._slot.progress(min(done / total, 1.0), text)
