"""A student writes, runs, and comes back."""

from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from pages.lessons.write_it.text import BRIEFS
from tests.browser.actions import (
    expect_online,
    expect_seen,
    expect_step,
    expect_tiles,
    follow,
    messages_sent,
    press,
    shared_link,
)
from tests.browser.test_every_page import SIDEWAYS, serious_findings
from tests.tools.chromium import LAPTOP, PROJECTOR, SMALL_PHONE, settle

STARTER, SOLUTION = BRIEFS["gate"].starter, BRIEFS["gate"].solution
MINE = f"{SOLUTION}# my own words"
VERDICT = '[data-testid="verdict"]'
# When each travelling piece of the stage sets out, in milliseconds.
JOURNEYS = """() => [...document.querySelectorAll(".stage > .entering[data-travels]")]
  .map((piece) => parseInt(piece.style.getPropertyValue("--in")))"""
HALF_A_SECOND_IN = """() => document.getAnimations().forEach((animation) => {
  animation.pause();
  animation.currentTime = 500;
})"""


def editor(page):
    return page.get_by_role("textbox", name="Your code")


def run(page, source):
    editor(page).fill(source)
    press(page, "Run")


@pytest.mark.parametrize(
    ("link", "size"),
    [("write-it", LAPTOP), ("write-it", SMALL_PHONE), ("write-it?present=1", PROJECTOR)],
)
def test_the_first_run_shows_its_sentence_and_its_false_report_together(visit, link, size):
    page = visit(link, size, reduced_motion="reduce")
    expect(editor(page)).to_have_value(STARTER)
    expect_seen(page, "[data-run]")
    press(page, "Run")
    expect_seen(page, VERDICT, 'operation_id is "op-77"')
    expect_seen(page, '[data-testid="outcome"]', "CONFIRMED")
    expect_seen(page, '[data-testid="database"]', "UNCHANGED")
    assert not page.evaluate(SIDEWAYS)


def test_each_run_plays_from_its_first_request_and_can_be_stepped(visit):
    page = visit("write-it?exercise=recovery")
    for _ in range(2):
        press(page, "Run")
        expect_step(page, "8 / 8")
        expect(page.get_by_test_id("effect")).to_have_count(2)
        assert max(page.evaluate(JOURNEYS)) > 4000
        page.evaluate(HALF_A_SECOND_IN)
        expect(page.locator(".caption")).to_have_css("opacity", "0")
        press(page, "↺ Replay")
        expect(page.locator(".caption")).to_have_css("opacity", "1")
        for _ in range(3):
            press(page, "Next →")
        expect(page.locator(".caption")).to_contain_text('function returns "resend_new_id"')
    run(page, "def next_move(")
    page.get_by_role("heading", level=1).click()
    page.keyboard.press("PageDown")  # the stepper has gone, and must not hear it
    run(page, BRIEFS["recovery"].solution)
    expect_seen(page, VERDICT, "Passed")
    expect(page.get_by_test_id("effect")).to_have_count(1)
    expect(page.get_by_role("link", name="The recovery passed")).to_be_visible()


def test_an_error_marks_its_line_until_the_code_changes(visit):
    page = visit("write-it")
    run(page, SOLUTION.replace("receipt is not None", "not print('<b>hi</b>')"))
    expect_seen(page, VERDICT, "line 4")
    blamed = page.locator('.lines > .bad[data-number="4"]', has_text="receipt.state")
    expect(blamed).to_be_in_viewport()
    expect(blamed).not_to_have_css("background-color", "rgba(0, 0, 0, 0)")
    expect(page.get_by_test_id("printed")).to_contain_text("<b>hi</b>")
    outdated = page.get_by_text("You have changed the code since")
    expect(outdated).to_be_hidden()
    editor(page).press("x")
    expect(outdated).to_be_visible()
    expect(page.locator(".lines > .bad")).to_have_count(0)


def test_a_gate_is_written_run_and_left_by_keyboard_alone(visit):
    page = visit("write-it")
    editor(page).fill("")
    page.keyboard.type("def may_report_confirmed(e, r):\nif r:\nreturn True\n")
    page.keyboard.press("Backspace")
    page.keyboard.type("return False")
    written = "def may_report_confirmed(e, r):\n    if r:\n        return True\n    return False"
    expect(editor(page)).to_have_value(written)
    page.keyboard.press("Tab")
    expect(editor(page)).to_have_value(written.replace("return False", "    return False"))
    page.keyboard.press("Control+z")
    expect(editor(page)).to_have_value(written)
    page.keyboard.press("Control+Enter")
    expect_seen(page, VERDICT, "says yes to a receipt")
    expect(editor(page)).to_be_focused()
    expect_seen(page, "#editor-keys", "Esc, then Tab, leaves")
    for key, lands_on in (("Tab", "[data-run]"), ("Shift+Tab", '[data-exercise="softmax"]')):
        editor(page).press("Escape")
        page.keyboard.press(key)
        expect(page.locator(lands_on)).to_be_focused()
    expect(editor(page)).to_have_value(written)


