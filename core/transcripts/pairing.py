"""A result closes the oldest open call with its id, within one conversation."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from heapq import heappop

from .status import status_of
from .types import CallStatus, Message, MessageKind


def pair(messages: Sequence[Message]) -> tuple[Message, ...]:
    """Return the messages with `status` and `partner` set on every call and result."""
    paired = list(messages)
    by_name: dict[tuple[str, bool], list[int]] = defaultdict(list)  # (tool, has an id)
    by_id: dict[str, list[int]] = defaultdict(list)
    for index, message in enumerate(messages):
        if message.kind is MessageKind.CALL:
            paired[index] = replace(message, status=CallStatus.UNKNOWN)
            by_id[message.call_id].append(index)
            by_name[message.tool, bool(message.call_id)].append(index)
        elif message.kind is MessageKind.RESULT:
            queues = [by_id[message.call_id]]
            if not message.call_id:  # legacy function calls and some providers: go by the name
                queues = [by_name[message.tool, False], *queues, by_name[message.tool, True]]
            found = _oldest_open(queues, paired)
            if found is None:
                paired[index] = replace(message, status=status_of(message, None))
                continue
            call = messages[found]
            status = status_of(message, call)
            paired[found] = replace(call, status=status, partner=index)
            paired[index] = replace(message, status=status, partner=found, tool=call.tool)
    return tuple(paired)


def _oldest_open(queues: list[list[int]], paired: list[Message]) -> int | None:
    # Indexes arrive in order, so each list is a heap. A deque per id would take 600 bytes.
    for queue in queues:
        while queue:
            if paired[index := heappop(queue)].partner is None:
                return index
    return None
