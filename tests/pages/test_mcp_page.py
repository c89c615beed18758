import threading
from concurrent.futures import ThreadPoolExecutor
from itertools import product

import pytest

from core.agent.names import Fault, Policy
from core.protocol.records import Handshake, Plan
from pages.lessons.mcp import instrument, tabs
from pages.lessons.mcp.bets import FALSE_HINT, IS_ERROR, REISSUE
from pages.lessons.mcp.instrument import rendered, session_of, steps_of
from pages.lessons.mcp.settings import Example
from pages.lessons.mcp.tabs import PANELS

DROPPED = "mcp?fault=drop_response&step=last"


def tiles(page):
    return (*page.shown("outcome"), *page.shown("database"))


def calls_of(monkeypatch, module, name):
    """The arguments of each call of this function from now on."""
    calls, real = [], getattr(module, name)
    monkeypatch.setattr(module, name, lambda *given: calls.append(given) or real(*given))
    return calls


def test_it_opens_on_discovery_and_the_sums(open_page):
    text = open_page("mcp").text
    assert all(part in text for part in ("server/discover", "4 × 3 = 12", "4 + 3 = 7"))


def test_the_sliders_change_the_sums(open_page):
    page = open_page("mcp?apps=1")
    assert "saves nothing yet" in page.shown("plugs")[0]
    page.set("apps", "8")
    assert "8 × 3 = 24" in page.text
    assert "8 + 3 = 11" in page.text
    pictures = page.html.split('data-testid="wiring"')[1:]
    assert [picture.split("</svg>")[0].count("<line") for picture in pictures] == [24, 11]


def test_the_steps_run_from_discovery_to_the_report():
    kinds = " ".join(frame.kinds[-1] for frame in rendered(Plan())[1])
    assert kinds == "discover discover list tools prompt proposal request reply result report"


@pytest.mark.parametrize(
    ("fault", "policy", "handshake"),
    [*product(("drop_response", "crash_after_commit"), ("stop", "retry_same_id"), Handshake)],
)
def test_every_captured_frame_is_shown_in_its_turn(fault, policy, handshake):
    session = session_of(Plan("train", Fault(fault), Policy(policy), handshake))
    shown = [step.shown for step in steps_of(session) if step.on_the_wire]
    captured = [packet.json for packet in session.packets]
    for field in ("id", "method"):
        assert [frame.get(field) for frame in shown] == [frame.get(field) for frame in captured]


@pytest.mark.parametrize(
    ("step", "expected"),
    [
        ("proposal", ("NOT_ATTEMPTED", "UNCHANGED")),
        ("request", ("UNKNOWN", "UNCHANGED")),
        ("commit", ("UNKNOWN", "CHANGED")),
        ("timeout", ("UNKNOWN", "CHANGED")),
        ("replay", ("UNKNOWN", "CHANGED")),
        ("reply", ("CONFIRMED", "CHANGED")),
    ],
)
def test_the_tiles_are_true_at_each_step(open_page, step, expected):
    page = open_page(f"mcp?fault=drop_response&policy=retry_same_id&step={step}")
    assert (tiles(page), page.shown("notice")) == (expected, [])


def test_the_dropped_reply_is_one_click_from_two_tickets_and_from_one(open_page):
    page = open_page(DROPPED)
    assert tiles(page) == ("UNKNOWN", "CHANGED")
    for policy, rows in (("retry_new_id", "0 → 2"), ("retry_same_id", "0 → 1")):
        link = next(link for link in page.links if policy in link and "bet=" not in link)
        retried = open_page(link)
        assert tiles(retried) == ("CONFIRMED", "CHANGED")
        assert f"paid {rows}" in retried.text


@pytest.mark.parametrize("fault", ["drop_response", "crash_after_commit"])
def test_confirmed_is_red_from_the_moment_that_it_hides_a_duplicate(fault):
    diagram, frames = rendered(Plan("train", Fault(fault), Policy.RETRY_NEW_ID))
    for frame in frames:
        is_confirmed = ">CONFIRMED<" in frame.html
        assert ("but two tickets" in frame.html) == is_confirmed
        assert ('class="tile result bad"' in frame.html) == is_confirmed
    assert 'class="report result bad"' in frames[-1].html
    assert "bad" in diagram.rsplit("<li", 1)[1]
    _, frames = rendered(Plan("train", Fault(fault), Policy.RETRY_SAME_ID))
    assert " bad" not in frames[-1].html


