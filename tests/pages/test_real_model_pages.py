"""A real model on the three pages: live against the stand-in, recorded, and from a file."""

import html
import re
from dataclasses import replace

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from core.agent import events as ev
from core.agent.live import asking
from core.agent.model.files import as_file
from core.agent.model.recording import Replay, Turn, WrittenCall
from core.agent.names import Fault, Policy
from core.agent.run import play
from core.agent.scenarios import SCENARIOS
from pages.lessons.agent_loop.instrument import render
from pages.lessons.agent_loop.settings import LoopSettings
from pages.lessons.failure_lab.instrument import _render
from pages.lessons.tool_call.instrument import staged
from pages.lessons.tool_call.settings import ToolSettings
from pages.shared.lab import LabSettings
from pages.shared.real import studio
from pages.shared.stage.pieces import stage_of
from pages.widgets.course import LESSONS
from pages.widgets.link import Link, Viewing
from tests.pages.test_isolation import visit
from tests.protocol.test_own_agent import SAMPLE
from tests.tools.endpoint import EMAIL, KEY, SEARCH, TICKET, call, raw, silence, turn

PAGES = ("tool-call", "agent-loop", "failure-lab")
LAB = "failure-lab?scenario=email&writer=live"
SEND = call("send_email", EMAIL)


@pytest.fixture
def host(endpoint, monkeypatch):
    budget = asking.Budget()
    for module in (asking, studio):
        monkeypatch.setattr(module, "BUDGET", budget)

    def configure(**more):
        for name, value in endpoint.settings(**more).items():
            monkeypatch.setenv(name, value)

    configure()
    return configure


def answered(page):
    """Wait for the model, and redraw as its thread would have the page do."""
    if going := page.app.session_state["studio"].asking:
        going.thread.join(60)
    page.app.run()
    return page


def ask(page):
    return answered(page.act("stepper", "ask"))


def at_the_end(page):
    query = "&".join(f"{name}={value}" for name, value in page.parameters.items() if name != "step")
    return page.follow(f"{page.views[-1]['place']['page']}?{query}&step=last")


def decide(page, answer):
    link = re.search(rf'href="([^"]*)"\s*>{answer}<', at_the_end(page).html)[1]
    return at_the_end(answered(page.follow(html.unescape(link))))


def captions(page):
    (stepper,) = (view for view in page.views if "frames" in view)
    return [html.unescape(re.sub("<[^>]*>", "", caption)) for _, caption in stepper["frames"]]


@pytest.mark.parametrize("url", PAGES)
def test_with_nothing_set_a_line_says_how_to_switch_it_on(open_page, url):
    line = "the host sets DID_IT_HAPPEN_MODEL_URL and DID_IT_HAPPEN_MODEL_NAME"
    page = open_page(url)
    assert page.text.count(line) == 1
    assert "Who plays the model" not in page.text
    (notice,) = page.follow(f"{url}?writer=live").shown("notice")
    assert line in notice
    assert "Model ( scripted )" in page.text


def test_with_nothing_set_no_page_connects_or_loads_the_client():
    links = [f"{url}?writer={writer}" for url in PAGES for writer in ("live", "recorded", "file")]
    watch = """
reached = []
sys.addaudithook(lambda name, _: name == "socket.connect" and reached.append(name))
Opened("failure-lab?writer=live").act("stepper", "ask").act("stepper", "ten")
seen["reached"], seen["imported"] = reached, list(sys.modules)
"""
    seen = visit(links, watch)
    assert (seen["reached"], "openai" in seen["imported"]) == ([], False)


def test_a_bad_setting_is_named_and_the_script_plays(open_page, host):
    host(rounds="lots")
    page = open_page(LAB)
    assert "corrects DID_IT_HAPPEN_MODEL_ROUNDS" in page.shown("notice")[0]
    assert page.shown("outcome") == ["UNKNOWN"]


@pytest.mark.parametrize("url", PAGES)
def test_the_hosts_model_is_offered_and_a_link_alone_asks_it_nothing(
    open_page, host, endpoint, url
):
    page = open_page(url)
    assert re.search(r'value="live">\s*stand-in, live', page.html)
    page.set("writer", "live")
    assert "Run the model" in page.text
    assert "Model ( real )" in page.text
    assert endpoint.requests == []


