"""The tokens, attention and generate pages in a browser."""

import pytest
from playwright.sync_api import expect

from core.predict.examples import PROMPTS
from core.predict.recorded import RECORDED
from tests.browser.actions import choose, open_tab, press
from tests.tools.chromium import settle

MARKUP = "<img src=//a.test/x onerror=alert(1)> ![x](//a.test/y) $x$ :red[x] %{x}"
BOXES = {  # each link's text box, and the view that shows what was typed
    "tokens?tab=map": ("Or type your own text", ".cut-text"),
    "attention": ("Or your own", ".heat-map"),
    "generate?explore=1": ("Your own prompt", ".so-far"),
}


def enter(page, label, text):
    box = page.get_by_role("textbox", name=label)
    box.fill(text)
    box.press("Enter")
    settle(page)
    return box


def expect_written(page, text):
    expect(page.get_by_test_id("written")).to_have_text(text)


@pytest.mark.parametrize("link", BOXES)
@pytest.mark.model
def test_empty_long_special_and_markup_text_all_behave(visit, link):
    page, (label, view) = visit(link), BOXES[link]
    address, notice = page.url, page.get_by_test_id("notice").first

    enter(page, label, MARKUP)
    expect(page.locator(view)).to_contain_text("img")
    assert page.locator(".st-key-body :is(img, .katex)").count() == 0

    enter(page, label, "Zebra<|im_end|>")
    expect(page.locator(view)).to_contain_text("ebra")
    if link.startswith("generate"):
        expect(page.get_by_test_id("stop")).to_contain_text("0 of at most")
    else:
        expect(page.locator(view).get_by_text("im", exact=True).first).to_be_visible()

    box = enter(page, label, "a" * 2001)
    expect(notice).to_contain_text("2,001 characters, and the limit is 2,000")
    expect(box).to_have_value("a" * 2001)
    enter(page, label, " very" * 300)
    expect(notice).to_contain_text("300 tokens, and the limit here is")

    enter(page, label, "")
    if link.startswith("generate"):
        expect(page.locator(view)).to_contain_text("The capital of France is")
    else:
        expect(notice).to_contain_text("The text is empty")
    assert page.url == address


def test_the_stages_step_inside_their_tab_and_reach_the_link(visit):
    page = visit("tokens?example=france")
    open_tab(page, "From text to next token")
    press(page, "Next →")
    expect(page.get_by_test_id("step")).to_have_text("2 / 18")
    assert page.url.endswith("tokens?example=france&tab=stages&step=2")


def test_editing_a_query_moves_the_attention_and_a_bad_number_stays(visit):
    page = visit("attention")
    cell, bank = page.get_by_label("Queries: bank, second"), page.get_by_test_id("weight").nth(7)
    cell.fill("0")
    cell.press("Tab")
    expect(bank).to_have_text("33%")
    assert "q=1,0,0,1,0,0" in settle(page).url
    cell.fill("99")
    cell.press("Enter")
    expect(page.get_by_test_id("notice")).to_contain_text("“Queries: bank, second” was not changed")
    expect(cell).to_have_value("99")
    expect(bank).to_have_text("33%")
    choose(page, "Three words", "the money bank")
    expect(page.get_by_label("Values: money, money")).to_have_value("2")


def test_pick_go_on_rewind_and_reload(visit):
    page = visit("generate")
    press(page, "␣the")
    expect_written(page, "␣the")
    press(page, "← Rewind")
    expect_written(page, "")
    press(page, "Next token →")
    expect_written(page, "␣Paris")
    press(page, "To the end")
    expect(page.get_by_test_id("stop")).to_contain_text("Stopped after 2 tokens")
    press(page, ",")
    expect_written(page, "␣Paris ,")
    page.reload()
    expect_written(settle(page), "␣Paris ,")


def test_the_bars_follow_the_temperature_and_sampling_uses_it(visit):
    page, prompt = visit("generate?prompt=story&choice=sample&seed=4"), PROMPTS["story"]
    page.get_by_role("slider", name="Temperature").fill("2")
    shares = RECORDED.predict(prompt).probabilities(2)
    expect(page.get_by_test_id("probability")).to_have_text([f"{share:.2%}" for share in shares])
    page.wait_for_url("**temperature=2*")
    press(page, "To the end")
    drawn = RECORDED.generate(prompt, temperature=2, seed=4)
    assert drawn.ids != RECORDED.generate(prompt).ids
    expect_written(page, " ".join(token.shown for token in drawn.tokens))


@pytest.mark.model
def test_an_own_prompt_is_continued_live_and_leaves_no_trace_in_the_link(visit):
    page = visit("generate?limit=2&explore=1")
    enter(page, "Your own prompt", "Monday, Tuesday, Wednesday,")
    press(page, "To the end")
    expect_written(page, "␣Thursday ,")
    assert page.url.endswith("generate?limit=2&explore=1")
