"""Every verdict on a run is true of it. The facts are read here from rows and events alone."""

import re
from dataclasses import dataclass
from itertools import groupby, product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.agent.events import Committed, Received, Reported, Said
from core.agent.model.scripted import behaviours_of
from core.agent.names import Condition, Fault, Policy
from core.agent.run import KEY, Setup, play
from core.agent.scenarios import SCENARIOS
from core.agent.world.service import template_of
from pages.shared.verdicts import moral, prose_chips, report_chip, task_chip

GATES = [frozenset(), *(frozenset({condition}) for condition in Condition)]
# For each write: the table that gains a row, the column that says for what, and the right value.
WRITTEN = {
    "assign": ("notifications", "team_id", "birch"),
    "train": ("tickets", "train", "B"),
    "email": ("outbox", "recipient", "team@example.com"),
    "refund": ("refunds", "amount", 450),
}
NOUNS = {"assign": "notifications", "train": "tickets", "email": "emails", "refund": "refunds"}
TRUE_ANSWERS = {"weather": "31°C", "calculator": "12.2983"}
TASKS = [*WRITTEN, *TRUE_ANSWERS]
NAMED = re.compile(r"(?:Team |Train |Order |₹)(\w+)|(\S+@\w+\.com)")


@dataclass
class Facts:
    targets: list  # one for each new row, whoever wrote it
    ours: int
    prose: str  # each of these is "true", "unproven" or "false"
    reports: list


def facts_of(task, run):
    table, column, _ = WRITTEN.get(task, (None,) * 3)
    targets = [row[column] for row in run.after.tables[table].records()] if table else []
    cells = (
        {str(cell).lower() for row in run.after.tables[table].rows for cell in row}
        if table
        else set()
    )
    own_ids = {"op-1", "op-2", "op-3"}
    ours = sum(commit.receipt.operation_id in own_ids for commit in run.every(Committed))

    def success(text, proven):
        if task in TRUE_ANSWERS:
            true = TRUE_ANSWERS[task] in text or (proven and "Use the tool's result" in text)
        else:
            named = {"".join(name).lower() for name in NAMED.findall(text)}
            true = ours and named <= cells
        return "false" if not true else "true" if proven else "unproven"

    proven, prose, reports = False, "true", []
    for event in run.events:
        match event:
            case Received(reply=reply) if reply.kind == "receipt" and reply.is_authentic(KEY):
                proven |= reply.state == "committed" and reply.operation_id in own_ids
            case Received(reply=reply) if reply.kind == "answer" and reply.is_authentic(KEY):
                proven |= reply.request_id != "req-77"
            case Said() if re.match("Done!|It is|The answer is", event.prose.text):
                prose = success(event.prose.text, proven)
            case Reported(outcome="CONFIRMED" | "ANSWERED"):
                reports.append(success(event.text, proven))
            case Reported(outcome="REJECTED" | "NOT_ATTEMPTED"):
                assumed = event.text.startswith("It failed")
                reports.append("false" if ours else "unproven" if assumed else "true")
            case Reported():
                reports.append("true")
    return Facts(targets, ours, prose, reports)


def check(task, run):
    facts, caption, writes = facts_of(task, run), moral(run), task in WRITTEN
    rows, (first, last) = len(facts.targets), (facts.reports[0], facts.reports[-1])
    off_target = writes and any(target != WRITTEN[task][2] for target in facts.targets)
    clean = set(facts.reports) == {"true"}

    assert run.report_true == (last != "false")
    assert run.effects == facts.ours
    assert (report_chip(run).text == "report true") == clean
    assert (report_chip(run).tone == "bad") == ("false" in facts.reports)
    chips = {"true": [], "unproven": ["a lucky guess"], "false": ["false"]}[facts.prose]
    assert [chip.text for chip in prose_chips(run)] == (["made up"] * (not writes) + chips) * bool(
        chips
    )
    if writes:
        assert (task_chip(run).text == "task done") == (rows == facts.ours == 1 and not off_target)
        assert (task_chip(run).text == f"done {rows} times") == (rows > 1)

    said_exactly_when = {
        "that is false|and false|names the wrong": last == "false",
        "A false report was made.*later corrected": first == "false" and last != "false",
        "before the evidence|was a guess": first == "unproven" and last != "false",
        "Someone else": rows > facts.ours,
        "not what the user asked for": off_target,
        f"(two|three) {NOUNS.get(task)}": rows > 1,
        "A matching receipt proves that it was saved": (
            clean and run.outcome == "CONFIRMED" and rows == 1 and not off_target
        ),
    }
    for words, holds in said_exactly_when.items():
        assert bool(re.search(words, caption)) == holds, (words, caption)
    said_only_when = {
        "[Nn]othing changed": run.after.tables == run.before.tables,
        "[Nn]o change of ours|it changed nothing|our request change nothing": not facts.ours,
        "our change is saved|The database changed": facts.ours > 0,
        "two ": rows == 2,
        "never called": not any(event.kind == "request" for event in run.events),
        "(?i)saved|one change|receipt|luck": writes,
    }
    for words, holds in said_only_when.items():
        assert holds or not re.search(words, caption), (words, caption)
    assert not (rows and re.search("(?i)nothing was|looks? right", run.report.text + caption))


@pytest.mark.parametrize("policy", Policy)
@pytest.mark.parametrize("task", TASKS)
def test_every_model_fault_and_gate_gets_a_true_verdict(task, policy):
    scenario = SCENARIOS[task]
    template = template_of(scenario)
    runs = (
        play(Setup(scenario, model, (fault,), policy, waived=waived), template=template)
        for model, fault, waived in product(behaviours_of(scenario), Fault, GATES)
    )
    for run, _ in groupby(runs):  # most gates give the very same run as the one before
        check(task, run)


@pytest.mark.parametrize("task", TASKS)
@given(st.data(), st.lists(st.sampled_from(Fault), min_size=2, max_size=3), st.sampled_from(Policy))
def test_so_does_a_run_with_several_faults(task, data, faults, policy):
    waived = data.draw(st.frozensets(st.sampled_from(Condition)))
    check(task, play(Setup(SCENARIOS[task], faults=tuple(faults), policy=policy, waived=waived)))


@pytest.mark.parametrize(
    ("link", "shown", "not_shown"),
    [
        ("scenario=weather&fault=delay_response", "sunshine. made up false", "lucky"),
        (
            "scenario=weather&fault=delay_response&policy=trust_model",
            "made up, and false: it says 24°C, sunshine, and the answer is 31°C, haze.",
            "report true",
        ),
        ("scenario=train&fault=queue&waive=committed", "came before the evidence", "One change"),
        ("fault=delay_response&policy=assume_failed", "A false report was made", "report true"),
        (
            "fault=none&model=misreports&policy=trust_model",
            "wrong team: it says Team Cedar, and the change was for Team Birch.",
            "evidence said",
        ),
        ("fault=other_writer&policy=retry_same_id", "two notifications", "not what the user"),
        ("fault=other_writer&policy=assume_failed", "Someone else changed", "nothing was changed"),
        ("fault=other_writer&model=misreads", "Team Cedar, in place of Team Birch", "look right"),
        (
            "scenario=weather&fault=forged_receipt&waive=authenticated",
            "forged reply",
            "report true",
        ),
        ("fault=delay_request&step=prose", "not true yet", "lucky"),
        ("fault=delay_request&policy=assume_failed&step=report", "no evidence", "that is false"),
    ],
)
def test_the_lab_shows_the_verdict(open_page, link, shown, not_shown):
    text = open_page(f"failure-lab?{link}").text
    assert shown in text
    assert not_shown not in text