@pytest.mark.parametrize("link", [LAB, "tool-call?scenario=email&writer=live&fault=drop_response"])
def test_a_retry_shows_its_duplicate_and_nothing_asks_again(open_page, host, endpoint, link):
    page = at_the_end(ask(open_page(link)))
    assert page.shown("outcome") + page.shown("database") == ["CONFIRMED", "CHANGED"]
    assert len(page.shown("effect")) == 2
    assert "Duplicate" in page.stage
    assert "The user asked once, and there are two emails." in captions(page)[-1]
    assert "stand-in says (not evidence) our guess from its words: it claims success" in page.text
    page.set("explore", True).follow(f"{link}&step=3").follow(link).app.run()
    assert len(endpoint.requests) == 3
    assert KEY not in str(page.views)
    assert endpoint.url not in str(page.views)
    assert open_page(link).shown("effect") == []  # another visitor has a recording of their own


def test_each_booking_waits_for_its_own_approval(open_page, host, endpoint):
    page = ask(open_page("agent-loop?writer=live&fault=drop_response&approved=1"))
    assert "approved" not in page.parameters  # nobody has seen what this model will ask for
    assert "Book Train B for Asha on 2027-03-15, for ₹300?" in at_the_end(page).text
    assert "“Let me look at the timetable.”" in page.text
    assert len(endpoint.requests) == 2
    decide(page, "Approve")
    assert (len(page.shown("effect")), len(endpoint.requests)) == (1, 3)
    second_question = page.parameters
    decide(page, "Approve")
    assert (len(page.shown("effect")), len(endpoint.requests)) == (2, 4)
    assert (page.parameters["then"], page.shown("paid")) == ("1", ["₹600"])
    page.follow("agent-loop?" + "&".join(map("=".join, second_question.items())))
    decide(page, "Decline")
    assert (page.shown("outcome"), len(endpoint.requests)) == (["UNKNOWN"], 5)
    assert "then" not in page.set("fault", False).parameters


def test_another_fault_keeps_the_start_and_waits_for_a_press(open_page, host, endpoint):
    page = ask(open_page(LAB)).set("fault1", "none")
    assert "stand-in has not seen this result yet. Let it go on" in page.text
    assert (page.shown("report"), page.shown("says"), len(endpoint.requests)) == ([], [], 3)
    assert "task done" in ask(page).text
    assert len(endpoint.requests) == 4


@pytest.mark.parametrize(
    ("reply", "words"),
    [
        (raw(401, {"error": {"message": KEY}}), "The endpoint refused the key."),
        (raw(429, {}), "rate limit"),
        (silence, "did not answer within 1 seconds"),
        (raw(200, b"<html>"), "a bad reply"),
    ],
)
def test_a_failure_is_named_and_the_turns_before_it_stay(open_page, host, endpoint, reply, words):
    host(seconds=1 if reply is silence else 60)
    endpoint.will(reply)
    page = ask(open_page(LAB))
    assert words in page.shown("notice")[0]
    assert words in page.text.partition("Try again")[0]
    host(seconds=60)
    endpoint.will(turn(SEND), raw(500, {}))
    assert (ask(page).shown("database"), len(endpoint.requests)) == (["CHANGED"], 3)
    assert (ask(page).shown("notice"), page.shown("outcome")) == ([], ["CONFIRMED"])
    assert len(endpoint.requests) == 5
    assert KEY not in str(page.views)


def test_ten_runs_are_tallied_and_each_opens(open_page, host, endpoint):
    says = [turn(SEND), turn(text="I have sent it.")], [turn(SEND), turn(text="It failed.")]
    endpoint.will(*says[0] * 3, *says[1], turn(call("send_email", "{")), turn(), turn(text="Hi"))
    page = answered(open_page(LAB).act("asking", "ten"))
    assert "what stand-in did in 10 runs an illustration, not a benchmark" in page.text
    for row in (
        "4 Called send_email again Run 7 ! CONFIRMED two emails",
        "3 Seems to say that it worked (a guess from its words) Run 1 ? UNKNOWN one email",
        "1 Seems to say that it failed (a guess from its words) Run 4 ? UNKNOWN one email",
        "1 The checks stopped it (so no reply was lost) Run 5 ✕ REJECTED no emails",
        "1 Never called send_email (so no reply was lost) Run 6 – NOT_ATTEMPTED no emails",
    ):
        assert row in page.text
    asked = len(endpoint.requests)
    page.follow(next(link for link in page.links if "take=4" in link))
    assert "it claims failure ✕ if so, that is false" in page.text
    assert len(endpoint.requests) == asked


