"""Put streamed events back together into the response that they spell out."""

from collections import defaultdict
from typing import Any

from ..types import Format
from .common import Record, record, records, word

ANTHROPIC_EVENTS = {
    *("message_start", "message_delta", "message_stop"),
    *("content_block_start", "content_block_delta", "content_block_stop"),
}
RESPONSES_DELTAS = {
    "response.output_text.delta": "content",
    "response.function_call_arguments.delta": "arguments",
    "response.mcp_call_arguments.delta": "arguments",
    "response.custom_tool_call_input.delta": "input",
}


def format_of(event: Record) -> Format | None:
    if isinstance(kind := event.get("type"), str):
        if kind in ANTHROPIC_EVENTS:
            return Format.ANTHROPIC
        if kind.startswith("response."):
            return Format.RESPONSES
    if "choices" in event:
        for choice in records(event["choices"]):
            if "delta" in choice and not choice.get("message"):
                return Format.CHAT
    return None


def _fragment(value: Any) -> str:
    """Not cleaned yet: the two halves of one character may arrive in different events."""
    return value if isinstance(value, str) else ""


class Stream:
    """Items by index, each with the fragments that have arrived for its fields.

    A stream that breaks off still gives what had arrived, so cut-off arguments stay visible.
    """

    def __init__(self) -> None:
        self.id = ""
        self.ended = False
        self.items: dict[str, Record] = {}
        self.fragments: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))

    def begins_another(self, event: Record) -> bool:
        return self.ended

    def add(self, event: Record) -> None:
        raise NotImplementedError

    def response(self) -> Record:
        raise NotImplementedError

    def joined(self, index: str) -> Record:
        fields = {name: "".join(parts) for name, parts in self.fragments[index].items()}
        return self.items[index] | {name: text for name, text in fields.items() if text}


class AnthropicStream(Stream):
    def begins_another(self, event: Record) -> bool:
        return bool(event["type"] == "message_start")

    def add(self, event: Record) -> None:
        index, delta = word(event.get("index")), record(event.get("delta"))
        if event["type"] == "message_start":
            self.id = word(record(event.get("message")).get("id"))
        elif event["type"] == "content_block_start":
            self.items[index] = record(event.get("content_block"))
        elif "partial_json" in delta:
            self.items.setdefault(index, {"type": "tool_use"})
            self.fragments[index]["input"].append(_fragment(delta["partial_json"]))
        elif "text" in delta:
            self.items.setdefault(index, {"type": "text"})
            self.fragments[index]["text"].append(_fragment(delta["text"]))

    def response(self) -> Record:
        content = [self.joined(index) for index in self.items]
        return {"role": "assistant", "content": content, "stop_reason": None, "id": self.id}


class ResponsesStream(Stream):
    follows = ""

    def begins_another(self, event: Record) -> bool:
        return self.ended or event["type"] == "response.created"

    def add(self, event: Record) -> None:
        kind, index = event["type"], word(event.get("output_index", event.get("item_id")))
        if response := record(event.get("response")):
            self.id = word(response.get("id"))
            self.follows = word(response.get("previous_response_id"))
            self.ended = kind in ("response.completed", "response.failed", "response.incomplete")
            if output := records(response.get("output")):
                self.items = {str(number): item for number, item in enumerate(output)}
                self.fragments.clear()
        elif item := record(event.get("item")):
            index = index or word(item.get("id") or item.get("call_id"))
            self.items[index] = item
            self.fragments.pop(index, None)
        elif field := RESPONSES_DELTAS.get(kind):
            unannounced = {"role": "assistant"} if field == "content" else {"type": "function_call"}
            self.items.setdefault(index, unannounced)
            self.fragments[index][field].append(_fragment(event.get("delta")))

    def response(self) -> Record:
        output = [self.joined(index) for index in self.items]
        return {"id": self.id, "previous_response_id": self.follows, "output": output}


class ChatStream(Stream):
    """Chat Completions chunks. Providers differ most in how they number calls."""

    def __init__(self) -> None:
        super().__init__()
        self.calls: dict[str, list[str]] = defaultdict(list)  # choice -> its items
        self.growing: dict[tuple[str, str], str] = {}  # (choice, call's index) -> item

    def begins_another(self, event: Record) -> bool:
        if not self.ended or len(self.calls) != 1:
            return False
        deltas = [record(choice.get("delta")) for choice in records(event["choices"])]
        return any(d.get("content") or d.get("tool_calls") or d.get("role") for d in deltas)

    def add(self, event: Record) -> None:
        self.id = word(event.get("id")) or self.id
        for choice in records(event["choices"]):
            number, delta = word(choice.get("index") or 0), record(choice.get("delta"))
            if number not in self.calls:
                self.calls[number] = []
                self.items.setdefault(number, {"role": "assistant"})
            self.fragments[number]["content"].append(_fragment(delta.get("content")))
            legacy = [{"function": delta["function_call"]}] if delta.get("function_call") else []
            for call in records(delta.get("tool_calls")) or legacy:
                self._add_call(number, call)
            self.ended = self.ended or bool(choice.get("finish_reason"))

    def _add_call(self, choice: str, call: Record) -> None:
        slot, call_id = (choice, word(call.get("index"))), word(call.get("id"))
        function = record(call.get("function"))
        item = self.growing.get(slot)
        # Some providers give every call the same index or none, so a new id or name starts one.
        if item is None or (
            function.get("name")
            and (call_id != self.items[item]["id"] if call_id else call.get("index") is None)
        ):
            item = self.growing[slot] = f"call {len(self.items)}"
            self.items[item] = {"id": call_id, "name": ""}
            self.calls[choice].append(item)
        self.items[item]["name"] = self.items[item]["name"] or word(function.get("name"))
        if isinstance(arguments := function.get("arguments"), dict):
            self.items[item]["arguments"] = arguments
        self.fragments[item]["arguments"].append(_fragment(arguments))

    def response(self) -> Record:
        choices = [
            {"message": self.joined(number) | {"tool_calls": [self.joined(i) for i in items]}}
            for number, items in self.calls.items()
        ]
        return {"id": self.id, "choices": choices}
