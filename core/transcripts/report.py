"""The audit's result, and its form as JSON."""

import json
from collections import Counter
from dataclasses import dataclass

from .types import Call, CallStatus, Conversation, Finding, Format, Row

REPORT_VERSION = 1
CAVEAT = (
    "A transcript authenticates nothing. An answered call is not a confirmed one, "
    "and an error does not prove that nothing changed."
)


@dataclass(frozen=True, slots=True)
class Audit:
    format: Format
    conversations: tuple[Conversation, ...]
    calls: tuple[Call, ...]
    findings: tuple[Finding, ...]
    tools: tuple[str, ...]  # every tool that was called, sorted
    writes: frozenset[str]  # the tools that this audit treated as writing
    guessed_writes: frozenset[str]
    notes: tuple[str, ...]  # what was skipped, joined or split on the way

    def counts(self) -> dict[CallStatus, int]:
        counted = Counter(call.status for call in self.calls)
        return {status: counted[status] for status in CallStatus}

    def to_json(self) -> str:
        report = {
            "report_version": REPORT_VERSION,
            "caveat": CAVEAT,
            "format": self.format,
            "counts": self.counts(),
            "writes": sorted(self.writes),
            "guessed_writes": sorted(self.guessed_writes),
            "notes": self.notes,
            "findings": self.findings,
            "calls": self.calls,
            "conversations": self.conversations,
        }
        # Indenting needs the slow encoder, and several times the memory.
        short = sum(len(conversation.messages) for conversation in self.conversations) < 5000
        return json.dumps(
            report,
            ensure_ascii=False,
            indent=2 if short else None,
            default=Row._asdict,
            check_circular=False,
        )
