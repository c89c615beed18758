"""What passes between the application and the model."""

import json
from dataclasses import dataclass, field
from enum import StrEnum, auto
from typing import Protocol

from pydantic import BaseModel, ConfigDict

from .messages import Arguments, Json


class ToolArguments(BaseModel):
    """Base of every tool's arguments: nothing extra, and no type is converted."""

    model_config = ConfigDict(strict=True, extra="forbid", str_max_length=200, allow_inf_nan=False)


@dataclass(frozen=True)
class Tool:
    name: str
    description: str
    arguments: type[ToolArguments]
    writes: bool = False
    needs_approval: bool = False

    def schema(self) -> Json:
        generated = self.arguments.model_json_schema()
        properties = {
            name: {key: spec[key] for key in ("type", "anyOf", "enum") if key in spec}
            for name, spec in generated["properties"].items()
        }
        return {
            "type": "object",
            "properties": properties,
            "required": generated.get("required", []),
            "additionalProperties": False,
        }


@dataclass(frozen=True)
class Prompt:
    system: str
    request: str
    tools: tuple[Tool, ...]


@dataclass(frozen=True)
class ToolCall:
    """Text that the model wrote. Nothing has run, and `arguments` may not even be JSON."""

    id: str
    tool: str
    arguments: str
    cut_off: bool = False  # the reply ended here, before the model had finished


@dataclass(frozen=True)
class Proposal:
    """A turn in which the model asks for tools, perhaps with some words beside them."""

    calls: tuple[ToolCall, ...]
    text: str = ""


@dataclass(frozen=True)
class ToolResult:
    call: ToolCall
    content: Json

    @property
    def is_error(self) -> bool:
        return "error" in self.content

    @property
    def text(self) -> str:
        return json.dumps(self.content, ensure_ascii=False)


class Claim(StrEnum):
    DONE = auto()
    NOT_DONE = auto()
    NOTHING = auto()


@dataclass(frozen=True)
class Prose:
    """The model's last words, with what they claim and about which arguments."""

    text: str
    claim: Claim = Claim.NOTHING
    arguments: Arguments = field(default_factory=dict)
    answer: Json = field(default_factory=dict)  # what it gives as the result of a read
    guessed: bool = False  # a real model wrote it, so its claim is only our reading of the words
    cut_off: bool = False


class Model(Protocol):
    def respond(self, prompt: Prompt, results: tuple[ToolResult, ...]) -> Proposal | Prose: ...
