import pytest

from core import check_code
from pages.lessons.write_it.text import BRIEFS

HEAD = "def may_report_confirmed(expected, receipt):\n"
SOLUTION = BRIEFS["gate"].solution
CORRECT = {
    "ours": SOLUTION,
    "tuples, and None for a missing receipt": """\
key = lambda x: (x.operation_id, x.issue_id, x.team_id)
may_report_confirmed = lambda e, r: r and r.state == "committed" and key(r) == key(e)
""",
    "a loop": HEAD
    + """\
    if not receipt or receipt.state in ("accepted", "failed"):
        return False
    for name in ["operation_id", "issue_id", "team_id"]:
        if getattr(receipt, name) != getattr(expected, name):
            return False
    return True
""",
    "as dicts": HEAD
    + """\
    try:
        same = all(receipt[x] == expected[x] for x in ("operation_id", "issue_id", "team_id"))
    except TypeError:
        return False
    return same and receipt.get("state") == "committed"
""",
    "match, a class of its own and a harmless counter": """\
from typing import Optional
class Receipt: pass
calls = []
def may_report_confirmed(expected, receipt: Optional[Receipt]) -> bool:
    calls.append(1)
    match receipt and [receipt.state, receipt.operation_id, receipt.issue_id, receipt.team_id]:
        case ["committed", *rest]:
            return rest == [expected.operation_id, expected.issue_id, expected.team_id]
    return False
""",
    "slips only in its strings and comments": f'''"""Rule:
return True if a && b, else if it is "x" \\""" no."""
note = 'it\\'s || "that"'  # this is "fine"
{SOLUTION}''',
    "saved on Windows": "\ufeff# Zoë’s\r\n" + SOLUTION.replace("\n", "\r\n"),
}


def ending(check):
    return check.run.outcome, check.run.database


@pytest.mark.parametrize("source", CORRECT.values(), ids=CORRECT)
def test_any_correct_solution_passes_and_turns_a_strangers_receipt_away(source):
    check = check_code("gate", source)
    assert check.passed, check.message
    assert "each of 3 tasks, and no in the other 126 cases" in check.message
    assert "Not checked: signatures" in check.message
    assert [bool(call.answer) for call in check.calls] == [False, False, True]
    assert ending(check) == ("CONFIRMED", "CHANGED")


def test_the_starter_confirms_on_another_operations_receipt():
    check = check_code("gate", BRIEFS["gate"].starter)
    assert not check.passed
    assert check.message == (
        'Your gate says yes to a receipt whose operation_id is "op-77" in place of "op-1", '
        "so it takes another operation’s proof for ours."
    )
    assert ending(check) == ("CONFIRMED", "UNCHANGED")


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("receipt is not None", "receipt is None or True", "a missing receipt (None)"),
        ('receipt.state == "committed"', "True", 'state is "accepted", which is only a promise'),
        ('== "committed"', '!= "accepted"', 'state is "failed"'),
        ("receipt.operation_id == expected.operation_id", "True", 'operation_id is "op-77"'),
        (
            "receipt.issue_id == expected.issue_id",
            "True",
            'issue_id is "I-231" in place of "I-104"',
        ),
        ("receipt.team_id == expected.team_id", "True", 'team_id is "cedar" in place of "birch"'),
    ],
)
def test_each_dropped_condition_makes_a_false_report_in_a_real_run(old, new, words):
    check = check_code("gate", SOLUTION.replace(old, new))
    assert not check.passed
    assert words in check.message
    assert ending(check) == ("CONFIRMED", "UNCHANGED")
    assert not check.run.report_true
    assert check.calls[-1].answer is True
    assert check.run.events[check.calls[-1].event].outcome == "CONFIRMED"


def test_always_saying_no_leaves_finished_work_unknown():
    check = check_code("gate", f"{HEAD}    return False")
    assert not check.passed
    assert "says no to the right receipt (op-1, I-104, birch, committed)" in check.message
    assert ending(check) == ("UNKNOWN", "CHANGED")


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("receipt is not None", "True", "Given a missing receipt (None), line 4 stops with"),
        ("expected.team_id", '"birch"', "no to the right receipt for another expected change"),
        ("== expected.operation_id", "in expected.operation_id", '"op-" in place of "op-1"'),
        (" == expected.issue_id", ".startswith(expected.issue_id)", '"I-1040"'),
        ("expected.team_id", "receipt.team_id", "team_id"),
        (
            "receipt.issue_id == expected.issue_id\n        "
            "and receipt.team_id == expected.team_id",
            "(receipt.issue_id == expected.issue_id) == (receipt.team_id == expected.team_id)",
            'in place of "I-104" and whose team_id is "cedar"',
        ),
        ("return (", "(", "returns None in place of True for the right receipt"),
        ("return (", 'return "no" or (', 'returns "no", and it must return True or False'),
        ("return (", "return 0 * (", "returns 0, and it must return True or False"),
    ],
)
def test_a_nearly_right_gate_fails(old, new, words):
    check = check_code("gate", SOLUTION.replace(old, new))
    assert not check.passed
    assert words in check.message
