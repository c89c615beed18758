"""Put Chat Completions chunks back together. Providers differ most in how they number calls."""

from collections import defaultdict

from .common import Record, record, records, word
from .streams import Stream, fragment


class ChatStream(Stream):
    def __init__(self) -> None:
        super().__init__()
        self.calls: dict[str, list[str]] = defaultdict(list)  # choice -> its items
        self.growing: dict[tuple[str, str], str] = {}  # (choice, call's index) -> item

    def begins_another(self, event: Record) -> bool:
        deltas = [record(choice.get("delta")) for choice in records(event["choices"])]
        says_more = any(delta.get("content") or delta.get("tool_calls") for delta in deltas)
        opens = any(delta.get("role") for delta in deltas)
        return self.ended and len(self.calls) == 1 and (says_more or opens)

    def add(self, event: Record) -> None:
        self.id = word(event.get("id")) or self.id
        for choice in records(event["choices"]):
            number, delta = word(choice.get("index") or 0), record(choice.get("delta"))
            self.calls.setdefault(number, [])
            self.items.setdefault(number, {"role": "assistant"})
            self.fragments[number]["content"].append(fragment(delta.get("content")))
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
        self.fragments[item]["arguments"].append(fragment(arguments))

    def response(self) -> Record:
        choices = [
            {"message": self.joined(number) | {"tool_calls": [self.joined(i) for i in items]}}
            for number, items in self.calls.items()
        ]
        return {"id": self.id, "choices": choices}
