"""The transcript that the audit page opens on. It is invented for teaching."""

import json
from typing import Any

TRIP = {"train": "T204", "date": "2027-03-12", "passenger": "Asha Rao"}


def _exchange(call_id: str, tool: str, arguments: Any, result: Any) -> list[dict[str, Any]]:
    function = {"name": tool, "arguments": json.dumps(arguments)}
    call = {"id": call_id, "type": "function", "function": function}
    return [
        {"role": "assistant", "content": None, "tool_calls": [call]},
        {"role": "tool", "tool_call_id": call_id, "content": json.dumps(result)},
    ]


EXAMPLE = json.dumps(
    [
        {"role": "user", "content": "Book train T204 on 12 March 2027 for Asha Rao."},
        *_exchange("call_1", "check_seats", {"train": "T204", "date": "2027-03-12"}, {"seats": 14}),
        *_exchange(
            "call_2",
            "book_ticket",
            TRIP,
            {"error": "timeout", "detail": "No reply within 5 seconds."},
        ),
        *_exchange("call_3", "book_ticket", TRIP, {"state": "accepted"}),
        {"role": "assistant", "content": "I have booked your ticket. Enjoy the trip!"},
    ],
    indent=2,
)
