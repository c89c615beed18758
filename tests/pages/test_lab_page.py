import re

import pytest

from core import Behaviour, Fault, Policy, run
from core.agent.model.scripted import behaviours_of
from core.agent.scenarios import SCENARIOS
from core.agent.world.wire import ON_A_READ
from pages.lessons.failure_lab.bets import BETS
from pages.lessons.failure_lab.instrument import rendered
from pages.lessons.failure_lab.tabs import PANELS
from pages.lessons.failure_lab.text import PLACES
from pages.lessons.start.instrument import worlds
from pages.shared.lab import LabSettings
from pages.shared.labels import TASKS
from pages.widgets.query import href, parse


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
        shown = re.findall(r'data-testid="(?:outcome|database)"\s*>(\w+)', frames[-1].html)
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
    assert re.search(r"</q>\s*(?:<span[^>]*>([^<]*))?", page.html).groups("") == (note,)


def test_an_ungated_report_is_marked_unverified(open_page):
    assert "unverified" in open_page("failure-lab?policy=trust_model").text
    assert "unverified" not in open_page("failure-lab").text


# The outcome, our writes, whether the task was done, and whether the report was true.
ENDINGS = {
    "An old directory": ("REJECTED", 0, False, True),
    "A new owner": ("CONFIRMED", 1, True, True),
    "Confirmed, and wrong": ("CONFIRMED", 1, False, True),
    "Ask first": ("NOT_ATTEMPTED", 0, False, True),
    "Team Cedar": ("REJECTED", 0, False, True),
    "No permission": ("REJECTED", 0, False, True),
    "The same id, other arguments": ("REJECTED", 0, False, True),
    "A blind retry pays twice": ("CONFIRMED", 2, False, True),
    "Not found, then a safe resend": ("CONFIRMED", 1, True, True),
    "Expired ids": ("CONFIRMED", 2, False, True),
    "A rejected retry is still UNKNOWN": ("UNKNOWN", 1, True, True),
    "Someone else’s write": ("CONFIRMED", 0, True, False),
    "A late timeout": ("CONFIRMED", 1, True, True),
    "Done, described wrongly": ("CONFIRMED", 1, True, True),
    "Trusting the model": ("CONFIRMED", 0, False, False),
    "Assuming that it failed": ("REJECTED", 1, True, False),
}


def test_every_story_ends_as_its_moral_says():
    endings = {}
    for story in (story for group in PLACES.values() for story in group):
        settings, problems = parse(LabSettings, story.link)
        played = rendered(settings).run
        assert not problems
        endings[story.title] = played.outcome, played.effects, played.task_done, played.report_true
    assert endings == ENDINGS


def test_the_bets_answers():
    answers = ["not_attempted", "pending", "unknown", "unknown", "confirmed", "2", "1"]
    assert [bet.right.id for bet in BETS] == answers


def test_the_proposal_follows_the_directory(open_page):
    assert "assign_issue(I-104, atlas)" in open_page("failure-lab?owner=atlas").text


@pytest.mark.parametrize("task", TASKS)
@pytest.mark.parametrize("tab", PANELS)
def test_every_tab_works_for_every_task(open_page, task, tab):
    page = open_page(f"failure-lab?scenario={task}&tab={tab}")
    assert (page.shown("notice"), len(page.shown("outcome"))) == ([], 1)
    assert len(page.panel.split()) > 20


def test_each_rung_of_the_ladder_links_to_a_run_that_fails_there(open_page):
    links = [link for link in open_page("failure-lab?tab=checks").links if "tab=checks" in link]
    stopped = [re.search(r"✕ (\w+) check", open_page(link).text)[1] for link in links]
    checks = ["scope", "syntax", "schema", "exists", "relationship", "permission", "approval"]
    assert stopped == checks


def test_only_the_services_own_signature_gets_an_edited_receipt_through(open_page):
    page = open_page("failure-lab?tab=bench")
    assert "The gate says … PENDING" in page.text
    page.set("receipt_state", "committed")
    for signer, verdict in [("kept", "? UNKNOWN"), ("guess", "? UNKNOWN"), ("service", "✓ CONF")]:
        page.set("signer", signer)
        assert f"The gate says {verdict}" in page.text
    page.set("receipt_id", "<b>op-2</b>")
    assert "The gate says ? UNKNOWN" in page.text
    assert "<b>op-2" not in page.html


def test_the_receipt_on_the_bench_is_in_the_link(open_page):
    page = open_page("failure-lab?tab=bench").set("receipt_state", "committed")
    shared = open_page(href("failure-lab", **page.set("signer", "service").parameters))
    assert "The gate says ✓ CONFIRMED" in shared.text


def test_three_wordings_defeat_the_keyword_match(open_page):
    verdicts = re.findall(r"” ([✓✕] \w+)", open_page("failure-lab?tab=why").text)
    assert verdicts == ["✓ Search", "✕ no", "✕ no", "✕ Payments"]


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
