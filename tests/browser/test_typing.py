"""Typing and then clicking, with no Enter, does both."""

import re

import pytest
from playwright.sync_api import expect

from tests.tools.chromium import settle

from .actions import choose, expect_tiles, open_tab, press, shared_link

HELD_MS = 90  # a person's click, during which a near server has already answered
RECORD_SHARED_LINKS = """(box) => {
  window.sharedLinks = [];
  const { get, set } = Object.getOwnPropertyDescriptor(HTMLInputElement.prototype, "value");
  function record(link) {
    sharedLinks.push(link);
    set.call(box, link);
  }
  Object.defineProperty(box, "value", { get, set: record });
}"""


@pytest.fixture(params=[0, 0.5], ids=["near", "500 ms away"])
def typing_in(request, visit, network):
    """Open a link, and type over one field's text."""

    def type_in(link, label, text):
        page = visit(link, on=network)
        network.lag = request.param
        box = page.get_by_label(label).and_(page.locator("input:not([type=range]), textarea"))
        box.select_text()
        page.keyboard.type(text)
        return page, box

    return type_in


def click(page, role, name):
    page.get_by_role(role, name=name).first.click(delay=HELD_MS)
    return settle(page)


def test_a_logit_reaches_share(typing_in):
    page, _ = typing_in("softmax", "Logit of A", "4")
    assert shared_link(page).endswith("/softmax?logits=4,1,0")
    expect(page.locator(".qr svg")).to_be_visible()


def test_a_logit_and_then_a_bet(typing_in):
    page, box = typing_in("softmax", "Logit of A", "4")
    click(page, "link", "Nothing changes")
    expect(page.get_by_test_id("bet-answer")).to_contain_text("Right")
    expect(box).to_have_value("9")


def test_a_fare_and_then_approve(typing_in):
    page, box = typing_in("agent-loop?explore=1&step=last", "Fare of Train B", "250")
    click(page, "link", "Approve")
    expect_tiles(page, "CONFIRMED", "CHANGED")
    expect(box).to_have_value("250")
    expect(page.get_by_test_id("effect")).to_contain_text("₹250")


@pytest.mark.model
def test_a_prompt_and_then_next_token(typing_in):
    page, _ = typing_in("generate?explore=1", "Your own prompt, up", "Monday, Tuesday, Wednesday,")
    click(page, "button", "Next token")
    expect(page.get_by_test_id("written")).to_have_text("␣Thursday")


def test_a_query_and_then_a_bet(typing_in):
    page, box = typing_in("attention", "Queries: bank, second", "1")
    click(page, "link", "The last word")
    expect(page.get_by_test_id("bet-answer")).to_contain_text("Right")
    expect(box).to_have_value("1")


@pytest.mark.model
def test_own_text_and_then_a_tab(typing_in):
    page, box = typing_in("tokens", "Or type your own text", "Zebras")
    click(page, "button", "The wrong vocabulary")
    expect(page.get_by_role("button", name="The wrong vocabulary", pressed=True)).to_be_visible()
    expect(page.locator(".cut-text")).to_contain_text("ras")
    expect(box).to_have_value("Zebras")


def test_a_reply_and_then_a_bet(typing_in):
    page, box = typing_in("grounding", "The model’s reply", "Stay 15 feet away.")
    click(page, "link", "It shows the answer")
    expect(page.get_by_test_id("bet-answer")).to_contain_text("Right")
    expect(page.get_by_test_id("reply")).to_contain_text("20 feet")
    expect(box).to_have_value("Stay 15 feet away.")
    click(page, "link", "Check my text again")
    expect(page.get_by_test_id("reply")).to_have_text("Stay 15 feet away.")


def test_arguments_and_then_a_link(typing_in):
    page, box = typing_in("mcp?tab=call", "Arguments of", '{"location": "Pune"}')
    page.locator(".bet a").first.click(delay=HELD_MS)
    expect(page.get_by_test_id("bet-answer")).to_be_visible()
    expect(box).to_have_value('{"location": "Pune"}')


@pytest.mark.parametrize(
    ("link", "label", "text", "parameter"),
    [
        ("tool-call?explore=1", "City", "Pune", "city=Pune"),
        ("agent-loop?explore=1", "Fare of Train A", "100", "fares=100,300,520"),
        ("attention", "Keys: the, first", "3", "k=3,"),
        ("generate?explore=1", "Seed", "7", "seed=7"),
        ("softmax?tab=logits", "Hidden, first", "5", "hidden=5,2"),
        ("failure-lab?tab=bench", "Operation id", "op-2", "receipt_id=op-2"),
        ("room", "Room code", "BCDFG", "code=BCDFG"),
    ],
)
def test_a_setting_reaches_share(typing_in, link, label, text, parameter):
    page, _ = typing_in(link, label, text)
    page.get_by_test_id("share-link").evaluate(RECORD_SHARED_LINKS)
    assert parameter in shared_link(page)
    assert parameter in settle(page).url
    # Copy link may be pressed at any moment, so no link on the way may lack the setting.
    assert {parameter in shown for shown in page.evaluate("sharedLinks")} == {True}


