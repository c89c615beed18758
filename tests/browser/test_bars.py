import numpy as np
import pytest
from playwright.sync_api import expect

from core import softmax
from tests.browser.actions import expect_seen, follow, messages_sent, open_tab, press
from tests.tools.chromium import SMALL_PHONE, settle


def expect_bars(page, logits, temperature=1.0):
    shares = [f"{share:.2%}" for share in softmax(logits, temperature)]
    expect(page.get_by_test_id("probability")).to_have_text(shares)
    expect(page.get_by_test_id("probability").first).to_be_visible()


def test_bars_follow_a_drag_before_release_and_without_the_server(visit):
    page = visit("softmax")
    sent = messages_sent(page)
    page.reload()
    expect(settle(page).get_by_test_id("probability")).to_have_text(["66.52%", "24.47%", "9.00%"])
    slider = page.get_by_role("slider", name="Temperature")
    box, before = slider.bounding_box(), len(sent)
    page.mouse.move(box["x"] + box["width"] * 0.32, box["y"] + box["height"] / 2)
    page.mouse.down()
    page.mouse.move(box["x"] + box["width"] * 0.8, box["y"] + box["height"] / 2, steps=5)
    temperature = float(slider.input_value())
    assert temperature > 2
    expect_bars(page, [2, 1, 0], temperature)
    assert len(sent) == before > 0
    page.mouse.up()
    page.wait_for_url(f"**/softmax?temperature={temperature:g}")
    page.reload()
    expect_bars(page, [2, 1, 0], temperature)


@pytest.mark.parametrize("scale", [1, 30, 100_000])
def test_the_browsers_arithmetic_equals_cores(visit, scale):
    random = np.random.default_rng(scale)
    logits = (random.normal(size=12) * scale).round(3).tolist()
    page = visit(f"softmax?logits={','.join(map(str, logits))}")
    for temperature in (0.001, 0.37, 1, 100):
        page.get_by_label("Exact value: temperature").fill(str(temperature))
        expect_bars(page, logits, temperature)


def test_a_bad_number_is_explained_and_stays_in_its_box(visit):
    page = visit("softmax")
    box = page.get_by_label("Exact value: temperature")
    box.fill("0")
    box.press("Enter")
    expect(settle(page).get_by_text("The temperature must be a number from")).to_be_visible()
    expect(box).to_have_value("0")
    expect_bars(page, [2, 1, 0])


def test_tokens_can_be_added_renamed_and_removed(visit):
    page = visit("softmax")
    page.get_by_role("button", name="Add a token").click()
    expect_bars(page, [2, 1, 0, 0])
    page.get_by_label("Name of token 1").fill("<s>a,b</s>")
    page.get_by_role("button", name="Remove token 2").click()
    expect_bars(page, [2, 0, 0])
    open_tab(page, "Picking a token")
    press(page, "What happens over many draws?")
    page.reload()
    expect(page.get_by_label("Name of token 1")).to_have_value("<s>a,b</s>")
    expect(page.locator(".xtick").first).to_have_text("<s>a,b</s>")


def test_the_bet_raises_the_visitors_own_logits(visit):
    page = visit("softmax?logits=3,1")
    follow(page, "The favourite pulls ahead")
    expect(page.get_by_test_id("bet-answer")).to_contain_text("Not quite")
    expect(page.get_by_label("Exact value: Logit of A")).to_have_value("8")
    expect_bars(page, [3, 1])


def test_the_story_and_its_bet_share_one_screen_of_a_small_phone(visit):
    page = visit("softmax?story=done", SMALL_PHONE)
    expect_seen(page, '[data-testid="shown"]', "timeout")
    expect_seen(page, ".sentence", "most often “Done”")
    expect_seen(page, ".options a", "Just as likely")
    follow(page, "Less likely")
    expect_seen(page, '[data-testid="bet-answer"]', "same chances")
    expect_seen(page, '[data-testid="unseen"]', "no ticket")
    expect_seen(page, ".sentence", "Nothing checks")
    expect_bars(page, [2, 1, 0])
    expect_seen(page, ".options a", "The top score")
    follow(page, "The top score")
    expect_seen(page, '[data-testid="moral"] a', "Next: Failure lab")


def test_a_score_in_the_story_changes_the_favourite_and_reaches_the_link(visit):
    page = visit("softmax?story=done")
    page.get_by_role("slider", name="Score of Maybe").press("End")
    expect_bars(page, [2, 1, 5])
    expect(page.get_by_text("most often “Maybe”")).to_be_visible()
    page.wait_for_url("**/softmax?logits=2,1,5&story=done")
    expect(settle(page).get_by_test_id("notice")).to_have_count(0)


def test_bars_that_cannot_be_edited_report_only_their_temperature(visit, offline_server):
    page = visit("generate", on=offline_server)
    page.get_by_label("Exact value: temperature").fill("0.5")
    page.keyboard.press("Enter")
    expect(settle(page).get_by_text("At temperature 0.5, the likeliest")).to_be_visible()
    assert page.url.endswith("/generate?temperature=0.5")
