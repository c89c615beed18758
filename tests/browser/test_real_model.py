"""A live model's turns arrive by themselves, and its recording plays where there is no endpoint."""

import json
from threading import Event

import pytest
from playwright.sync_api import expect

from tests.protocol.test_own_agent import SAMPLE
from tests.tools.chromium import LAPTOP, PHONE, settle
from tests.tools.endpoint import EMAIL, KEY, call, raw, stand_in, turn
from tests.tools.proxy import proxied
from tests.tools.server import STREAMLIT, serve

from .actions import (
    choose,
    expect_online,
    expect_seen,
    expect_step,
    expect_tiles,
    follow,
    press,
    shared_link,
)
from .test_own_text import upload


@pytest.fixture(scope="module")
def _hosted(browser, tmp_path_factory):
    """Set up as on Community Cloud, by secrets."""
    with stand_in() as endpoint:
        secrets = tmp_path_factory.mktemp("hosted") / "secrets.toml"
        secrets.write_text("\n".join(f'{n} = "{v}"' for n, v in endpoint.settings().items()))
        with serve((*STREAMLIT, "app.py", f"--secrets.files={secrets}")) as server:
            yield server, endpoint
            log = server.log.read_text()
            assert "Traceback" not in log
            assert KEY not in log


@pytest.fixture
def hosted(_hosted):
    _hosted[1].reset()
    return _hosted


def step_to(page, text):
    """Press Next until this shows. The model's turns may still be arriving."""
    target = page.get_by_text(text).filter(visible=True).first
    onward = page.get_by_role("button", name="Next →")
    for _ in range(40):
        expect(target.or_(onward).first).to_be_visible()
        if target.is_visible():
            return
        page.locator("[data-move='1']").dispatch_event("click")
    raise AssertionError(f"No step shows {text!r}")


def test_a_speaker_rehearses_live_and_presents_with_no_endpoint(visit, hosted):
    server, endpoint = hosted
    page = visit("agent-loop?fault=drop_response", on=server)
    choose(page, "Who plays the model", "stand-in, live")
    expect_seen(page, ".pause button", "Run the model")
    press(page, "Run the model")
    for _ in range(2):
        step_to(page, "Book Train B for Asha on 2027-03-15, for ₹300?")
        follow(page, "Approve")
    step_to(page, "The user asked once, and there are two tickets.")
    expect_seen(page, "[data-testid=harm] strong", "Duplicate")
    expect(page.locator(".stage .tally")).to_be_hidden()  # it stood where the harm's tag does
    expect(page.get_by_test_id("own-words")).to_contain_text("stand-in says (not evidence)")
    assert len(endpoint.requests) == 4
    with page.expect_download() as download:
        press(page, "Download the recording")
    saved = download.value.path().read_bytes()
    assert KEY not in saved.decode() + page.content() + shared_link(page)

    offline = visit("agent-loop?writer=file")
    upload(offline, saved)
    for _ in range(2):
        step_to(offline, "Book Train B for Asha")
        follow(offline, "Approve")
    step_to(offline, "there are two tickets.")
    expect(offline.get_by_test_id("paid")).to_have_text("₹600")
    assert len(endpoint.requests) == 4


def test_the_page_stays_usable_while_the_model_thinks(visit, hosted):
    (server, endpoint), go = hosted, Event()
    markup = "<img src=x onerror=alert(1)> **Sent!** " + "It has been sent. " * 40
    endpoint.will(
        turn(call("send_email", EMAIL)),
        lambda handler: go.wait(60) and raw(200, turn(text=markup))(handler),
    )
    page = visit("failure-lab?scenario=email&writer=live", PHONE, on=server)
    press(page, "Run the model")
    expect(page.get_by_test_id("effect")).to_be_visible()  # its first turn plays, unasked
    step_to(page, "Waiting for stand-in…")
    expect_tiles(page, "UNKNOWN", "CHANGED")
    page.get_by_role("switch", name="Explore").click()
    expect(page.get_by_role("combobox", name="On a second request")).to_be_visible()
    go.set()
    step_to(page, "Official report")
    expect(page.get_by_test_id("own-words")).to_contain_text(markup.strip())
    page.get_by_test_id("stage").scroll_into_view_if_needed()
    expect_seen(page, "[data-testid=says] .chip", "not evidence")
    assert page.get_by_test_id("says").bounding_box()["height"] < 80


def test_a_refused_key_is_named_beside_the_button_and_ten_runs_fill_the_tally(visit, hosted):
    server, endpoint = hosted
    endpoint.will(raw(401, {"error": {"message": KEY}}))
    page = visit("tool-call?scenario=email&writer=live", on=server)
    press(page, "Run the model")
    expect_seen(page, ".pause p", "The endpoint refused the key.")
    press(page, "Run it ten times")
    expect(page.get_by_test_id("run")).to_have_count(10)
    expect(page.get_by_test_id("deed")).to_contain_text("10 Called send_email again")
    page.get_by_test_id("run").nth(2).click()
    settle(page)
    expect(page.get_by_role("combobox", name="Which run")).to_have_value("4")
    step_to(page, "Official report")
    expect_step(page, "8 / 8")
    expect(page.get_by_test_id("effect")).to_have_count(2)


@pytest.mark.parametrize("size", [LAPTOP, PHONE])
def test_the_recorded_duplicate_opens_from_the_tally(visit, size):
    page = visit("failure-lab?tab=real", size)
    follow(page, "Send an email")
    page.get_by_test_id("run").filter(has_text="two emails").click()
    expect_seen(settle(page), "[data-testid=harm] strong", "Duplicate")
    expect_seen(page, "[data-testid=says]", "has now been sent")


@pytest.mark.parametrize("size", [LAPTOP, PHONE])
def test_the_settings_copy_and_the_log_shows_two_tickets(visit, size):
    page = visit("mcp?tab=client", size)
    page.evaluate("navigator.clipboard.writeText = async (text) => { window.copied = text }")
    press(page, "Copy the settings")
    (server,) = json.loads(page.evaluate("copied"))["mcpServers"].values()
    assert server["args"][:3] == ["--fault", "drop_response", "--log"]
    follow(page, "See what really happened")
    upload(page, SAMPLE.read_bytes())
    expect_seen(page, "[data-testid=ledger]", "You asked for one ticket, and there are two.")
    expect(page.get_by_test_id("call").first).to_contain_text("no reply ● a ticket was saved")
    expect(page.get_by_test_id("ticket")).to_have_count(2)
    expect(page.locator(".ledger .harm strong")).to_be_visible()


def test_a_turn_that_arrives_during_an_outage_shows_after_it(visit, hosted):
    (server, endpoint), go, sent = hosted, Event(), Event()

    def late(handler):
        go.wait(60)
        raw(200, turn(text="Sunny, I think."))(handler)
        sent.set()

    endpoint.will(late)
    with proxied(server) as network:
        page = visit("tool-call?writer=live", on=network)
        press(page, "Run the model")
        expect_seen(page, ".pause p", "Waiting for stand-in…")
        network.cut()
        expect_online(page, False)
        go.set()
        assert sent.wait(60)
        network.mend()
        expect_online(page)
        expect(page.get_by_test_id("says")).to_contain_text("Sunny, I think.")
        assert len(endpoint.requests) == 1
