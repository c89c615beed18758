"""The real model writes a weather request. Writing one runs nothing."""

import json
import re
from typing import NamedTuple

from ..prompts import Prompt


class WrittenRequest(NamedTuple):
    text: str  # exactly what the model wrote
    name: str | None  # None if no tool name could be found
    arguments: str | None  # unparsed and unrepaired: checking them is the executor's job


def _request_for(city: str) -> str:
    return json.dumps({"name": "get_weather", "arguments": {"location": city}})


def question_about(city: str) -> str:
    return f"What is the weather in {city}?"


def weather_prompt(question: str) -> Prompt:
    """The model's chat template has no place for tools, so two examples teach the format."""
    return Prompt(
        turns=(
            ("system", "You have one tool: get_weather(location). Reply only with a JSON request."),
            ("user", question_about("Paris")),
            ("assistant", _request_for("Paris")),
            ("user", "Is it raining in Tokyo today?"),
            ("assistant", _request_for("Tokyo")),
            ("user", question),
        ),
        limit=40,
    )


def split_request(text: str) -> WrittenRequest:
    name = re.search(r'"name"\s*:\s*"([^"]*)"', text)
    label = re.search(r'"arguments"\s*:\s*', text)
    arguments = _first_value(text[label.end() :]) if label else None
    return WrittenRequest(text, name[1] if name else None, arguments)


def _first_value(text: str) -> str:
    try:
        return text[: json.JSONDecoder().raw_decode(text)[1]]
    except (ValueError, RecursionError):
        return text  # broken, so the executor gets it as it is
