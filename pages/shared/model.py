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

from ..widgets.markup import macro
from ..widgets.views import notice, show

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
    try:
        return ModelAnswer(question(cast(LiveModel, _Watched(slot))), LIVE.origin)
    except InputError as error:
        with slot:
            notice(str(error), key=f"no-{key}", tone="bad")
    except ModelUnavailable as error:
        html = macro("shared/model.html", "unavailable")(str(error), LIVE.enabled)
        with slot:
            # The click itself reruns the page, which asks again.
            show(html, key=f"no-{key}", on_action=lambda action: None)
    return None


class _Watched:
    """The live model with its waiting shown, and with no work repeated by a rerun."""

    def __init__(self, slot: DeltaGenerator) -> None:
        self._slot = slot

    def __getattr__(self, method: str) -> Callable[..., object]:
        return partial(self._call, method)

    def _call(self, method: str, *arguments: Any, **options: Any) -> object:
        # One answer for each method, in this visitor's session only.
        last: dict[str, tuple[object, object]] = st.session_state.setdefault("live_answers", {})
        if method not in last or last[method][0] != (arguments, options):
            with self._slot, st.spinner("The model is working…"):
                if method != "tokenize":
                    LIVE.check(*(each for each in arguments if isinstance(each, str | Prompt)))
                    LIVE.load(self._show_progress)
                last[method] = (arguments, options), getattr(LIVE, method)(*arguments, **options)
            self._slot.empty()
        return last[method][1]

    def _show_progress(self, done: int, total: int) -> None:
        text = f"Downloading the model to the server: {done / 1e6:.0f} of {total / 1e6:.0f} MB"
        self._slot.progress(min(done / total, 1.0), text)
