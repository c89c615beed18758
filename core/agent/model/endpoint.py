"""Ask an OpenAI-compatible endpoint for one turn. Nothing else in the agent opens a connection.

An endpoint's own error text may quote the key or the address, so none of it is passed on.
"""

import json
from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated, Any

import anyio
import httpx2
import openai
from pydantic import BaseModel, BeforeValidator, Field, ValidationError

from ..conversation import Prompt, Proposal, ToolResult
from ..messages import Json
from .host import PREFIX, EndpointError, Host
from .recording import MAX_ARGUMENTS, MAX_CALLS, MAX_CHARACTERS, Turn, WrittenCall
from .vendors import Vendor, as_object, request_body

MAX_REPLY_BYTES = 1_000_000
SHORTEST_SECRET = 8  # a local server's "key" is often a plain word, which a reply may well use
NOT_A_COMPLETION = (
    "The endpoint sent a bad reply: it is not a chat completion. "
    f"The host should check {PREFIX}URL, which usually ends in /v1."
)
_REFUSED_KEY = f"The endpoint refused the key. The host should check {PREFIX}KEY."
_BY_STATUS = {
    400: "The endpoint refused the request. Its model may not take tools, or this temperature.",
    401: _REFUSED_KEY,
    403: _REFUSED_KEY,
    404: f"The endpoint has no such model. The host should check {PREFIX}NAME and {PREFIX}URL.",
    429: "The endpoint’s rate limit or quota is reached. Wait a minute, and try again.",
}


def _as_text(value: Any) -> Any:
    """Endpoints differ: content may come in parts, and arguments as an object."""
    if isinstance(value, list) and all(isinstance(part, dict) and "type" in part for part in value):
        return "".join(str(part.get("text", "")) for part in value if part["type"] == "text")
    return "" if value is None else value if isinstance(value, str) else json.dumps(value)


_Text = Annotated[str, BeforeValidator(_as_text)]


class _Function(BaseModel):
    name: _Text = ""
    arguments: _Text = ""


class _Call(BaseModel):
    id: _Text = ""
    function: _Function


class _Message(BaseModel):
    content: _Text = ""
    refusal: _Text = ""
    tool_calls: list[_Call] | None = None


class _Choice(BaseModel):
    message: _Message
    finish_reason: _Text = ""


class _Completion(BaseModel):
    choices: list[_Choice] = Field(min_length=1)


def ask(
    host: Host, prompt: Prompt, history: Sequence[Proposal | ToolResult], seed: int | None = None
) -> Turn:
    """One request, never repeated unasked: a retry costs the host, and hides a rate limit."""
    body = request_body(Vendor.OPENAI, prompt, map(_sendable, history), host.name)
    optional = {"temperature": host.temperature, "seed": seed}
    body |= {name: value for name, value in optional.items() if value is not None}
    told = tuple(turn.text for turn in history if isinstance(turn, ToolResult))
    try:
        return _turn_in(anyio.run(_post, host, body), host, told)
    except (TimeoutError, openai.APITimeoutError, httpx2.TimeoutException):
        problem = f"The model did not answer within {host.seconds:g} seconds: a timeout."
    except openai.APIStatusError as error:
        other = "The endpoint failed." if error.status_code >= 400 else NOT_A_COMPLETION
        problem = f"{_BY_STATUS.get(error.status_code, other)} (HTTP {error.status_code})"
    except (openai.OpenAIError, httpx2.HTTPError):
        problem = (
            "The connection to the endpoint failed. "
            f"The host should check that it is running, at {PREFIX}URL."
        )
    raise EndpointError(problem)  # out here, so that it does not carry the request along


def _sendable(turn: Proposal | ToolResult) -> Proposal | ToolResult:
    """Some servers refuse a history with broken arguments in it."""
    if isinstance(turn, ToolResult):
        return turn
    calls = (replace(c, arguments=json.dumps(as_object(c), ensure_ascii=False)) for c in turn.calls)
    return replace(turn, calls=tuple(calls))


async def _post(host: Host, body: Json) -> bytes:
    key = host.key.get_secret_value()
    # Left to itself, the client would send this endpoint the OpenAI account in the environment.
    unsent = ["OpenAI-Organization", "OpenAI-Project"] + ([] if key else ["Authorization"])
    body = body | {"extra_headers": dict.fromkeys(unsent, openai.omit)}
    client = openai.AsyncOpenAI(
        base_url=str(host.url),
        api_key=key or "none",
        max_retries=0,
        timeout=host.seconds,
        http_client=openai.DefaultAsyncHttpxClient(follow_redirects=False),
    )
    async with client:
        with anyio.fail_after(host.seconds):  # the client's own timer starts anew with each byte
            try:
                return await _read(client, body | {"max_tokens": host.tokens})
            except openai.BadRequestError as error:
                # Newer OpenAI models take only the newer name, which many local servers ignore.
                if "max_completion_tokens" not in error.message:
                    raise
            return await _read(client, body | {"max_completion_tokens": host.tokens})


async def _read(client: openai.AsyncOpenAI, body: Json) -> bytes:
    data = b""
    async with client.chat.completions.with_streaming_response.create(**body) as response:
        async for piece in response.iter_bytes():
            if len(data := data + piece) > MAX_REPLY_BYTES:
                raise EndpointError("The endpoint sent a bad reply: it is larger than 1 MB.")
    return data


def _turn_in(data: bytes, host: Host, told: tuple[str, ...]) -> Turn:
    try:
        choice = _Completion.model_validate_json(data).choices[0]
    except ValidationError:
        raise EndpointError(NOT_A_COMPLETION) from None
    message, calls = choice.message, choice.message.tool_calls or []
    text = (message.content or message.refusal).strip()
    if choice.finish_reason == "length" and not (text or calls):
        raise EndpointError(
            f"The model used up its {host.tokens:,} tokens before it wrote anything. "
            f"The host can raise {PREFIX}TOKENS."
        )
    if len(calls) > MAX_CALLS:
        raise EndpointError(
            f"The model asked for {len(calls)} calls in one turn, and the limit is {MAX_CALLS}."
        )
    key = host.key.get_secret_value()

    def kept(words: str, most: int = MAX_CHARACTERS) -> str:
        return (words.replace(key, "[the key]") if len(key) >= SHORTEST_SECRET else words)[:most]

    return Turn(
        after=told,
        text=kept(text),
        calls=tuple(
            WrittenCall(
                id=kept(call.id, 200),
                tool=kept(call.function.name, 200),
                arguments=kept(call.function.arguments, MAX_ARGUMENTS),
            )
            for call in calls
        ),
        cut_off=choice.finish_reason in {"length", "content_filter"}
        or (not calls and len(text) > MAX_CHARACTERS),
    )