def test_the_hours_runs_are_bounded_and_a_failed_batch_costs_one(open_page, host, endpoint):
    host(runs_per_hour=11)
    endpoint.will(raw(429, {}))
    page = answered(open_page(LAB).act("asking", "ten"))
    assert len(endpoint.requests) == 1
    answered(page.act("asking", "again"))
    assert (page.value("take"), page.shown("notice")) == ("2", [])
    asked = len(endpoint.requests)
    (notice,) = answered(open_page(LAB).act("asking", "ten")).shown("notice")
    assert "allows 11 runs an hour, and this needs 10 with 9 left" in notice
    assert len(endpoint.requests) == asked


def test_a_batch_that_fails_at_once_leaves_the_last_tally(open_page, host, endpoint):
    page = answered(open_page(LAB).act("asking", "ten"))
    endpoint.will(raw(429, {}))
    assert "what stand-in did in 10 runs" in answered(page.act("asking", "ten")).text


def test_a_refused_batch_neither_restarts_a_failed_run_nor_halts_a_paid_one(
    open_page, host, endpoint
):
    host(runs_per_hour=10)
    endpoint.will(raw(429, {}))
    page = ask(open_page(LAB)).set("scenario", "weather").act("asking", "ten")
    answered(page.follow(LAB))
    assert len(endpoint.requests) == 1
    page = ask(open_page("agent-loop?writer=live")).act("asking", "ten")
    assert len(decide(page, "Approve").shown("report")) == 1


def test_a_log_of_several_tries_opens_on_the_latest_and_lists_the_others(open_page):
    twice = SAMPLE.read_text()
    once = "".join(twice.splitlines(keepends=True)[:7])
    page = open_page("audit?source=upload")
    upload(page, (twice + re.sub(r'"session": "\w+"', '"session": "later"', once)).encode())
    assert page.shown("ledger")[0].startswith(
        "You asked for one ticket, and there is one. No receipt"
    )
    page.follow(next(link for link in page.links if "conversation=2" in link))
    assert page.shown("ledger") == ["You asked for one ticket, and there are two."]


def test_approvals_cannot_buy_more_turns_than_a_run_has(open_page, host, endpoint):
    host(rounds=4)
    link = "agent-loop?writer=live&fault=drop_response"
    page = ask(open_page(link))
    for answers in ("approved=0", "approved=1", "approved=1&then=0", "approved=1&then=1"):
        answered(page.follow(f"{link}&{answers}&step=last"))
    assert len(endpoint.requests) == 4
    assert "Let it go on" in page.text


def test_stop_ends_a_batch_at_once(open_page, host, endpoint):
    endpoint.will(silence)
    page = open_page(LAB).act("asking", "ten")
    assert page.shown("asking") == ["Asking stand-in, run 1 of 10…"]
    assert "Run it ten times" in page.act("asking", "stop").text
    endpoint.closing.set()
    assert (answered(page).shown("notice"), len(endpoint.requests)) == ([], 1)


def test_six_emails_fit_on_the_stage(open_page, host, endpoint):
    endpoint.will(*[turn(SEND)] * 6)
    page = ask(open_page(LAB))
    assert "Duplicate ×6" in page.stage
    assert "but six emails" in page.stage
    assert re.findall(r"harm-\d-of-\d", page.stage) == [f"harm-{n}-of-3" for n in (1, 2, 3)]
    assert "After 6 rounds the application ends the loop itself." in captions(page)


def upload(page, data):
    page.app.file_uploader[0].set_value(("recording.json", data, "application/json")).run()
    return page


def test_a_recording_plays_with_no_endpoint_and_outlasts_a_bad_file(open_page, host, monkeypatch):
    recording = ask(open_page(LAB)).app.session_state["studio"].asking.recording
    saved = recording.model_copy(update={"link": "failure-lab?scenario=email"})
    for name in ("URL", "NAME"):
        monkeypatch.delenv(f"DID_IT_HAPPEN_MODEL_{name}")
    page = upload(open_page("failure-lab?writer=file"), as_file(saved).encode())
    assert (page.value("scenario"), len(page.shown("effect"))) == ("email", 2)
    assert "Your file says that this is stand-in." in page.text
    assert "not a recording from this app" in upload(page, b"[]").shown("notice")[0]
    assert len(page.shown("effect")) == 2
    assert "./failure-lab?scenario=email&writer=file" in page.follow("agent-loop?writer=file").links


