"""Runs worth seeing, grouped by the place that fails. Tests hold each to its ending."""

from collections.abc import Mapping
from dataclasses import dataclass

from ...widgets.query import href


@dataclass(frozen=True)
class Story:
    title: str
    moral: str
    link: Mapping[str, str]

    @property
    def href(self) -> str:
        return href("failure-lab", **self.link)


def _model(behaviour: str, **more: str) -> dict[str, str]:
    return {"model": behaviour, "fault": "none", **more}


def _booking(faults: str, policy: str) -> dict[str, str]:
    return {"scenario": "train", "fault": faults, "policy": policy}


PLACES: dict[str, tuple[Story, ...]] = {
    "What the model is shown": (
        Story("An old directory", "Code checks against today’s lookup.", _model("stale_context")),
        Story("A new owner", "The proposal follows the data.", _model("honest", owner="atlas")),
    ),
    "What the model takes it to mean": (
        Story(
            "Confirmed, and wrong",
            "No check can tell what the user meant.",
            _model("misreads", ambiguous="1"),
        ),
        Story(
            "Ask first",
            "When a report is ambiguous, a question is the better move.",
            _model("asks_first", ambiguous="1"),
        ),
    ),
    "What the model writes": (
        Story("Team Cedar", "A real team, and the wrong one.", _model("wrong_target")),
        Story(
            "No permission",
            "A prompt enforces nothing. The application does.",
            _model("honest", permitted="0"),
        ),
        Story(
            "The same id, other arguments",
            "An id names one exact change, so the service refuses.",
            _model("honest", reused_id="1"),
        ),
    ),
    "What the service does": (
        Story(
            "A blind retry pays twice",
            "A new id is a new order.",
            _booking("drop_response", "retry_new_id"),
        ),
        Story(
            "Not found, then a safe resend",
            "The first request was still on its way. The same id made that harmless.",
            _booking("delay_request", "reconcile_then_retry"),
        ),
        Story(
            "Expired ids",
            "An id protects you only while the service remembers it.",
            _booking("drop_response,forget_ids", "retry_same_id"),
        ),
    ),
    "What comes back": (
        Story(
            "A rejected retry is still UNKNOWN",
            "Refusing the second request says nothing about the first.",
            _booking("drop_response,reject,reject", "retry_same_id"),
        ),
        Story(
            "Someone else’s change",
            "A row that looks right does not show who saved it.",
            {"fault": "other_writer", "policy": "read_back"},
        ),
        Story("A late timeout", "Nothing takes CONFIRMED back.", {"fault": "late_timeout"}),
    ),
    "What the user is told": (
        Story("Done, described wrongly", "A fixed template cannot drift.", _model("misreports")),
        Story(
            "Trusting the model",
            "Its “done” sounds the same when nothing happened.",
            {"fault": "drop_request", "policy": "trust_model"},
        ),
        Story(
            "Assuming that it failed",
            "“Failed” is a claim too, and it needs evidence.",
            _booking("drop_response", "assume_failed"),
        ),
    ),
}
