"""Let the real model write the weather request. The executor treats it like any other."""

import streamlit as st

from core.agent.conversation import ToolCall
from core.predict.live import LIVE
from core.predict.models import ModelUnavailable, NotRecorded
from core.predict.recorded import RECORDED
from core.predict.weather import question_about, split_request, weather_prompt

from ...widgets.views import notice


def written_call(city: str) -> tuple[ToolCall, str] | None:
    prompt = weather_prompt(question_about(city))
    try:
        text, origin = RECORDED.generate(prompt).text, RECORDED.origin
    except NotRecorded:
        try:
            if st.session_state.get("written", ("", ""))[0] != city:
                st.session_state["written"] = city, LIVE.generate(prompt).text
        except ModelUnavailable as error:
            notice(f"{error} The scripted model writes this request.", key="no-model")
            return None
        text, origin = st.session_state["written"][1], LIVE.origin
    request = split_request(text)
    return ToolCall("call_1", request.name or "(no name)", request.arguments or text), origin
