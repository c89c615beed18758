"""Let the real model write the weather request. The executor treats it like any other."""

from core.agent.conversation import ToolCall
from core.predict.demos.weather import question_about, split_request, weather_prompt

from ...widgets.views import notice
from ..model.ask import ask


def written_call(city: str) -> tuple[ToolCall, str] | None:
    answer = ask(lambda model: model.generate(weather_prompt(question_about(city))))
    if answer is None:
        notice("The scripted model writes this request.", key="scripted-instead", tone="plain")
        return None
    request = split_request(answer.result.text)
    call = ToolCall("call_1", request.name or "(no name)", request.arguments or request.text)
    return call, answer.origin
