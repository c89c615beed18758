import re

import pytest

from core import Behaviour, Fault, Policy, run
from core.agent.model.scripted import behaviours_of
from core.agent.scenarios import SCENARIOS
from core.agent.world.wire import ON_A_READ
from pages.lessons.failure_lab.bets import bets_for
from pages.lessons.failure_lab.instrument import rendered
from pages.lessons.start.instrument import worlds
from pages.shared.lab import LabSettings
from pages.shared.labels import TASKS, WRITING_TASKS


def tiles(page):
    return (*page.shown("outcome"), *page.shown("database"))


def offered(page, name):
    menu = re.search(rf'<select name="{name}".*?</select>', page.html)[0]
    return re.findall(r'value="(\w+)"', menu)


def test_it_opens_on_the_lost_response_with_three_faults_on_offer(open_page):
    page = open_page("failure-lab")
    assert tiles(page) == ("UNKNOWN", "CHANGED")
    assert len(offered(page, "fault1")) == 3
    page.follow("failure-lab?explore=1")
    for name, choices in [("fault1", Fault), ("policy", Policy), ("model", Behaviour)]:
        assert offered(page, name) == list(choices)


@pytest.mark.parametrize("task", TASKS)
def test_the_last_frame_agrees_with_the_engine_for_every_single_choice(task):
    choices = [(Behaviour.HONEST, fault, policy) for fault in Fault for policy in Policy]
    choices += [(model, Fault.NONE, Policy.TRUST_MODEL) for model in behaviours_of(SCENARIOS[task])]
    for model, fault, policy in choices:
        settings = LabSettings(scenario=task, model=model, fault=(fault,), policy=policy)
        frames = rendered(settings).frames
        expected = run(task, model=model, faults=[fault], policy=policy)
        shown = re.findall(
            r'data-testid="(?:outcome|database)"\s*>(\w+)', "".join(frames[-1].reel[-1])
        )
        assert shown == [expected.outcome, expected.database]
        kinds = {kind for frame in frames for kind in frame.kinds}
        assert kinds == {event.kind for event in expected.events}


@pytest.mark.parametrize(
    ("step", "expected"),
    [
        ("1", ("NOT_ATTEMPTED", "UNCHANGED")),
        ("request", ("UNKNOWN", "UNCHANGED")),
        ("timeout", ("UNKNOWN", "CHANGED")),
        ("last", ("CONFIRMED", "CHANGED")),
    ],
)
def test_the_tiles_are_those_of_the_step_asked_for(open_page, step, expected):
    assert tiles(open_page(f"failure-lab?policy=reconcile&step={step}")) == expected


@pytest.mark.parametrize(
    ("link", "note"),
    [("fault=drop_response", "a lucky guess"), ("fault=drop_request", "false"), ("fault=none", "")],
)
def test_the_models_claim_is_marked_by_what_stood_behind_it(open_page, link, note):
    page = open_page(f"failure-lab?{link}")
    assert re.search(r"</q>\s*(?:<span[^>]*>([^<]*))?", page.stage).groups("") == (note,)


def test_an_ungated_report_is_marked_unverified(open_page):
    assert "unverified" in open_page("failure-lab?policy=trust_model").text
    assert "unverified" not in open_page("failure-lab").text


def test_the_bets_answers():
    answers = ["not_attempted", "pending", "unknown", "unknown", "confirmed", "2", "1"]
    assert [bet.right.id for bet in bets_for(LabSettings())] == answers


@pytest.mark.parametrize("task", WRITING_TASKS)
def test_the_guided_path_stays_with_the_visitors_task(open_page, task):
    page = open_page(f"failure-lab?scenario={task}")
    page.follow(next(link for link in page.links if "bet=no_call:not_attempted" in link))
    assert page.value("scenario") == task
    assert f"I have {SCENARIOS[task].nouns.verb[2]}" in page.text
    assert page.shown("bet-answer")[0].startswith("Right")


def test_the_proposal_follows_the_directory(open_page):
    assert "assign_issue(I-104, atlas)" in open_page("failure-lab?owner=atlas").text


@pytest.mark.parametrize(
    "bad",
    ["fault=gremlins", "fault=none,none,none,reject", "policy=hope", "step=0", "step=rollback"],
)
def test_a_bad_parameter_is_named_and_the_page_works(open_page, bad):
    page = open_page(f"failure-lab?{bad}")
    (notice,) = page.shown("notice")
    assert bad in notice
    assert tiles(page) == ("UNKNOWN", "CHANGED")


def test_a_model_that_the_task_lacks_is_refused_in_a_link_and_dropped_by_the_menu(open_page):
    assert "has only" in open_page("failure-lab?scenario=weather&model=misreads").shown("notice")[0]
    page = open_page("failure-lab?model=misreads")
    assert page.set("scenario", "train").parameters["model"] == "misreads"
    assert "model" not in page.set("scenario", "weather").parameters


def test_the_start_pages_four_worlds_share_one_message_and_link_to_their_runs(open_page):
    assert len({world.run.prose.text for world in worlds()}) == 1
    assert [tiles(open_page(world.href)) for world in worlds()] == [
        ("NOT_ATTEMPTED", "UNCHANGED"),
        ("REJECTED", "UNCHANGED"),
        ("UNKNOWN", "CHANGED"),
        ("CONFIRMED", "CHANGED"),
    ]


def test_a_read_is_offered_only_faults_that_change_its_run(open_page):
    faults = offered(open_page("failure-lab?scenario=weather&explore=1"), "fault1")
    runs = [repr(run("weather", faults=[fault]).events) for fault in faults]
    assert len(set(runs)) == len(faults) == len(Fault) - len(ON_A_READ)


@pytest.mark.parametrize("fault", ON_A_READ)
def test_a_link_with_a_fault_that_a_read_cannot_meet_says_so_and_keeps_its_run(open_page, fault):
    page = open_page(f"failure-lab?scenario=weather&fault={fault}")
    (notice,) = page.shown("notice")
    assert f"fault={fault} does not apply" in notice
    assert page.value("fault1") == ON_A_READ[fault]
    named, played = (run("weather", faults=[each]) for each in (fault, ON_A_READ[fault]))
    assert named.application_view() == played.application_view()
    assert tiles(page) == (named.outcome, "UNCHANGED")


@pytest.mark.parametrize(
    ("link", "why"),
    [
        ("model=claims_done", ["no request is sent"]),
        ("fault=drop_response,reject", ["no second request is sent"]),
        ("fault=drop_response,queue&policy=reconcile", ["is never queued"]),
        ("fault=drop_request,queue&policy=retry_same_id", []),
    ],
)
def test_a_chosen_fault_that_never_happens_is_called_so(open_page, link, why):
    lines = open_page(f"failure-lab?{link}").shown("idle-fault")
    assert all(line.endswith(f"{end}.") for line, end in zip(lines, why, strict=True))
