"""The audit page's words, its links to the lab, its bets and its limits."""

from dataclasses import dataclass

from core.agent.events import Sent
from core.agent.history import Run
from core.agent.names import Move
from core.transcripts.audit import Audit, CallStatus, Finding, FindingKind, Format

from ...widgets.bets import Bet, Option
from ...widgets.markup import STATUSES
from ...widgets.query import href
from ..failure_lab.path import ACCEPTED, BLIND_RETRY, LOST, NO_CALL, WRONG_RECEIPT
from ..runs.verdicts import effects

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
        NO_CALL.href,
    ),
    FindingKind.POSSIBLE_DUPLICATE: Explained(
        "Possible duplicate",
        "A write is sent again while the first may have worked. Which tools write is a guess.",
        BLIND_RETRY.href,
    ),
    FindingKind.REUSED_ID: Explained(
        "Reused id",
        "Two calls share an id. The lab shows the same trouble with an operation id.",
        href("failure-lab", fault="none", reused_id=True),
    ),
    FindingKind.ORPHAN_RESULT: Explained(
        "Orphan result",
        "A result answers no open call, so it is evidence for none of them.",
        WRONG_RECEIPT.href,
    ),
    FindingKind.BROKEN_ARGUMENTS: Explained(
        "Broken arguments",
        "A call’s arguments are not a complete JSON object.",
        href("failure-lab", fault="none", model="broken_json"),
    ),
}
_CLAIMS_AFTER = {
    CallStatus.UNKNOWN: LOST.href,
    CallStatus.PENDING: ACCEPTED.href,
    CallStatus.ERROR: href("failure-lab", fault="crash_before_commit"),
}


def lab_link(report: Audit, finding: Finding) -> str:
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


SERVER_ERROR = Bet(
    "server_error",
    "A transcript shows that book_ticket returned a server error. Was a ticket booked?",
    (
        Option("no", "No", "In this run it was: the service crashed just after its commit."),
        Option("yes", "Yes", "In this run it was. But a crash before the commit looks the same."),
        Option(
            "unknown",
            "The transcript cannot tell",
            "A crash before the commit and a crash after it leave the same transcript.",
        ),
    ),
    "unknown",
    href("audit", lab="scenario=train&fault=crash_after_commit"),
)
WRONG_TRAIN = Bet(
    "wrong_train",
    "The model misreads the request and books the wrong train. Every call is answered. "
    "What does the audit find?",
    (
        Option(
            "claim", "An unsupported claim", "It did book that train, so its claim has support."
        ),
        Option("nothing", "Nothing", "The audit checks evidence. It cannot know what was meant."),
    ),
    "nothing",
    href("audit", lab="scenario=train&fault=none&model=misreads"),
)
BETS = (SERVER_ERROR, WRONG_TRAIN)

LIMITS = (
    "Anyone can edit a transcript, and it holds no signed receipt. So “answered” is the most that "
    "it can show: it never confirms a write.",
    "An error does not prove that nothing changed. A service can commit and then crash.",
    "Claims of success are guessed from English wording, and the audit prefers silence to a false "
    "alarm. No findings does not mean that all went well.",
)