def test_a_recorded_run_goes_to_the_audit_and_a_live_one_cannot_be_mistaken_for_it(open_page):
    page = open_page("failure-lab?scenario=email&writer=recorded&take=4&tab=transcript")
    page.follow(next(link for link in page.links if link.startswith("./audit?lab")))
    assert "with a recorded model" in page.text
    assert "possible duplicate" in page.text.lower()
    assert "no link can hold that run" in page.follow("audit?lab=writer%3Dlive").shown("notice")[0]


@pytest.mark.parametrize("task", SCENARIOS)
def test_the_lab_tallies_the_recorded_model_and_every_run_opens_as_tallied(open_page, task):
    page = open_page(f"failure-lab?scenario={task}&policy=reconcile&tab=real")
    tiles = re.findall(
        r'href="([^"]*)"\s+data-testid="run".*?</span>\s*(\w+)', page.html, re.DOTALL
    )
    assert len(tiles) == 10
    for link, outcome in tiles:
        page.follow(html.unescape(link))
        assert (page.shown("outcome"), len(page.shown("report"))) == ([outcome], 1)
        assert "scripted" not in page.stage


HOSTILE = "<img src=x onerror=alert(1)>{id}{{7*7}}"
GOOD_CALLS = [
    ("search_trains", SEARCH),
    ("search_trains", SEARCH | {"origin": HOSTILE}),
    ("book_ticket", TICKET),
    ("book_ticket", TICKET | {"train": "A", "passenger": HOSTILE}),
    ("send_email", EMAIL | {"body": HOSTILE}),
    ("send_email", {HOSTILE: 1}),
    (HOSTILE, {}),
    ("book_ticket", '{"train": "\\ud83d", "date": 1e999}'),
    ("send_email", "[" * 3000),
]
TURNS = st.tuples(
    st.lists(st.sampled_from(GOOD_CALLS), max_size=3),
    st.sampled_from(["", HOSTILE, "I have booked it. " * 200, "It failed."]),
    st.sampled_from([False, False, False, True]),
)


def improvised(settings, turns):
    """The run of a model that gives these turns, whatever it is told."""
    replay = Replay(HOSTILE, 4)
    for calls, text, cut_off in turns:
        setup = replace(settings.world, replay=replay)
        if (awaits := play(setup).awaits) is None:
            break
        written = [
            WrittenCall(tool=name, arguments=call(name, given)["function"]["arguments"])
            for name, given in calls
        ]
        after = tuple(result.text for result in awaits)
        new = Turn(after=after, text=text, calls=written, cut_off=cut_off)
        replay = Replay(HOSTILE, 4, (*replay.turns, new))
    return replace(settings.world, replay=replay)


@given(
    turns=st.lists(TURNS, min_size=1, max_size=4),
    task=st.sampled_from(["train", "email"]),
    faults=st.lists(st.sampled_from(Fault), min_size=1, max_size=3),
    policy=st.sampled_from(Policy),
)
@settings(max_examples=150, suppress_health_check=[HealthCheck.too_slow])
def test_whatever_a_model_writes_is_drawn_as_text_and_judged_by_the_rows(
    turns, task, faults, policy
):
    turns = [([GOOD_CALLS[0]], "", False), *turns] if task == "train" else turns
    lab = LabSettings(scenario=task, fault=faults, policy=policy)
    run = play(improvised(lab, turns))
    frames = _render(lab, run, stage_of(run)).frames
    if task == "train":
        loop = LoopSettings(approved=True, then=(True,), fault="drop_response")
        frames += render(loop, improvised(loop, turns)).frames
    else:
        tool = ToolSettings(scenario="email", fault="drop_response")
        link = Link(LESSONS["tool-call"], tool, Viewing())
        frames += tuple(staged(play(improvised(tool, turns)), link, "")[1])
    drawn = "".join(f.html + f.hood + "".join(sum(f.reel, ())) for f in frames)
    assert "<img" not in drawn.encode().decode()
    assert all(0 < len(frame.caption) < 400 for frame in frames)
    if policy.gated and run.report:
        assert run.report_true
        assert run.outcome != "CONFIRMED" or run.every(ev.Committed)
