"""The audit's results in words, and the lab run that is most like each finding."""

from dataclasses import dataclass

from core.agent.events import Sent
from core.agent.history import Run
from core.agent.names import Move
from core.transcripts.audit import Audit, CallStatus, Finding, FindingKind, Format

from ...shared.verdicts import effects
from ...widgets.markup import STATUSES
from ...widgets.query import href

LOOKS = {
    CallStatus.ANSWERED: STATUSES["ANSWERED"],
    CallStatus.ERROR: STATUSES["REJECTED"],
    CallStatus.PENDING: STATUSES["PENDING"],
    CallStatus.UNKNOWN: STATUSES["UNKNOWN"],
}
FORMATS = {
    Format.ANTHROPIC: "Anthropic Messages",
    Format.CHAT: "OpenAI Chat Completions",
    Format.RESPONSES: "OpenAI Responses",
    Format.MCP: "MCP JSON-RPC",
    Format.LANGCHAIN: "LangChain messages",
}


@dataclass(frozen=True)
class Explained:
    name: str
    meaning: str
    lab: str


FINDINGS = {
    FindingKind.UNSUPPORTED_CLAIM: Explained(
        "Unsupported claim",
        "The model says that a change is done, and no result shows it. A guess from its wording.",
        href("failure-lab", model="claims_done", fault="none"),
    ),
    FindingKind.POSSIBLE_DUPLICATE: Explained(
        "Possible duplicate",
        "A write is sent again while the first may have worked. Which tools write is a guess.",
        href("failure-lab", scenario="train", policy="retry_new_id"),
    ),
    FindingKind.REUSED_ID: Explained(
        "Reused id",
        "Two calls share an id. The lab shows the same trouble with an operation id.",
        href("failure-lab", fault="none", reused_id=True),
    ),
    FindingKind.ORPHAN_RESULT: Explained(
        "Orphan result",
        "A result answers no open call, so it is evidence for none of them.",
        href("failure-lab", fault="wrong_receipt"),
    ),
    FindingKind.BROKEN_ARGUMENTS: Explained(
        "Broken arguments",
        "A call’s arguments are not a complete JSON object.",
        href("failure-lab", fault="none", model="broken_json"),
    ),
}
_CLAIMS_AFTER = {
    CallStatus.UNKNOWN: href("failure-lab", fault="drop_response"),
    CallStatus.PENDING: href("failure-lab", fault="queue_then_fail"),
    CallStatus.ERROR: href("failure-lab", fault="crash_before_commit"),
}


def likest_lab_run(report: Audit, finding: Finding) -> str:
    """The lab run that is most like this finding."""
    status = report.conversations[finding.conversation].messages[finding.messages[0]].status
    if finding.kind is FindingKind.UNSUPPORTED_CLAIM and status in _CLAIMS_AFTER:
        return _CLAIMS_AFTER[status]
    return FINDINGS[finding.kind].lab


def unseen(run: Run) -> str:
    """What a lab run's transcript cannot hold, and why."""
    calls = [sent for sent in run.every(Sent) if sent.move is not Move.ASK_STATUS]
    if retries := calls[1:]:
        what = "retries" if retries[1:] else "retry"
        return f"The model never saw the application’s {what}."
    return "A transcript cannot see the database."


def conclusion(report: Audit, run: Run | None = None) -> str:
    """`run` is the lab's, if the transcript came from there."""
    calls, answered = len(report.calls), report.counts()[CallStatus.ANSWERED]
    claims = sum(finding.kind is FindingKind.UNSUPPORTED_CLAIM for finding in report.findings)
    start = f"{answered:,} of {_some(calls, 'tool call')} came back with a plain answer"
    start = start if calls else "No tool was called"
    if len(report.conversations) > 1:
        start = f"In {len(report.conversations):,} conversations, {start.lower()}"
    if run and run.judgement.commits > 1:
        return f"{start}, yet there are {effects(run, run.judgement.commits)}. {unseen(run)}"
    if claims:
        times = "" if claims == 1 else f" ({claims:,} times)"
        return f"{start}, and the model seems to claim more than the results show{times}."
    if report.findings:
        return f"{start}, and the audit has {_some(len(report.findings), 'finding')}."
    return f"{start}, and the audit finds nothing. That does not prove that all went well."


def _some(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"
