import re

import pytest

from pages.lessons.failure_lab.instrument import rendered
from pages.lessons.failure_lab.tabs import PANELS
from pages.lessons.failure_lab.text import PLACES
from pages.shared.lab import LabSettings
from pages.shared.labels import TASKS
from pages.widgets.query import href, parse
from tests.pages.test_isolation import visit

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
    "Someone else’s change": ("CONFIRMED", 0, True, False),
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


@pytest.mark.parametrize("task", TASKS)
@pytest.mark.parametrize("tab", PANELS)
def test_every_tab_works_for_every_task(open_page, task, tab):
    page = open_page(f"failure-lab?scenario={task}&tab={tab}")
    assert (page.shown("notice"), len(page.shown("outcome"))) == ([], 1)
    assert len(page.panel.split()) > 20


RELEASED = {
    "twins": ("Twin worlds", "The application saw the same"),
    "real": ("Twin worlds", "what SmolLM2-1.7B-Instruct did in 10 runs"),
    "invariant": ("The gate", "Only a matching receipt"),
    "bench": ("The gate", "The gate assumes"),
    "checks": ("Checking the model", "runs seven checks"),
    "why": ("Checking the model", "Finding the owner needs none"),
    "transcript": ("Checking the model", "Send this run to the audit"),
    "stories": ("More ways to fail", "A blind retry pays twice"),
}


def parts_on(page):
    return [name for name, (_, words) in RELEASED.items() if words in page.text]


@pytest.mark.parametrize("name", RELEASED)
def test_a_released_id_opens_its_tab_and_on_a_projector_stands_alone(open_page, name):
    page = open_page(f"failure-lab?tab={name}")
    assert len(page.shown("tab")) == 4
    pressed = re.findall(r'data-testid="tab"[^>]*aria-pressed="true"\s*>\s*(.*?)\s*<', page.html)
    assert (pressed, parts_on(page)[-1]) == ([RELEASED[name][0]], name)
    page.follow(f"failure-lab?tab={name}&present=1")
    assert (parts_on(page), page.shown("fold"), page.shown("notice")) == ([name], [], [])


def test_a_fold_is_drawn_only_while_it_is_open(open_page):
    page = open_page("failure-lab?tab=checks")
    assert parts_on(page) == ["checks"]
    assert parts_on(page.act("fold-why", "why")) == ["checks", "why"]
    assert parts_on(page.act("fold-transcript", "transcript")) == ["checks", "transcript"]
    assert parts_on(page.act("fold-transcript", "transcript")) == ["checks"]
    assert page.parameters == {"tab": "checks"}


def test_the_links_inside_a_fold_work(open_page):
    for name in ("why", "transcript"):
        page = open_page(f"failure-lab?tab={name}")
        (link,) = set(page.links) - set(open_page("failure-lab?tab=checks").links)
        assert page.follow(link).shown("notice") == []


def test_no_tab_loads_the_real_model_or_a_chart_before_its_fold_opens():
    links = [f"failure-lab?tab={name}" for name in RELEASED if name != "real"]
    imported = set(visit([*links, "softmax?tab=trim"])["imported"])
    assert not imported & {"core.predict.recorded", "pages.widgets.charts"}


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
