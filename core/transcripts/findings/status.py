"""Give each call its result and its status.

A result closes the oldest open call with its id, within one conversation. What it says about that
call is read from the format's flag, its body, or its first words.
"""

import re
from collections import defaultdict
from collections.abc import Sequence
from heapq import heappop
from typing import Any

from ..readers.common import Record, record, text_of, word
from ..text.scan import parse_embedded
from ..types import ANSWERED, CALL, ERROR, PENDING, RESULT, UNKNOWN, CallStatus, Message, Signal
from .words import fold
from .writes import Verbs

HEAD = 300  # a failure announces itself early; further down, "error" is usually just data
ERROR_TEXT = re.compile(
    r"""\W{0,4}(?:(?:tool|mcp|api|http|fatal|internal|server|validation|unexpected)[ _]){0,3}
        (?: error\b(?!\s(?:handling|rates?|codes|logs?|messages|count)|\W{1,3}(?:none|null|0)\b)
          | use_error> | exception[:(] | [\w.]{1,60}(?:error|exception)[:(] | traceback\ \(most
          | an?\ (?:\w+\ )?(?:error|exception)\ (?:has\ )?occurred
          | (?:(?:request|call|execution|operation)\ )?failed(?:\ to\b|\ with\b|:|\.?$)
          | (?:permission|access)\ denied | connection\ (?:reset|refused|closed)
          | [45]\d\d:?\ (?:bad|unauth|forbid|not\ found|too\ many|internal|service|gateway) )""",
    re.IGNORECASE | re.VERBOSE,
)
RETRY_PROMPT = "Fix the errors and try again."  # how pydantic-ai ends every failed call
TIMEOUT = re.compile(  # for folded text
    r"""timed[ _-]?out | deadline[ _]?exceeded | no\ (?:reply|response)\ (?:within|after|received)
      | time(?<!invalid\ time)(?<!argument\ ['"]time)-?out
        (?![_=]|\W{0,3}(?:must|should|param|value|arg))""",
    re.VERBOSE,
)
TIMEOUT_TEXT = re.compile(
    r"(?i)\W{0,4}(?:(?:[\w-]+ ){0,4}timed out\b"
    r"|(?:\w+ )?time-?out(?:\W*$| after| while| waiting|: \D)"
    r"|\w*timeout(?:error|exception)|deadline exceeded|no (?:reply|response) (?:within|after))"
)
PENDING_TEXT = re.compile(
    r"(?i)\W{0,4}(?:202 )?(?:(?:the |your )?(?:request|job|task) (?:is |was |has been )?)?"
    r"(?:accepted|queued|pending)(?:\W*$|[.,:;] | for | \()"
)
HTTP_ERROR = re.compile(r"[45]\d\d")
COMPLAINT_FIELDS = ("error", "errors", "error_code", "code", "message", "detail", "reason")
FAILED = {"failed", "failure", "rejected", "refused", "denied"}
QUEUED = {"accepted", "queued", "enqueued", "input_required"}
UNDER_WAY = {"pending", "processing", "in_progress", "working", "running"}

NO_RESULT = "No result appears in the transcript."
REASONS = {
    ANSWERED: "A result came back, with no sign of failure.",
    ERROR: "The result reports an error. That does not prove that nothing changed.",
    PENDING: "The work was accepted or needs more input. It is not shown to be done.",
    UNKNOWN: "The result reports a timeout or no outcome. The call may still have run.",
}


def pair(messages: Sequence[Message], verbs: Verbs) -> None:
    """Set `status` and `partner` on every call and result."""
    by_name: dict[tuple[str, bool], list[int]] = defaultdict(list)  # (tool, has an id)
    by_id: dict[str, list[int]] = defaultdict(list)
    for index, message in enumerate(messages):
        if message.kind is CALL:
            message.status = UNKNOWN
            by_id[message.call_id].append(index)
            by_name[message.tool, bool(message.call_id)].append(index)
        elif message.kind is RESULT:
            queues = [by_id[message.call_id]]
            if not message.call_id:  # legacy function calls and some providers: go by the name
                queues = [by_name[message.tool, False], *queues, by_name[message.tool, True]]
            found = _oldest_open(queues, messages)
            if found is None:
                message.status = status_of(message, None, verbs)
                continue
            call = messages[found]
            call.status = message.status = status_of(message, call, verbs)
            call.partner, message.partner, message.tool = index, found, call.tool


def _oldest_open(queues: list[list[int]], messages: Sequence[Message]) -> int | None:
    # Indexes arrive in order, so each list is a heap. A deque per id would take 600 bytes.
    for queue in queues:
        while queue:
            if messages[index := heappop(queue)].partner is None:
                return index
    return None


def status_of(result: Message, call: Message | None, verbs: Verbs) -> CallStatus:
    if result.signal and result.signal in (Signal.ACCEPTED, Signal.INPUT_REQUIRED):
        return PENDING
    text = result.text.strip()
    body = record(parse_embedded(text)) if text.startswith("{") else {}
    reads = call is not None and verbs.seems_to_read(call.tool)
    status = _by_body(body, call, reads) if body else _by_text(text, reads)
    if status is ERROR or (result.signal and result.signal is Signal.ERROR):
        silent = status is UNKNOWN or TIMEOUT.search(fold(_complaint(text, body)))
        return UNKNOWN if silent else ERROR
    return status


def _complaint(text: str, body: Record) -> str:
    if body:
        return " ".join([text_of(body[f])[:HEAD] if f in body else "" for f in COMPLAINT_FIELDS])
    # A traceback names its exception last.
    return text.rpartition("\n")[2][:HEAD] if text.startswith("Traceback") else text[:HEAD]


def _by_text(text: str, reads: bool) -> CallStatus:
    if ERROR_TEXT.match(text[:HEAD]) or text.endswith(RETRY_PROMPT):
        return ERROR
    if len(text) < HEAD and TIMEOUT_TEXT.match(text):
        return UNKNOWN
    if PENDING_TEXT.match(text[:HEAD]) and not reads:
        return PENDING
    return ANSWERED


def _by_body(body: Record, call: Message | None, reads: bool) -> CallStatus:
    stated: Any = body.get("state") or body.get("status") or body.get("status_code")
    state = word(stated or body.get("statusCode")).lower().replace(" ", "_")
    ok, success = body.get("ok"), body.get("success")
    complains = body.get("error") or body.get("isError") or body.get("is_error")
    complains = complains or (body.get("errors") and body.keys() <= {"errors", "message"})
    if state in ("timeout", "timed_out"):
        return UNKNOWN
    succeeded = ok is True or success is True
    if ok is False or success is False or (complains and not succeeded) or state == "error":
        return ERROR
    if not state:
        return ANSWERED
    if HTTP_ERROR.fullmatch(state):
        return ERROR
    # A status often belongs to the thing fetched or set, such as an order, and not to the call.
    small = len(body) <= 4 and not any(isinstance(part, (dict, list)) for part in body.values())
    if reads or (call and f'"{state}"' in call.text.lower()):
        is_job = small and state in QUEUED and reads
        return PENDING if is_job else ANSWERED
    if state in FAILED:
        return ERROR
    if state in QUEUED or state == "202" or (small and state in UNDER_WAY):
        return PENDING
    return UNKNOWN if small and state == "unknown" else ANSWERED