def test_on_a_phone_buttons_indent_and_wrapped_lines_keep_their_numbers(visit):
    page = visit("write-it", SMALL_PHONE, has_touch=True)
    editor(page).fill(MINE)
    page.get_by_role("button", name="Indent").tap()
    expect(editor(page)).to_have_value(MINE.replace("# my", "    # my"))
    expect(editor(page)).to_be_focused()
    page.get_by_role("button", name="Outdent").tap()
    expect(editor(page)).to_have_value(MINE)
    # A tap on a drawn line puts the caret in that line of the box.
    for number in (2, 5, 7):
        line = page.locator(f'.lines > [data-number="{number}"]')
        line.evaluate("(row) => row.scrollIntoView({ block: 'center' })")
        box = line.bounding_box()
        page.touchscreen.tap(box["x"] + 20, box["y"] + box["height"] - 10)
        caret = editor(page).evaluate("(box) => box.selectionStart")
        assert MINE[:caret].count("\n") + 1 == number
    assert line.evaluate("(row) => getComputedStyle(row, '::before').content") == '"7"'
    assert editor(page).evaluate("(box) => getComputedStyle(box).fontSize") == "16px"


def test_code_is_kept_in_the_browser_and_only_run_sends_it(visit, server):
    page = visit("write-it")
    sent = messages_sent(page)
    page.reload()
    settle(page)
    editor(page).fill(MINE)
    follow(page, "The softmax")
    expect(editor(page)).to_have_value(BRIEFS["softmax"].starter)
    follow(page, "The gate")
    press(page, "Show hint 1 of 3")
    page.reload()
    settle(page)
    expect(editor(page)).to_have_value(MINE)
    assert not any(b"my own words" in frame for frame in sent)
    press(page, "Run")
    expect_tiles(page, "CONFIRMED", "CHANGED")
    assert any(b"my own words" in frame for frame in sent)
    assert shared_link(page) == page.url == f"{server.url}/write-it?hints=1"
    assert "my own words" not in server.log.read_text()


def test_neither_reset_nor_start_over_nor_the_solution_loses_code(visit):
    page = visit("write-it?hints=3")
    editor(page).fill(MINE)
    press(page, "Show a solution")
    expect(page.get_by_test_id("solution")).to_contain_text("receipt.team_id == expected.team_id")
    page.get_by_role("button", name="Reset").dblclick()
    expect(editor(page)).to_have_value(MINE)
    for erase, undo in (("Erase mine?", "Undo reset"), ("Start over", "Undo")):
        press(page, erase)
        expect(editor(page)).to_have_value(STARTER)
        press(page, undo)
        expect(editor(page)).to_have_value(MINE)
    with page.expect_download() as saving:
        press(page, "Download")
    assert saving.value.suggested_filename == "gate.py"
    assert Path(saving.value.path()).read_text() == MINE


def test_two_tabs_show_the_same_code(visit):
    page = visit("write-it")
    with page.context.new_page() as other:
        other.goto(page.url)
        editor(settle(other)).fill(MINE)
        expect(editor(page)).to_have_value(MINE)


def test_code_that_cannot_be_saved_says_so_and_still_runs(visit):
    page = visit("write-it")
    page.evaluate("() => { Storage.prototype.setItem = () => { throw new Error('full') } }")
    editor(page).fill(MINE)
    expect(page.get_by_text("This browser cannot save your code")).to_be_visible()
    press(page, "Run")
    expect_seen(page, VERDICT, "Passed")


def test_oversize_code_is_refused_at_once_and_stays(visit):
    page = visit("write-it")
    run(page, long := "# a long line\n" * 800)
    expect_seen(page, "[data-too-long] .notice", "limit of 10,000 characters")
    expect(editor(page)).to_have_value(long)


def test_a_run_waits_for_a_lost_connection_and_typing_goes_on(visit, network):
    page = visit("write-it", on=network)
    network.cut()
    expect_online(page, False)
    editor(page).fill(SOLUTION)
    page.get_by_role("button", name="Run", exact=True).click()
    expect_seen(page, "[data-run]", "Running…")
    editor(page).fill(MINE)
    network.mend()
    expect(page.locator(VERDICT)).to_contain_text("Passed", timeout=60_000)
    expect(page.get_by_text("You have changed the code since")).to_be_visible()
    expect(editor(page)).to_have_value(MINE)


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_no_result_has_a_serious_finding(visit, theme):
    page = visit("write-it?hints=4", LAPTOP, theme, reduced_motion="reduce")
    page.evaluate(Axe().axe_script)
    for source in (SOLUTION, SOLUTION.replace("receipt is not None", "not print(1)")):
        run(page, source)
        expect(page.get_by_test_id("calls")).to_be_visible()
        assert serious_findings(page) == []
    follow(page, "The softmax")
    press(page, "Run")
    expect(page.get_by_test_id("compared")).to_contain_text("no number")
    assert serious_findings(page) == []
