"""Each limit holds, and each mistake is a failed result in plain words."""

import os
from concurrent.futures import ThreadPoolExecutor
from threading import BoundedSemaphore

import psutil
import pytest

from core import InputError, check_code
from core.exercises import sandbox
from core.exercises.types import MAX_PRINTED_CHARACTERS, MAX_SOURCE_CHARACTERS
from pages.lessons.write_it.text import BRIEFS

GATE, RECOVERY = BRIEFS["gate"].solution, BRIEFS["recovery"].solution


def gate_with(line):
    """A correct gate, whose second line is this."""
    return GATE.replace("    return", f"    {line}\n    return")


def failure(source, exercise="gate"):
    check = check_code(exercise, source)
    assert not check.passed
    assert len(check.message) < 350
    return check


def output(check):
    return "".join(part.text for part in check.printed)


@pytest.mark.parametrize(
    "source",
    [
        gate_with("while True: pass"),
        "while True: pass",
        "while True:\n    try:\n        while True: pass\n    except BaseException: pass",
        "while True: print('x' * 10**5)",
        "9**9**7 * 7**9**7",  # one step, which only killing the process ends
        gate_with("for _ in range(10**6): pass"),  # no one call is too slow
    ],
)
def test_the_time_limit_holds(source):
    assert "longer than the limit of 1 second" in failure(source).message


def test_code_that_outlasts_its_first_try_gets_the_whole_limit_and_prints_once(monkeypatch):
    monkeypatch.setattr(sandbox, "_FIRST_TRY_SECONDS", 0.001)
    check = check_code("gate", f"print('once')\nfor _ in range(10**5): pass\n{GATE}")
    assert (check.passed, output(check)) == (True, "once\n")


def test_quick_code_does_not_wait_for_slow_code(monkeypatch):
    monkeypatch.setattr(sandbox, "_FIRST_TRY_SECONDS", 1)  # so that a slow computer agrees
    monkeypatch.setattr(sandbox, "_slow_lane", full := BoundedSemaphore())
    with ThreadPoolExecutor(4) as students, full:
        loops = [students.submit(check_code, "gate", "while True: pass") for _ in range(2)]
        assert students.submit(check_code, "gate", GATE).result(timeout=60).passed
        assert not any(loop.done() for loop in loops)


def test_an_endless_loop_names_its_input_and_keeps_what_it_printed():
    check = failure(gate_with("while receipt: print(receipt.state)"))
    assert check.message.startswith("Given the right receipt")
    assert "a loop that never ends" in check.message
    assert output(check).startswith("committed\ncommitted\n")


@pytest.mark.parametrize(
    "line",
    [
        "big = [0] * 10**9",
        "big = ['x' * 10**5 + str(n) for n in range(10**4)]",
        "big = 10**10**9",
    ],
)
def test_the_memory_limit_holds(line):
    assert "more than the limit of 20 MB" in failure(gate_with(line)).message


def test_the_recursion_limit_holds():
    check = failure(gate_with("may_report_confirmed(expected, receipt)"))
    assert "line 2 stops with RecursionError: the recursion is more than 200" in check.message


def test_output_is_cut_at_its_limit_and_fails_nobody():
    check = check_code("gate", gate_with("print('é' * 5000)"))
    assert check.passed
    assert output(check) == "é" * MAX_PRINTED_CHARACTERS + "\n… Only 2,000 characters are shown."


def test_the_counterexamples_output_comes_before_the_other_calls(capfd):
    source = BRIEFS["gate"].starter.replace("    if", "    print(receipt, end='!')\n    if")
    printed = failure(f"print(1, 2, sep='-')\n{source}").printed
    assert [(part.given[:28], part.text[:28]) for part in printed[:3]] == [
        ("", "1-2\n"),
        ("a receipt whose operation_id", "Receipt(operation_id='op-77'"),
        ("a missing receipt (None)", "None!"),
    ]
    assert capfd.readouterr() == ("", "")


def test_source_at_the_size_limit_is_checked_and_one_more_character_is_refused():
    source = GATE.ljust(MAX_SOURCE_CHARACTERS, "#")
    assert check_code("gate", source).passed
    with pytest.raises(InputError, match="10,001 characters, and the limit is 10,000"):
        check_code("gate", f"{source}#")