def test_a_transcript_and_then_a_tab_and_then_its_audit(typing_in):
    page, _ = typing_in("audit?source=paste", "Your transcript", '[{"role":"user","content":"Hi"}]')
    click(page, "button", "What you can bring")
    click(page, "button", "Audit it")
    expect(page.get_by_test_id("message")).to_contain_text("Hi")


def test_a_city_and_then_a_clicker(typing_in):
    page, _ = typing_in("tool-call?explore=1", "City", "Pune")
    page.keyboard.press("PageDown")
    expect(page.get_by_test_id("message")).to_contain_text("get_weather(Pune)")
    assert "step=2" in settle(page).url


def test_a_bad_cell_is_named_and_holds_up_no_other(visit):
    page = visit("attention")
    page.get_by_label("Queries: the, first").fill("99")
    page.get_by_label("Queries: bank, second").fill("0")
    page.keyboard.press("Tab")
    expect(page.get_by_test_id("weight").nth(7)).to_have_text("33%")
    expect(page.get_by_test_id("notice")).to_contain_text("Queries: the, first")
    expect(page.get_by_label("Queries: the, first")).to_have_value("99")


def test_an_emptied_fare_gets_a_notice_and_keeps_the_last(visit):
    page = visit("agent-loop?explore=1&fares=450,250,520&step=last")
    page.get_by_label("Fare of Train B").clear()
    page.keyboard.press("Tab")
    expect(page.get_by_test_id("notice")).to_contain_text("Fare of Train B, in ₹” was not changed")
    expect(page.locator(".decision")).to_contain_text("for ₹250?")


@pytest.mark.parametrize("link", ["softmax", "generate"])
def test_a_temperature_of_500_gets_a_notice_and_keeps_the_last(visit, link):
    page = visit(f"{link}?temperature=2")
    before = page.get_by_test_id("probability").all_inner_texts()
    page.get_by_label("Exact value: temperature").select_text()
    page.keyboard.type("500")
    page.keyboard.press("Tab")
    expect(page.get_by_text("The temperature must be a number from")).to_be_visible()
    expect(settle(page).get_by_test_id("probability")).to_have_text(before)
    assert page.url.endswith("temperature=2")


@pytest.mark.model
def test_raising_the_limit_keeps_what_was_written(visit):
    page = visit("generate?limit=2&explore=1")
    page.get_by_role("textbox", name="Your own prompt").fill("Monday, Tuesday, Wednesday,")
    page.keyboard.press("Enter")
    press(settle(page), "To the end")
    page.get_by_label("Its new tokens").fill("3")
    page.keyboard.press("Enter")
    expect(page.get_by_test_id("stop")).to_contain_text("2 of at most 3")
    expect(page.get_by_test_id("written")).to_have_text("␣Thursday ,")


@pytest.mark.model
def test_an_own_sentence_survives_a_tab_and_a_bet(visit):
    page = visit("attention")
    box = page.get_by_role("textbox", name="Or your own")
    box.fill("Zebras sleep")
    box.press("Enter")
    for tab in ("What stays fixed", "Every layer and head"):
        open_tab(settle(page), tab)
    expect(box).to_have_value("Zebras sleep")
    click(page, "link", "All three change")
    expect(box).to_have_value("Zebras sleep")
    expect(page.locator(".heat-map")).to_contain_text("sleep")


def test_an_attempt_survives_the_solution_and_a_bet(visit):
    page = visit("grounding?challenge=negation")
    box = page.get_by_role("textbox", name="Your answer")
    box.fill("My attempt")
    page.get_by_text("Show a solution").click()
    expect(box).not_to_have_value("My attempt")
    settle(page).get_by_text("Show a solution").click()
    expect(box).to_have_value("My attempt")
    click(settle(page), "link", "It shows the answer")
    expect(box).to_have_value("My attempt")


@pytest.mark.model
def test_the_example_and_the_own_text_can_each_be_chosen_again(visit):
    page = visit("tokens")
    box = page.get_by_role("textbox", name="Or type your own text")
    example = page.get_by_role("combobox", name="Example").locator(":checked").inner_text()
    box.fill("Zebras")
    choose(settle(page), "Example", example)
    expect(box).to_have_value(re.compile("Mumbai"))
    choose(page, "Example", "Your own text")
    expect(box).to_have_value("Zebras")
