from playwright.sync_api import expect

from tests.browser.actions import expect_tiles, follow
from tests.tools.chromium import settle


def test_a_dropped_mcp_reply_books_twice_or_once_by_how_it_is_reissued(visit):
    page = visit("mcp?fault=drop_response&step=last")
    expect_tiles(page, "UNKNOWN", "CHANGED")
    tickets = page.locator(".frame .rows b").first
    follow(page, "Re-issue with a new request id")
    expect(tickets).to_have_text("2")
    expect(page.get_by_test_id("report")).to_contain_text("Possible duplicate")
    expect(page.get_by_test_id("caveat")).to_have_text("but two tickets")
    follow(page, "Re-issue with our operation id")
    expect(tickets).to_have_text("1")
    expect_tiles(page, "CONFIRMED", "CHANGED")


def test_the_page_opens_with_its_pictures_and_no_chart_library(visit):
    page = visit("mcp")
    expect(page.get_by_test_id("wiring").locator("line")).to_have_count(12 + 7)
    loaded = page.evaluate("performance.getEntriesByType('resource').map((entry) => entry.name)")
    assert [name for name in loaded if "plotly" in name.lower()] == []


def test_edited_arguments_reach_the_server_and_not_the_link(visit):
    page = visit("mcp?tab=call")
    box = page.get_by_role("textbox", name="Arguments of")
    box.fill('{"location": "<b>Oslo</b>"}')
    box.press("Enter")
    expect(page.get_by_test_id("answer")).to_contain_text("no weather station in <b>Oslo</b>")
    assert "Oslo" not in settle(page).url