@pytest.mark.parametrize(
    ("exercise", "source", "words"),
    [
        ("gates", GATE, "Choose from: gate, recovery, softmax"),
        (None, GATE, "Unknown exercise"),
        ("gate", None, "must be text"),
    ],
)
def test_a_callers_mistake_is_an_input_error(exercise, source, words):
    with pytest.raises(InputError, match=words):
        check_code(exercise, source)


@pytest.mark.parametrize(
    "line",
    [
        "print(open({file!r}).read())",
        "open({file!r}, 'w').write('lost')",
        "import pathlib; pathlib.Path({file!r}).unlink()",
        "import os; print(os.getenv('A_SETTING'))",
        "import random; random.random()",
        "import time; time.sleep(60)",
        "import datetime; datetime.datetime.now()",
    ],
)
def test_there_is_no_file_setting_clock_or_chance(line, tmp_path, monkeypatch):
    (file := tmp_path / "notes.txt").write_text("private")
    monkeypatch.setenv("A_SETTING", "private")
    check = failure(gate_with(line.format(file=str(file))))
    assert "no files, network, clock or random numbers" in check.message
    assert (check.line, check.printed, file.read_text()) == (2, (), "private")


@pytest.mark.parametrize("module", ["socket", "subprocess", "urllib.request", "numpy", "core"])
def test_the_servers_modules_are_out_of_reach(module):
    assert f"this sandbox has no {module.split('.')[0]}" in failure(f"import {module}").message


@pytest.mark.parametrize(
    "source",
    [
        "n = 0\n"
        + RECOVERY.replace(":\n", ":\n    global n\n    n += 1\n", 1).replace(
            '== "UNKNOWN"', f'== "UNKNOWN" and {test}'
        )
        for test in ("n < 3", "n % 2", "n < 300")
    ]
    + [
        RECOVERY.replace(
            "last_reply)", "last_reply, moves=['ask_status', 'resend_same_id'])"
        ).replace('return "resend_same_id"', "return moves.pop(0)"),
        "import random\nrandom.seed(1)\n"
        + RECOVERY.replace('"ask_status"', 'random.choice(["ask_status", "stop"])'),
        # Its first call sets it right for good.
        "seen = set()\n"
        + RECOVERY.replace(":\n", ":\n    seen.add(outcome)\n", 1).replace(
            'return "stop"', 'return "stop" if "UNKNOWN" in seen else "resend_new_id"'
        ),
    ],
)
def test_hidden_state_is_named(source):
    assert "it has hidden state" in failure(source, "recovery").message


