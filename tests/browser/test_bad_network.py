"""Talks and rooms through a proxy that slows and cuts the connection."""

from contextlib import contextmanager
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from pages.classroom.routes import place_of
from pages.classroom.talks import ROUTES
from tests.tools.chromium import PHONE, settle
from tests.tools.server import serve

from .actions import expect_online, expect_seen, follow, open_room, press, start_the_talk


def cue(id):
    return place_of("30", ROUTES["30"], id).href()


def expect_cue(page, id, heading, route="30"):
    count = f"{place_of(route, ROUTES[route], id).number} / {len(ROUTES[route])}"
    expect(page.get_by_test_id("cue")).to_have_text(count)
    expect(settle(page).get_by_test_id("cue")).to_have_text(count)
    expect(page.get_by_role("heading", level=1)).to_have_text(heading)
    expect(page.get_by_test_id("notice")).to_have_count(0)


@contextmanager
def outage(network, page, kind="cut"):
    """The browser knows that it is offline, or messages vanish one way until it finds out."""
    if kind == "cut":
        network.cut()
        expect_online(page, False)
    else:
        network.lose(kind)
    yield
    page.evaluate("new Promise((done) => setTimeout(done))")  # Streamlit sends in its next task
    network.cut()
    expect_online(page, False)
    network.mend()
    expect_online(page)


OUTAGES = pytest.mark.parametrize("kind", ["cut", "up", "down"])


@OUTAGES
def test_presses_made_offline_are_applied_once(visit, network, kind):
    page = visit(cue("tools-off"), on=network)
    with outage(network, page, kind):
        for _ in range(3):
            page.keyboard.press("PageDown")
    expect_cue(page, "booking", "What makes it an agent?")
    expect(page.get_by_test_id("step")).to_have_text("2 / 9")


@OUTAGES
def test_a_token_asked_for_offline_is_written_once(visit, network, kind):
    page = visit("generate?prompt=story", on=network)
    with outage(network, page, kind):
        page.keyboard.press("PageDown")
    expect(page.get_by_test_id("stop")).to_contain_text("1 of at most")
    expect(settle(page).get_by_test_id("stop")).to_contain_text("1 of at most")


def test_a_long_outage_is_named_and_leaves_the_steps_in_sight(visit, network):
    page = visit(cue("weather"), on=network)
    with outage(network, page):
        expect_seen(page, '[data-testid="offline"]', "No connection")
        title = page.get_by_role("heading", level=1).bounding_box()
        notice = page.get_by_test_id("offline").bounding_box()
        assert notice["y"] + notice["height"] < title["y"] + title["height"] / 4
        # After some failed tries Streamlit says this, and opens a dialog over the page.
        page.wait_for_event("console", lambda said: "not responding" in said.text)
        settle(page)
        page.keyboard.press("PageDown")
        expect_seen(page, '[data-testid="step"]', "2 / 5")
        expect_seen(page, '[data-testid="message"] .words', "get_weather")
    expect(page.get_by_test_id("offline")).to_be_hidden()


@pytest.mark.parametrize("lag", [0, 0.5])
def test_two_quick_presses_move_two_places(visit, network, lag):
    page = visit(cue("softmax"), on=network)
    network.lag = lag
    for _ in range(2):
        page.keyboard.press("PageDown")
    expect_cue(page, "cooler", "How do scores become a choice?")
    expect(page.get_by_test_id("bet-answer")).to_be_visible()


@pytest.mark.parametrize("kind", ["cut", "up"])
def test_a_reveal_made_offline_reaches_the_phones(visit, network, kind):
    speaker = visit("room", on=network)
    phone = visit(open_room(speaker), PHONE)
    start_the_talk(speaker)
    press(phone, "Nothing yet")
    with outage(network, speaker, kind):
        for _ in range(2):
            speaker.keyboard.press("PageDown")
    expect(phone.get_by_test_id("ballot")).to_contain_text("Right: Nothing yet")
    expect_cue(speaker, "story", "The agent says it is done. Is it?", route="10")


def test_a_phone_counts_once_however_often_it_sleeps_and_not_after_it_leaves(visit, network):
    speaker = visit("room")
    phone, count = (
        visit(open_room(speaker), PHONE, on=network),
        speaker.get_by_test_id("head-count"),
    )
    for _ in range(2):
        expect(count).to_have_text("1")
        with outage(network, phone):
            expect(count).to_have_text("0")
    phone.reload()
    settle(phone)
    start_the_talk(speaker)
    with outage(network, phone):
        phone.get_by_role("button", name="Nothing yet").click()
    expect(speaker.get_by_test_id("turnout")).to_have_text("1 of 1 have voted.")
    speaker.go_back()
    expect(count).to_have_text("1")
    phone.goto(f"{network.url}/softmax")
    expect(count).to_have_text("0")


def test_after_a_restart_one_press_brings_the_room_and_its_own_phones_back(visit):
    with serve() as first:
        speaker = visit("room", on=first)
        link = open_room(speaker)
        phone, wary = (visit(link, PHONE, on=first) for _ in range(2))
        start_the_talk(speaker)
        settle(speaker).keyboard.press("PageDown")
        expect(speaker.get_by_test_id("room-result")).to_have_text("No votes were counted.")
        speaker.goto(f"{first.url}/{cue('cooler')}")
        settle(speaker)
        expect(wary.get_by_test_id("ballot")).to_contain_text("You lower the temperature")
        # To this phone, whoever reopens the room is someone else.
        wary.evaluate(
            """(name) => {
              localStorage[name] = JSON.stringify({ ...JSON.parse(localStorage[name]), seal: "x" });
            }""",
            "did-it-happen:seat",
        )
    expect_online(speaker, False)
    with serve(port=urlsplit(first.url).port):
        expect(speaker.get_by_test_id("lost-room")).to_contain_text(link[-5:], timeout=60_000)
        for each in (phone, wary):
            expect(each.get_by_test_id("notice")).to_contain_text("is closed", timeout=60_000)
        press(speaker, "Reopen the room")
        expect_cue(speaker, "cooler", "How do scores become a choice?")
        expect(speaker.get_by_test_id("room-code")).to_have_text(link[-5:])
        press(phone, "The wrong answer gets likelier")
        expect(wary.get_by_test_id("notice")).to_contain_text("now has another speaker")
        expect(speaker.get_by_test_id("turnout")).to_have_text("1 of 1 have voted.")
        press(wary, "Join it anyway")
        expect(speaker.get_by_test_id("turnout")).to_have_text("1 of 2 have voted.")
        for page in (speaker, phone, wary):
            page.goto("about:blank")


def test_a_wake_up_does_not_blank_the_page_that_a_phone_is_leaving_for(visit):
    with serve() as fresh:
        speaker = visit("room", on=fresh)
        phone = visit(open_room(speaker), PHONE, on=fresh)
        start_the_talk(speaker)
        expect(phone.get_by_test_id("ballot")).to_contain_text("What does that prove?")
        # A fresh server takes seconds to import this page, which leaves time for the wake-up.
        phone.get_by_role("heading", level=1).evaluate(
            """(title) => title.insertAdjacentHTML("afterend", '<a href="./mcp">Leave</a>')"""
        )
        phone.get_by_role("link", name="Leave").click()
        expect(phone.locator("[data-test-script-state=running]")).to_be_attached()
        speaker.keyboard.press("PageDown")
        expect(settle(phone).get_by_test_id("outcome")).to_be_visible()
        follow(phone, "Before:")
        expect(phone.get_by_role("heading", level=1)).to_have_text("What does the room think?")
        for page in (speaker, phone):
            page.goto("about:blank")
