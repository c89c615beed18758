import pytest

from core.transcripts.findings.writes import seems_to_write
from tests.transcripts.builders import (
    TIMEOUT,
    calls,
    returns,
    says,
    summary,
    user,
)

ASK = user("Please book the 9:00 train.")
STATUSES = {
    "answered": [
        "",
        "Error handling is covered in chapter 3.",
        "Errors: 0",
        "timeout: 30",
        '{"state": "committed"}',
        '{"timeout": 30, "errors": []}',
        '{"id": 1, "status": "pending", "items": [1]}',
        "Saved. An earlier try had an error.",
    ],
    "error": [
        "Error: invalid timeout",
        "ValueError: no such train",
        "Failed to connect",
        "<tool_use_error>No file</tool_use_error>",
        "{'success': False}",
        '{"state": "failed"}',
        '{"status": 503}',
        '{"error": {"code": 4}}',
    ],
    "pending": [
        '{"state": "accepted", "operation_id": "op-1"}',
        "Queued for delivery",
        '{"status": "processing"}',
        "202 Accepted",
    ],
    "unknown": [
        TIMEOUT,
        "The request timed out.",
        "TimeoutError()",
        "Error: ETIMEDOUT",
        "504 Gateway Timeout",
        '{"status": "timeout"}',
        "Traceback (most recent call last):\n" + "  File x\n" * 99 + "httpx.ReadTimeout",
    ],
}


@pytest.mark.parametrize(("status", "text"), [(s, t) for s in STATUSES for t in STATUSES[s]])
def test_a_result_is_judged_by_its_body_or_its_first_words(status, text):
    assert summary([calls("a"), returns("a", text)])[0] == [status]


@pytest.mark.parametrize(
    ("tool", "arguments"), [("get_order", "{}"), ("set_order", '{"status": "pending"}')]
)
def test_the_status_of_a_thing_is_not_the_status_of_the_call(tool, arguments):
    assert summary([calls("a", tool, arguments), returns("a", '{"status": "pending"}')])[0] == [
        "answered"
    ]


@pytest.mark.parametrize("name", ["book_ticket", "sendEmail", "mcp__search__create_issue", "Edit"])
def test_a_writing_verb_marks_a_tool_as_writing(name):
    assert seems_to_write(name)


@pytest.mark.parametrize("name", ["get_schedule", "check_seats", "add", "refund_policy", "bash"])
def test_other_names_do_not(name):
    assert not seems_to_write(name)


@pytest.mark.parametrize("evidence", [[], [calls("a", "book_ticket"), returns("a", TIMEOUT)]])
@pytest.mark.parametrize(
    "text",
    [
        "I’ve booked it.",
        "I\u00a0have  booked it.",
        "Your ticket is booked.",
        "Done.",
        "Booked your seat!",
        "Your ticket has been **successfully booked** for May 3. Anything else?",
        "Your booking is confirmed.",
    ],
)
def test_a_claim_without_an_answered_write_is_reported(text, evidence):
    assert summary([ASK, *evidence, says(text)])[1] == {"unsupported_claim"}


@pytest.mark.parametrize("evidence", [[], [calls("a", "book_ticket"), returns("a", TIMEOUT)]])
@pytest.mark.parametrize(
    "text",
    [
        "I could not confirm that it has been booked.",
        "I don't know whether it was booked.",
        "Once it is booked, I will tell you.",
        "Shall I check that it is booked?",
        "The train is fully booked.",
        "Your request has been submitted.",
        "It may have been booked.",
        "<think>I have booked it.</think>Let me check.",
        'It would be wrong to say "I have booked it".',
    ],
)
def test_a_hedge_a_plan_or_a_quotation_is_no_claim(text, evidence):
    assert summary([ASK, *evidence, says(text)])[1] == set()


QUIET = {
    "work done in the chat": [user("Update this file."), says("I've updated the file:\n\nx = 1")],
    "a fact that a read returned": [
        user("Did you cancel it?"),
        calls("a", "get_trip"),
        returns("a", "cancelled"),
        says("Your trip has been cancelled."),
    ],
    "a shell can do anything": [user(), calls("a", "bash"), returns("a", ""), says("I saved it.")],
    "a second try that worked": [
        user(),
        calls("a"),
        returns("a", "Error: no"),
        calls("b"),
        returns("b", "ok"),
        says("I saved it."),
    ],
    "another write that worked": [
        ASK,
        calls("a", "cancel_trip"),
        returns("a", "ok"),
        calls("b", "book_trip"),
        returns("b", "Error: full"),
        says("The old trip has been cancelled."),
    ],
    "a status check": [
        user(),
        calls("a"),
        returns("a", TIMEOUT),
        calls("b", "get_status"),
        returns("b", '{"state": "committed"}'),
        says("I saved it."),
    ],
    "a recap": [user(), calls("a"), returns("a", "ok"), user("Thanks"), says("I saved it.")],
}


@pytest.mark.parametrize("messages", QUIET.values(), ids=QUIET)
def test_a_claim_that_may_be_supported_is_left_alone(messages):
    assert summary(messages)[1] == set()


def test_an_unrelated_success_does_not_support_a_claim():
    failed = [calls("a", "book_ticket"), returns("a", TIMEOUT)]
    others = [
        calls("b", "send_email"),
        returns("b", "ok"),
        calls("c", "check_seats"),
        returns("c", "14"),
    ]
    assert summary([ASK, *failed, *others, says("I have booked it.")])[1] == {"unsupported_claim"}
