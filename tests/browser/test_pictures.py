"""The stage and the bars, saved as pictures from Share."""

import io

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from core import softmax
from tests.browser.actions import press
from tests.tools.chromium import LAPTOP, PHONE, SMALL_PHONE

MARGIN = 12


def saved_picture(page):
    press(page, "Share")
    with page.expect_download() as download:
        press(page, "Save picture")
    press(page, "Close")
    picture = Image.open(io.BytesIO(download.value.path().read_bytes()))
    assert np.array(picture.convert("RGBA"))[..., 3].min() == 255
    return download.value.suggested_filename, picture.convert("RGB")


def share_unlike(picture, subject):
    """Of the picture's area. Both are reduced first, since letters' edges differ."""
    shot = Image.open(io.BytesIO(subject.screenshot())).convert("RGB")
    scale = round(picture.width / (shot.width + 2 * MARGIN))
    assert scale >= 2
    edge = MARGIN * scale
    inner = picture.crop((edge, edge, picture.width - edge, picture.height - edge))
    size = (shot.width // 6, shot.height // 6)
    one, other = (np.array(each.resize(size), dtype=int) for each in (inner, shot))
    return (abs(one - other).max(axis=2) > 40).mean()


@pytest.mark.parametrize(("size", "theme"), [(LAPTOP, "light"), (PHONE, "dark")])
def test_the_stage_is_saved_as_it_stands(visit, size, theme):
    page = visit("failure-lab?scenario=train&step=9&reveal=0", size, theme, reduced_motion="reduce")
    stage = page.get_by_test_id("stage")
    _, masked = saved_picture(page)
    assert share_unlike(masked, stage) < 0.02

    press(page, "Reveal")
    press(page, "Next →")
    name, picture = saved_picture(page)
    assert name == "did-it-happen-failure-lab-stage-10.png"
    assert share_unlike(picture, stage) < 0.02
    assert share_unlike(masked, stage) > 0.05


@pytest.mark.parametrize("size", [LAPTOP, (SMALL_PHONE[0], 400)])
def test_the_bars_are_as_long_as_their_probabilities(visit, size):
    page = visit("softmax?logits=2,1,0", size)
    page.get_by_role("slider", name="Logit of C").fill("2.5")
    name, picture = saved_picture(page)
    assert name == "did-it-happen-softmax-bars.png"

    card = page.locator(".bars").bounding_box()
    scale = picture.width / (card["width"] + 2 * MARGIN)
    assert picture.height / scale == pytest.approx(card["height"] + 2 * MARGIN, abs=2)
    pixels = np.array(picture, dtype=int)
    violet = pixels[..., 2] - pixels[..., 1] > 40
    for track, share in zip(page.locator(".bars .track").all(), softmax([2, 1, 2.5]), strict=True):
        box = track.bounding_box()
        row = violet[round((MARGIN + box["y"] - card["y"] + box["height"] / 2) * scale)]
        start = round((MARGIN + box["x"] - card["x"]) * scale)
        assert row[start:].sum() / scale / box["width"] == pytest.approx(share, abs=0.01)


def test_a_page_with_nothing_to_picture_offers_none(visit):
    page = visit("softmax?ask=cooler&reveal=0")
    press(page, "Share")
    expect(page.get_by_role("button", name="Copy link")).to_be_visible()
    expect(page.get_by_role("button", name="Save picture")).to_be_hidden()
