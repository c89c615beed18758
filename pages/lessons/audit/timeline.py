"""One page of a conversation, as the lab's sequence diagram with a frame for each message."""

from collections.abc import Iterator, Sequence

from core.transcripts.findings.status import NO_RESULT, REASONS
from core.transcripts.types import CallStatus, Conversation, Finding, Format, Message
from core.transcripts.types import MessageKind as Kind

from ...widgets.markup import macro
from ...widgets.sequence import APPLICATION, DATABASE, MODEL, Row
from ...widgets.stepper import Frame
from .content import FINDINGS, LOOKS

MAX_LABEL = 28
MAX_TEXT = 2000
_JSON_MARKS = str.maketrans("", "", '{}[]"')
# The lane that a transcript cannot see stays in the picture, since that is the lesson.
_CHAT = (("Model", "proposes"), ("Application", "runs the tools"), ("Database", "not in view"))
_MCP = (("Model", "not in view"), ("Application", "the MCP client"), ("Server", "runs the tools"))
_TITLES = {
    Kind.SYSTEM: "the system prompt",
    Kind.USER: "the user",
    Kind.ASSISTANT: "the model",
    Kind.CALL: "a tool call",
    Kind.RESULT: "a tool result",
    Kind.PROTOCOL: "protocol traffic",
}
_CAPTIONS = {
    Kind.SYSTEM: "The application gives the model its instructions.",
    Kind.USER: "The application passes on the user’s words.",
    Kind.ASSISTANT: "These are the model’s words. They are not evidence.",
    Kind.PROTOCOL: "This message is neither a tool call nor a result.",
}


def actors(conversation: Conversation) -> Sequence[tuple[str, str]]:
    return _MCP if conversation.format is Format.MCP else _CHAT


def rows(
    conversation: Conversation, shown: range, findings: Sequence[Finding], writes: frozenset[str]
) -> Iterator[Row]:
    mcp = conversation.format is Format.MCP
    caller, runner = (APPLICATION, DATABASE) if mcp else (MODEL, APPLICATION)
    for step, index in enumerate(shown, 1):
        message = conversation.messages[index]
        label = f"{index + 1}. {_label(message)}"
        if message.kind is Kind.PROTOCOL:
            yield Row(step, label, APPLICATION, tone="plain")
        elif message.kind in (Kind.CALL, Kind.ASSISTANT):
            yield Row(step, label, caller, runner)
        else:
            yield Row(step, label, runner, caller)
        if message.kind is Kind.CALL and message.tool in writes and not mcp:
            yield Row(step, "changed?", DATABASE, tone="plain")
        unanswered = message.kind is Kind.CALL and message.partner is None
        doubtful = message.kind is Kind.RESULT and message.status is not CallStatus.ANSWERED
        if message.status and (unanswered or doubtful):
            tone, icon = LOOKS[message.status]
            status = f"{icon} {message.status}{': no result' * unanswered}"
            yield Row(step, status, APPLICATION, tone=tone, spoiler=True)
        for finding in findings:
            if finding.messages[-1] == index:
                name = f"! {FINDINGS[finding.kind].name.lower()}"
                yield Row(step, name, APPLICATION, tone="bad", spoiler=True)


def frame(conversation: Conversation, index: int) -> Frame:
    message = conversation.messages[index]
    view = macro("lessons/audit/audit.html", "message")
    html = view(message, index + 1, _TITLES[message.kind], LOOKS, MAX_TEXT)
    return Frame(html, _caption(message), (message.kind,))


def _caption(message: Message) -> str:
    if message.kind in _CAPTIONS:
        return _CAPTIONS[message.kind]
    if message.partner is None:
        return NO_RESULT if message.kind is Kind.CALL else "This result answers no open call."
    if message.kind is Kind.CALL:
        return f"A tool is asked for. Its result is message {message.partner + 1}."
    return REASONS[message.status or CallStatus.UNKNOWN]


def _label(message: Message) -> str:
    if message.kind is Kind.CALL:
        return f"{_short(message.tool) or 'a call'}(…)"
    if message.kind is Kind.RESULT:
        return _short(message.text.translate(_JSON_MARKS)) or "an empty result"
    if message.kind is Kind.SYSTEM:
        return "the system prompt"
    return _short(message.text) if message.kind is Kind.PROTOCOL else f"“{_short(message.text)}”"


def _short(text: str) -> str:
    words = " ".join(text[: 10 * MAX_LABEL].split())
    return words if len(words) <= MAX_LABEL else f"{words[: MAX_LABEL - 1].rstrip(' .,')}…"
