import pytest
from playwright.sync_api import expect

from tests.browser.actions import (
    choose,
    expect_seen,
    expect_step,
    expect_tiles,
    follow,
    messages_sent,
    switch,
)
from tests.tools.chromium import settle


@pytest.mark.parametrize("task", ["Assign an issue", "Book a train"])
def test_a_lost_response_shows_unknown_beside_changed(visit, task):
    page = visit("failure-lab?scenario=weather")
    expect_tiles(page, "UNKNOWN", "UNCHANGED")
    choose(page, "Task", task)
    expect_tiles(page, "UNKNOWN", "CHANGED")
    expect(page.get_by_text("a lucky guess")).to_be_visible()


def test_the_tiles_are_true_at_each_step_and_stepping_asks_nothing_of_the_server(visit):
    page = visit("failure-lab?step=checks")
    sent = messages_sent(page)
    page.reload()
    before = len(settle(page) and sent)
    expect_tiles(page, "NOT_ATTEMPTED", "UNCHANGED")
    page.keyboard.press("PageDown")
    expect_tiles(page, "UNKNOWN", "UNCHANGED")
    page.keyboard.press("PageDown")
    expect_tiles(page, "UNKNOWN", "CHANGED")
    page.keyboard.press("PageUp")
    expect_tiles(page, "UNKNOWN", "UNCHANGED")
    assert len(settle(page) and sent) == before > 0


def test_explore_offers_later_faults_and_the_permission_switch(visit):
    page = visit("failure-lab?policy=retry_same_id&fault=drop_response,none,reject")
    page.get_by_role("switch", name="Explore").check()
    choose(page, "On a second request", "The service refuses")
    expect_tiles(page, "UNKNOWN", "CHANGED")
    page.get_by_role("switch", name="User has permission").uncheck()
    expect_tiles(page, "REJECTED", "UNCHANGED")


def test_a_blind_retry_costs_a_second_fare(visit):
    page = visit("failure-lab?scenario=train")
    follow(page, "Retry blindly")
    expect(page.get_by_test_id("paid")).to_have_text("₹600")
    expect(page.get_by_test_id("report")).to_contain_text("Possible duplicate")


def test_a_click_on_a_message_forks_the_run(visit):
    page = visit("failure-lab?policy=retry_same_id")
    switch(page, "Under the hood")
    page.locator("summary", has_text="request, operation op-1").nth(1).click()
    page.get_by_role("link", name="Delay it").filter(visible=True).click()
    page.wait_for_url("**fault=drop_response,delay_request&policy=retry_same_id")


def test_the_guided_path_asks_five_bets_in_turn(visit):
    page = visit("failure-lab")
    choices = ["Never tried", "Not yet", "Cannot tell", "Cannot tell", "Done"]
    for number, choice in enumerate(choices):
        if number:
            follow(page, "Next bet")
            expect(page.get_by_test_id("outcome")).to_be_hidden()
        follow(page, choice)
        expect(page.get_by_test_id("bet-answer")).to_contain_text("Right")
    expect_tiles(page, "CONFIRMED", "CHANGED")


@pytest.mark.parametrize(
    ("answer", "tiles"),
    [("Approve", ("CONFIRMED", "CHANGED")), ("Decline", ("REJECTED", "UNCHANGED"))],
)
def test_the_visitor_really_decides_the_booking(visit, answer, tiles):
    page = visit("agent-loop?step=approval")
    expect_tiles(page, "NOT_ATTEMPTED", "UNCHANGED")
    follow(page, answer)
    expect_tiles(page, *tiles)


def test_the_booking_page_can_drop_the_response(visit):
    page = visit("agent-loop?approved=1&step=last")
    switch(page, "Drop the reply")
    expect_tiles(page, "UNKNOWN", "CHANGED")


def test_switching_the_format_keeps_the_step(visit):
    page = visit("tool-call?step=2")
    expect(page.get_by_test_id("runs")).to_have_text("0")
    switch(page, "Under the hood")
    page.get_by_role("button", name="OpenAI").click()
    expect(page.get_by_test_id("json")).to_contain_text("tool_calls")
    expect_step(page, "2 / 5")


@pytest.mark.parametrize(
    ("link", "result"),
    [
        ("softmax?", "[data-testid=probability]"),
        ("tool-call?step=last&", "[data-testid=outcome]"),
        ("agent-loop?approved=1&step=last&", "[data-testid=outcome]"),
        ("failure-lab?", "[data-testid=database]"),
        ("?", ".world .tile strong"),
    ],
)
def test_the_projector_view_masks_the_result_until_a_key(visit, link, result):
    page = visit(f"{link}present=1&reveal=0")
    expect(page.get_by_test_id("stHeader")).to_be_hidden()
    expect(page.locator(result).first).to_be_hidden()
    page.keyboard.press("PageDown")
    expect(page.locator(result).first).to_be_visible()
    assert "reveal" not in page.url


def test_a_switch_to_the_weather_leaves_a_fault_that_a_read_cannot_meet(visit):
    page = visit("failure-lab?fault=queue_then_fail")
    choose(page, "Task", "Get the weather")
    expect_tiles(page, "ANSWERED", "UNCHANGED")
    expect(page.get_by_role("combobox", name="What goes wrong")).to_have_value("none")
    expect(page.get_by_test_id("notice")).to_have_count(0)


def test_a_double_booking_sent_to_the_audit_shows_both_tickets(visit):
    page = visit("failure-lab?scenario=train&policy=retry_new_id&tab=transcript")
    follow(page, "Send this run to the audit")
    expect_seen(page, '[data-testid="conclusion"]', "never saw the application’s retry")
    expect_seen(page, '[data-testid="truth"] b', "₹600")