@pytest.mark.parametrize(
    ("source", "line", "words"),
    [
        (GATE.replace("):", ")"), 1, "Python cannot read line 1: a colon is missing at its end."),
        (gate_with("if receipt = None: pass"), 2, "write == and not ="),
        (gate_with("x = 1\n      y = 2"), 3, "indented more than the line before"),
        (gate_with("if receipt:"), 3, "an indented line must follow a colon"),
        (gate_with("if 1:\n        x = 1\n      y = 2"), 4, "matches no line above it"),
        (gate_with("x = 'open"), 2, "a quote is opened and never closed"),
        (gate_with("x = “done”"), 2, "a curly quote"),
        (gate_with("x =\u00a01"), 2, "an invisible character"),
        ("\n\nx = (1, 2", 3, "a bracket is opened"),
        (gate_with("x = [1 2]"), 2, "a comma or a closing bracket is missing"),
        (gate_with("return false"), 2, "Python writes True, False and None"),
        (gate_with("reciept.state"), 2, "nothing is called reciept here"),
        (gate_with("math.exp(1)"), 2, "write “import math” at the top"),
        (gate_with("vars(expected)"), 2, "this sandbox does not have Python’s vars"),
        (gate_with("receipt.state"), 2, "it asks None for state, so test for None first"),
        (gate_with("receipt['state']"), 2, "it looks inside None"),
        (gate_with("expected.state"), 2, "the first argument has no field called state"),
        (gate_with("expected['team']"), 2, "has no field called team"),
        (gate_with("expected.items()"), 2, "the arguments are not dicts"),
        (gate_with("for name in expected: pass"), 2, "the arguments are not dicts"),
        (gate_with("'state' in expected"), 2, "the arguments are not dicts"),
        (gate_with("x = committed"), 2, 'text needs quotes, as in "committed"'),
        (gate_with("exp(1)"), 2, "write math.exp"),
        (gate_with("if receipt: x = 1\n    x += 1"), 3, "x is used before it is given a value"),
        (gate_with("total += 1"), 2, "total is used before it is given a value"),
        (f"x = 1\nn += 1\n{GATE}", 2, "nothing is called n here"),
        (gate_with("x = 1\n    x += 'a'"), 3, "TypeError"),
        (gate_with("x = 1\n    x /= 0"), 3, "divides by zero"),
        (gate_with("2.7 ^ 2"), 2, "a power with **"),
        (gate_with("sum(1.5)"), 2, "one number where a list is needed"),
        (gate_with("x = 1 and"), 2, "a line that goes on needs brackets"),
        (f"{GATE}return False", 9, "Line 9 has a return outside the function"),
        (GATE.replace('== "', 'is "'), 4, "compares text with “is”"),
        (GATE.replace("== expected.team", "is expected.team"), 7, "compares text with “is”"),
        (gate_with("if 1: pass\n    else if 2: pass"), 3, "Python writes elif"),
        ('"""\n"""\n' + gate_with("1 && 2"), 4, "Python writes “and”"),
        (gate_with("if !receipt: pass"), 2, "Python writes “not”"),
        (gate_with("del receipt"), 2, "this sandbox’s Python does not have the 'del' statement"),
        (gate_with("raise SystemExit"), 2, "line 2 stops with SystemExit."),
        (gate_with("raise ValueError('x' * 10**6)"), 2, "stops with ValueError: xxx"),
        (gate_with("1 + '1'"), 2, "line 2 stops with TypeError: unsupported operand"),
        ("def half(x):\n    return x / 0\n" + gate_with("half(1)"), 2, "it divides by zero"),
        (f"{GATE}[][0]", 9, "Line 9 stops with IndexError"),
        ("", None, "There is no function called may_report_confirmed. Begin with “def"),
        (GATE.replace("may_", "can_"), None, "There is no function called"),
        (GATE.replace("expected, ", ""), None, "must be a function with 2 parameters"),
        ("may_report_confirmed = True", None, "must be a function with 2 parameters"),
        (f"async {GATE}", None, "returns a value of type coroutine"),
    ],
)
def test_a_mistake_names_the_students_line_in_plain_words(source, line, words):
    check = failure(source)
    assert words in check.message
    assert check.line == line


@pytest.mark.parametrize(
    "source",
    [
        "\0",
        "x = '\ud800",
        "(" * 4000 + ")" * 4000,
        gate_with("x = []; x.append(x); return x"),
        gate_with("x = [1]\n    for _ in range(60): x = [x, x]\n    return x"),
        gate_with("return 'x' * 10**7"),
        gate_with("return 10**5000"),
        "while True: eval('print', {})('x' * 10**5)",
        "class Odd:\n    def __eq__(self, other): return True\n" + gate_with("return Odd()"),
    ],
)
def test_odd_code_is_a_failed_result_with_a_short_message(source):
    assert len(output(failure(source))) < 2 * MAX_PRINTED_CHARACTERS


def test_students_at_once_each_get_their_own_result_and_leave_no_process():
    def workers():
        return [each for each in psutil.Process().children() if each.name().startswith("monty")]

    sources = ["while True: pass", *(f"print({n})\n{GATE}" for n in range(11))]
    with ThreadPoolExecutor(len(sources)) as students:
        endless, *others = students.map(lambda source: check_code("gate", source), sources)
    assert not endless.passed
    assert [(check.passed, output(check)) for check in others] == [
        (True, f"{n}\n") for n in range(11)
    ]
    assert psutil.wait_procs(workers(), timeout=20)[1] == []


def test_a_sandbox_that_cannot_start_is_not_the_students_failure(monkeypatch):
    monkeypatch.setenv("MONTY_BIN", os.devnull)
    with pytest.raises(sandbox.SandboxUnavailable, match="your code was not run"):
        check_code("gate", GATE)
