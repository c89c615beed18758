"""Four choices: the task, the fault, the recovery and the version of MCP."""

from core.protocol.records import Handshake

from ...widgets.controls import controls, menu
from ...widgets.link import Link
from ...widgets.markup import macro
from ...widgets.views import show
from .settings import McpSettings

TASKS = {"weather": "Get the weather", "calculator": "Work out a sum", "train": "Book a train"}
FAULTS = {
    "none": "Nothing goes wrong",
    "drop_response": "Booking reply is lost",
    "crash_after_commit": "Error after booking",
}
POLICIES = {
    "stop": "Stop and report",
    "retry_new_id": "Re-issue with a new request id",
    "retry_same_id": "Re-issue with our operation id",
}
VERSIONS = {
    Handshake.MODERN: "New: 2026-07-28",
    Handshake.LEGACY: "Older: 2025-11-25",
}


def mcp_controls(link: Link[McpSettings]) -> None:
    settings = link.settings

    def change_task(task: str) -> dict[str, object]:
        return {"scenario": task, "fault": settings.fault if task == "train" else "none"}

    with controls():
        menu("Task", TASKS, link.bind_value("scenario", settings.task, change_task))
        menu("What goes wrong", FAULTS, link.bind("fault", scenario="train"))
        menu("If the outcome is unknown", POLICIES, link.bind("policy"))
        menu("MCP version", VERSIONS, link.bind("handshake"))
    if settings.false_hint:
        also_set = macro("lessons/runs/parts.html", "also_set")
        claim = "The server falsely calls book_ticket idempotent"
        show(also_set([claim], link.to(false_hint=None, step="last")), key="also-set")
