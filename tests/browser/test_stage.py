"""The stage, as a visitor sees and works it."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from core import Fault, run
from core.agent.world.wire import ON_A_READ
from pages.shared.labels import FAULTS, READ_FAULTS, TASKS, WRITING_TASKS
from pages.shared.narration import steps_of
from tests.browser.actions import (
    choose,
    expect_seen,
    expect_step,
    expect_tiles,
    follow,
    messages_sent,
    press,
    switch,
)
from tests.tools.chromium import LAPTOP, SMALL_PHONE, settle

REMEMBERED = Path(__file__).parents[1] / "scripts" / "view-1.json"
# Presses Next to the end, and reads at each step what is drawn inside the stage's frame.
PLAY_THROUGH = """() => {
  const stage = document.querySelector('[data-testid="stage"]');
  const frame = stage.getBoundingClientRect();
  const seen = (id) => [...stage.querySelectorAll(`[data-testid="${id}"]`)].filter((part) => {
    const { left, right, top, bottom, width } = part.getBoundingClientRect();
    const across = left >= frame.left && right <= frame.right;
    const inside = across && top >= frame.top - 9 && bottom <= frame.bottom;
    return part.checkVisibility({ opacityProperty: true }) && width > 40 && inside;
  });
  const words = (id) => seen(id).map((part) => part.innerText).join();
  const scrubber = document.querySelector(".transport input");
  const next = document.querySelector("[data-move='1']");
  scrubber.value = 1;
  scrubber.dispatchEvent(new Event("input"));
  const steps = [];
  for (;;) {
    steps.push([words("outcome"), words("database"), seen("effect").length]);
    if (next.hidden) return steps;
    next.click();
  }
}"""
MOVING = "() => document.querySelector('.stage').getAnimations({ subtree: true }).length"
AT_REST = f"() => !({MOVING})()"


@pytest.mark.parametrize("task", TASKS)
def test_every_task_under_every_fault_shows_the_engines_state_at_every_step(visit, task):
    size = SMALL_PHONE if list(TASKS).index(task) % 2 else LAPTOP
    link = f"failure-lab?scenario={task}&policy=retry_new_id&explore=1"
    page, writes = visit(link, size, reduced_motion="reduce"), task in WRITING_TASKS
    for fault in (fault for fault in Fault if writes or fault not in ON_A_READ):
        choose(page, "What goes wrong", (FAULTS if writes else READ_FAULTS)[fault])
        commits, expected = 0, []
        for moment in steps_of(run(task, faults=[fault], policy="retry_new_id")):
            commits += moment.event.kind == "commit"
            expected.append([moment.outcome, moment.database, commits])
        assert page.evaluate(PLAY_THROUGH) == expected, fault


@pytest.mark.parametrize("by", ["tap", "keyboard"])
def test_a_visitor_cuts_the_reply_and_sees_it_fall(visit, by):
    page = visit("failure-lab?scenario=train&fault=none&step=commit", SMALL_PHONE)
    scissors = page.get_by_role("link", name="Cut the wire")
    scissors.click() if by == "tap" else scissors.press("Enter")
    expect_step(settle(page), "10 / 14")
    page.wait_for_function(AT_REST)
    expect_seen(page, '[data-testid="message"] .words', "lost")
    expect_seen(page, '[data-testid="effect"]', "Train B")
    expect_seen(page, ".transport .primary", "Next")
    expect_tiles(page, "UNKNOWN", "CHANGED")
    follow(page, "Fix the wire")
    expect_tiles(page, "CONFIRMED", "CHANGED")


def test_a_blind_retry_turns_a_phone_red_with_cause_effect_and_next_on_one_screen(visit):
    page = visit("failure-lab?scenario=train", SMALL_PHONE, reduced_motion="reduce")
    expect_seen(page, '[data-testid="lost"] .words', "lost")
    expect_seen(page, ".what-now a", "Retry blindly")
    follow(page, "Retry blindly")
    expect_tiles(page, "CONFIRMED", "CHANGED")
    expect_seen(page, '[data-testid="harm"] strong', "Duplicate")
    expect_seen(page, '[data-testid="paid"]', "₹600")
    expect_seen(page, ".what-now a", "Retry, same id")
    expect(page.get_by_test_id("effect")).to_have_count(2)
    colour = page.get_by_test_id("outcome").evaluate("(word) => getComputedStyle(word).color")
    red, green, _ = map(int, colour[4:-1].split(","))
    assert red > 2 * green
    harm, label = (page.locator(s).bounding_box() for s in (".burst", ".stage > .outcome"))
    assert harm["width"] * harm["height"] > 4 * label["width"] * label["height"]


@pytest.mark.parametrize(("motion", "moves"), [("no-preference", True), ("reduce", False)])
def test_a_message_travels_before_its_effect_shows_unless_motion_is_reduced(visit, motion, moves):
    page = visit("failure-lab?scenario=train&step=request", reduced_motion=motion)
    seen_at_once = page.evaluate("""() => {
      document.querySelector("[data-move='1']").click();
      return getComputedStyle(document.querySelector('[data-testid="effect"]')).opacity === "1";
    }""")
    assert seen_at_once != moves
    page.wait_for_function(AT_REST)
    expect(page.get_by_test_id("effect")).to_have_css("opacity", "1")
    expect_seen(page, '[data-testid="message"] .words', "Booked")
    expect(page.locator(".stage [inert]")).to_have_count(0)


def test_play_pause_and_scrub_ask_nothing_of_the_server(visit):
    page = visit("failure-lab?scenario=train&step=checks")
    sent = messages_sent(page)
    page.reload()
    before = len(settle(page) and sent)
    press(page, "Play")
    expect_step(page, "9 / 14")
    press(page, "Pause")
    expect(page.get_by_role("button", name="Play", exact=True)).to_be_visible()
    page.get_by_role("slider", name="Step").fill("13")
    expect_seen(page, '[data-testid="says"] q', "Done!")
    press(page, "Play")
    expect_seen(page, '[data-testid="told"] p', "I cannot tell")
    expect(page.get_by_role("button", name="Play", exact=True)).to_be_visible()
    assert len(sent) == before > 0


def test_a_screen_reader_hears_each_step(visit):
    page = visit("failure-lab?scenario=train&step=request")
    page.keyboard.press("PageDown")
    heard = page.locator(".narration[aria-live]")
    expect(heard).to_contain_text("The railway saves the booking")
    expect(heard).to_contain_text("UNKNOWN. Database state: CHANGED, with one ticket.")


def test_a_weather_call_has_no_database_label_until_its_reply_is_lost(visit):
    page = visit("tool-call?step=3")
    expect_seen(page, '[data-testid="outcome"]', "ANSWERED")
    expect(page.get_by_test_id("database")).to_have_count(0)
    follow(page, "Cut the wire")
    expect_tiles(page, "UNKNOWN", "UNCHANGED")


def test_one_switch_opens_the_hood_on_every_page_and_is_remembered(visit):
    page = visit("failure-lab?step=checks")
    expect(page.locator(".sequence")).to_be_hidden()
    switch(page, "Under the hood")
    expect(page.get_by_test_id("hood").get_by_text("relationship")).to_be_visible()
    page.locator("body").press("PageDown")
    expect(page.locator(".sequence .newest")).to_contain_text("op-1")
    stored = page.evaluate("localStorage['did-it-happen:view']")
    assert json.loads(stored) == json.loads(REMEMBERED.read_text())
    page.goto(page.url.split("failure-lab")[0] + "tool-call?step=2")
    expect(settle(page).get_by_test_id("json")).to_contain_text("get_weather")
    expect(page.get_by_test_id("json")).to_be_visible()
    switch(page, "Under the hood")
    page.reload()
    expect_seen(settle(page), '[data-testid="runs"]', "0")
    expect(page.get_by_test_id("json")).to_be_hidden()


@pytest.mark.parametrize(
    ("word", "meaning"),
    [
        ("UNKNOWN", "The booking was sent, and no reply proves"),
        ("CHANGED", "The railway has saved a change"),
        ("scripted", "in place of a real model"),
        ("Gate", "only with proof"),
    ],
)
def test_a_word_on_the_stage_tells_its_meaning(visit, word, meaning):
    page = visit("failure-lab?scenario=train", SMALL_PHONE)
    page.get_by_test_id("stage").get_by_text(word, exact=True).click()
    expect_seen(page, ".meaning", meaning)


@pytest.mark.parametrize(
    "link", ["tool-call?step=last", "agent-loop?approved=1&step=last", "failure-lab?"]
)
def test_a_projector_holds_the_stage_and_the_open_hood(visit, link):
    page = visit(f"{link}&present=1")
    switch(page, "Under the hood")
    expect_seen(settle(page), '[data-testid="hood"]')
    expect_seen(page, '[data-testid="outcome"]')


def test_a_link_that_names_a_vendor_shows_its_json(visit):
    page = visit("tool-call?format=openai&step=2")
    expect(page.get_by_test_id("json").filter(has_text="tool_calls")).to_be_visible()


@pytest.mark.parametrize(
    ("link", "onward"),
    [
        ("tool-call?step=last", "Next: Agent loop"),
        ("agent-loop?step=approval", "Approve"),
        ("agent-loop?approved=1&step=last", "Next: Why did it say “Done”?"),
        ("failure-lab?scenario=train&policy=reconcile", "Next: Your call"),
        ("failure-lab?scenario=train", "Book again, new id"),
        ("your-call", "Resend as new"),
        ("your-call?choices=done", "Next round"),
    ],
)
def test_the_stage_and_the_way_onward_share_a_small_phones_screen(visit, link, onward):
    page = visit(link, SMALL_PHONE, reduced_motion="reduce")
    expect_seen(page, '[data-testid="stage"]')
    expect_seen(page, '[data-view="stepper"] a', onward)