def test_a_class_that_asks_at_once_plays_one_session(monkeypatch):
    students, played, real = 60, [], instrument.play_over_mcp
    all_asking = threading.Barrier(students)

    def ask(plan):
        all_asking.wait(60)
        return rendered(plan)

    monkeypatch.setattr(instrument, "play_over_mcp", lambda plan: played.append(plan) or real(plan))
    rendered.clear()
    session_of.clear()
    with ThreadPoolExecutor(students) as pool:
        shown = list(pool.map(ask, [Plan("train", Fault.DROP_RESPONSE)] * students))
    assert (len(played), len(set(map(id, shown)))) == (1, 1)


@pytest.mark.parametrize("tab", ["call", "model", "promises", "frames"])
def test_a_second_visitor_to_a_tab_costs_no_session(open_page, monkeypatch, tab):
    first = open_page(f"mcp?tab={tab}").panel
    work = [calls_of(monkeypatch, tabs, name) for name in ("call_by_hand", "play", "session_of")]
    assert (open_page(f"mcp?tab={tab}").panel, work) == (first, [[], [], []])


def test_a_fault_moves_to_the_booking_and_another_task_clears_it(open_page):
    page = open_page("mcp?scenario=calculator")
    assert page.set("fault", "drop_response").value("scenario") == "train"
    assert page.set("scenario", "weather").value("fault") == "none"


@pytest.mark.parametrize(
    "query", ["scenario=weather&fault=drop_response", "fault=queue", "apps=9", "handshake=1"]
)
def test_a_bad_link_gives_a_notice_and_a_working_page(open_page, query):
    page = open_page(f"mcp?{query}&step=last")
    assert query.split("&")[-1] in page.text
    assert tiles(page) == ("ANSWERED", "UNCHANGED")


def test_the_bets_have_the_right_answers(open_page):
    assert f"paid 0 → {REISSUE.answer}" in open_page(REISSUE.href).text
    assert (IS_ERROR.answer, tiles(open_page(IS_ERROR.href))) == ("no", ("UNKNOWN", "CHANGED"))
    hinted = open_page(FALSE_HINT.href).text
    assert FALSE_HINT.answer == "yes"
    assert "paid 0 → 2" in hinted
    assert "Nothing enforces a hint" in hinted


@pytest.mark.parametrize("tab", PANELS)
def test_each_tab_stands_alone_on_a_projector(open_page, tab):
    page = open_page(f"mcp?tab={tab}&present=1&handshake=legacy")
    assert (page.shown("outcome"), page.shown("notice")) == ([], [])
    assert len(page.text) > 300


@pytest.mark.parametrize("example", Example)
def test_each_example_gets_the_answer_that_its_label_promises(open_page, example):
    refused = dict.fromkeys(("unknown_city", "wrong_type", "divide_by_zero"), "isError The tool")
    verdict = (refused | {"unknown_tool": "protocol error"}).get(example, "result The server ran")
    assert verdict in open_page(f"mcp?tab=call&call={example}&present=1").text


def test_typed_arguments_stay_text_and_stay_out_of_links_and_caches(open_page, monkeypatch):
    page, other = open_page("mcp?tab=call"), open_page("mcp?tab=call")
    typed, calls = (
        '{"location": "<img src=x>Zanzibar"}',
        calls_of(monkeypatch, tabs, "call_by_hand"),
    )
    page.set("own-call", typed)
    assert "no weather station in <img src=x>Zanzibar" in page.text
    assert "<img" not in page.html
    assert "Zanzibar" not in str([page.links, [view.get("parameters") for view in page.views]])
    assert "Zanzibar" not in open_page("mcp?tab=call").html
    other.set("own-call", typed)
    assert [arguments for _, arguments, _ in calls] == [typed, typed]


def test_broken_json_gets_a_message_and_stays_in_the_box(open_page):
    page = open_page("mcp?tab=call")
    page.set("own-call", "{Delhi}")
    assert "this is not JSON" in page.text
    assert page.value("own-call") == "{Delhi}"


@pytest.mark.parametrize(("task", "vendor"), [("weather", "anthropic"), ("train", "openai")])
def test_the_models_side_is_the_same(open_page, task, vendor):
    page = open_page(f"mcp?tab=model&scenario={task}&format={vendor}")
    assert "Its messages are the same" in page.shown("sides")[0]


def test_a_cancellation_an_error_and_a_hint_promise_nothing(open_page):
    page = open_page("mcp?tab=promises")
    assert page.shown("tickets") == ["Tickets: 1", "Tickets: 1", "Tickets: 2"]
