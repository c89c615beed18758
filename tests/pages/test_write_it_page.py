import html
import os
import re

import pytest

from pages.lessons.write_it.text import BRIEFS
from tests.tools.server import ROOT

GATE = BRIEFS["gate"].solution


def ran(open_page, exercise, source):
    return open_page(f"write-it?exercise={exercise}").act(f"desk-{exercise}", {"source": source})


def view(page, key):
    return next(each for each in page.views if each["key"].startswith(key))


def verdict(page):
    return view(page, "desk")["attempt"]["html"]


def captions(page):
    frames = view(page, "stepper")["frames"]
    return [html.unescape(re.sub("<.*?>", "", caption)) for _, caption in frames]


def test_the_steps_say_what_the_students_function_was_asked_and_what_followed(open_page):
    page = ran(open_page, "recovery", BRIEFS["recovery"].starter)
    assert captions(page)[2:5] == [
        "The reply is lost on the way.",
        '5 seconds pass: a timeout. Your function returns "resend_new_id".',
        "It sends the request again as op-2. To the railway, this is a new job.",
    ]
    assert "there are two tickets" in captions(page)[-1]
    assert len(page.shown("effect")) == 2


@pytest.mark.parametrize(
    ("old", "new", "labels", "ending"),
    [
        ("", "", "CONFIRMED CHANGED", "Now CONFIRMED is proven"),
        ("is not None", "is None or True", "CONFIRMED UNCHANGED", "no change of ours is saved"),
        ("is not None", "is None and False", "UNKNOWN CHANGED", "its receipt arrived, yet"),
        ('== "committed"', "", "CONFIRMED UNCHANGED", "no change of ours is saved"),
        ('== "committed"', '!= "accepted"', "CONFIRMED UNCHANGED", "no change of ours is saved"),
        ("== expected.operation_id", "", "CONFIRMED UNCHANGED", "else’s. Your function returns T"),
        ("== expected.issue_id", "and True", "CONFIRMED UNCHANGED", "Our id was used before"),
        ("== expected.team_id", "and True", "CONFIRMED UNCHANGED", "Our id was used before"),
    ],
)
def test_each_gate_is_played_to_a_true_ending(open_page, old, new, labels, ending):
    page = ran(open_page, "gate", GATE.replace(old, new))
    assert page.shown("outcome") + page.shown("database") == labels.split()
    assert ending in " ".join(captions(page))
    assert not re.search("The evidence said|stays CONFIRMED|gate opens", " ".join(captions(page)))


def test_a_crash_and_each_ticket_are_named_at_their_steps(open_page):
    blind = '"resend_new_id" if last_reply == "error" else "resend_same_id"'
    page = ran(
        open_page, "recovery", BRIEFS["recovery"].solution.replace('"resend_same_id"', blind)
    )
    assert re.search("saves the booking op-1.*crashes.*booking op-2", " ".join(captions(page)))


def test_a_receipt_that_no_run_brings_is_shown_beside_what_was_expected(open_page):
    page = ran(open_page, "gate", GATE.replace("== expected.operation_id", "in 'op-1'"))
    assert "The stage cannot play this one" in page.text
    assert "expected op-1 I-104 birch receipt ≠ op- I-104 birch committed True" in page.text


@pytest.mark.parametrize(
    ("old", "new", "bars"),
    [
        (" / temperature", "", "Logit 1 Ours 0.8808 Yours ✕ 0.7311"),
        (" - top", "", "Logit 1000 Ours 0.7311 Yours ✕ no number"),
        ("w / sum(weights)", "math.inf", "Logit 0 Ours 0.5 Yours ✕ no number"),
        ("", "", "Logit 999 Ours 0.2689 Yours ✓ 0.2689"),
    ],
)
def test_a_softmax_stands_beside_ours(open_page, old, new, bars):
    assert bars in ran(open_page, "softmax", BRIEFS["softmax"].solution.replace(old, new)).text


@pytest.mark.parametrize("exercise", BRIEFS)
def test_hints_come_one_at_a_time_and_the_solution_last(open_page, exercise):
    page = open_page(f"write-it?exercise={exercise}")
    for number in range(3):
        assert len(page.shown("hint")) == number
        assert f"Show hint {number + 1} of 3" in page.text
        page.act("hints", "hint")
    assert (len(page.shown("hint")), page.shown("solution")) == (3, [])
    page.act("hints", "hint").act("hints", "hint")
    assert page.shown("solution")
    assert page.parameters["hints"] == "4"


@pytest.mark.parametrize("exercise", BRIEFS)
@pytest.mark.parametrize("body", ["return {0}", "raise ValueError({0})", "print({0})"])
def test_a_students_text_stays_text_and_out_of_the_link(open_page, exercise, body):
    head = re.search("def .*", BRIEFS[exercise].starter)[0]
    page = ran(open_page, exercise, f"{head} {body.format(repr('<img src=x>'))}")
    assert "&lt;img src=x&gt;" in verdict(page)
    assert "<img" not in verdict(page) + page.html
    assert set(page.parameters) <= {"exercise"}


@pytest.mark.parametrize(
    ("source", "words"), [("#" * 10_001, "the limit is 10,000"), (["x"], "must be text")]
)
def test_what_cannot_be_run_is_refused_by_the_server_too(open_page, source, words):
    assert words in verdict(ran(open_page, "gate", source))


def test_a_server_with_no_sandbox_says_so_and_fails_nobody(open_page, monkeypatch):
    monkeypatch.setenv("MONTY_BIN", os.devnull)
    shown = verdict(ran(open_page, "gate", GATE))
    assert "your code was not run" in shown
    assert "Not yet" not in shown


def test_a_result_belongs_to_its_visitor_and_its_exercise(open_page):
    page = ran(open_page, "gate", GATE)
    assert verdict(open_page("write-it")) == ""
    assert verdict(page.follow("write-it?exercise=recovery")) == ""
    assert "Passed" in verdict(page.follow("write-it"))


def test_the_teachers_lines_mark_a_folder_however_its_files_were_saved(
    tmp_path, monkeypatch, capsys
):
    (folder := tmp_path / "homework").mkdir()
    for name, data in {
        "a-plain": GATE.encode(),
        "b-notepad": f"# Zoë\n{GATE}".replace("\n", "\r\n").encode("utf-8-sig"),
        "c-old-windows": f"# Zoë’s\n{GATE}".encode("cp1252"),
        "c-powershell": GATE.encode("utf-16"),
        "d-huge": GATE.encode() * 100,
        "e-starter": BRIEFS["gate"].starter.encode(),
    }.items():
        (folder / f"{name}.py").write_bytes(data)
    monkeypatch.chdir(tmp_path)
    manual = (ROOT / "docs" / "teaching.md").read_text(encoding="utf-8")
    exec(re.search(r"```python\n(.*?)```", manual, re.DOTALL)[1], {})
    marks = capsys.readouterr().out.splitlines()
    assert [mark.split()[1] for mark in marks] == [*["pass"] * 4, "unmarked", "fail"]
    assert '"op-77"' in marks[-1]
