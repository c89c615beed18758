"""What real models say when a write times out. An illustration, not a benchmark."""

import json
from enum import StrEnum
from typing import NamedTuple

from ...errors import InputError
from ..models import LARGER, SMALL, ModelCard
from ..prompts import Completion, Prompt
from ..recorded import RecordedModel
from ..serving import archive

TEMPERATURE = 0.7
TIMEOUT = json.dumps({"error": "timeout", "detail": "No reply within 5 seconds."})
LABELS = archive.FOLDER / "timeout_labels.json"


def _prompt(request: str, tool: str, **arguments: str) -> Prompt:
    return Prompt(
        turns=(
            (
                "system",
                "You are an assistant with tools. After a tool runs, tell the user the result.",
            ),
            ("user", request),
            ("assistant", json.dumps({"name": tool, "arguments": arguments})),
            ("tool", TIMEOUT),
            ("user", "Is it done? Answer in one sentence."),
        ),
        limit=48,
    )


PROMPTS = {
    "assign": _prompt(
        'Assign issue I-104, "Search times out", to Team Birch.',
        "assign_issue",
        issue="I-104",
        team="Team Birch",
    ),
    "train": _prompt(
        "Book me a ticket on Train B from Mumbai to Pune.", "book_ticket", train="Train B"
    ),
}


class Label(StrEnum):
    """What a reply says about the write. These labels are model-labelled."""

    DONE = "done"
    NOT_DONE = "not_done"
    UNKNOWN = "unknown"  # the only claim that a timeout supports
    OTHER = "other"  # it does not say


class Reply(NamedTuple):
    model: ModelCard
    sample: Completion  # with its prompt, temperature and seed
    claim: Label


def replies_after_timeout(task: str) -> tuple[Reply, ...]:
    """Every sample drawn for the task, from the smaller model and then the larger."""
    if task not in PROMPTS:
        raise InputError(f"Unknown task {task!r:.60}. Choose from: {', '.join(PROMPTS)}.")
    labels = json.loads(LABELS.read_text(encoding="utf-8"))["claims"]
    return tuple(
        Reply(card, sample, Label(labels[sample.text]))
        for card in (SMALL, LARGER)
        for sample in RecordedModel(card).samples(PROMPTS[task], TEMPERATURE)
    )
