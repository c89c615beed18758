"""The model's download, from a stand-in for the hub on this computer."""

import threading

import pytest
from playwright.sync_api import expect

from core.predict.live import LIVE, SWITCH
from core.predict.recorded import RECORDED
from core.predict.serving.download import WEIGHTS
from tests.browser.actions import choose
from tests.tools.chromium import settle
from tests.tools.hub import first_start, stall, stand_in_hub, whole
from tests.tools.server import serve


@pytest.fixture
def hub(model_files):
    with stand_in_hub(model_files) as running:
        yield running


def type_a_sentence(page):
    box = page.get_by_role("textbox", name="Or your own")
    box.fill("Zebras sleep standing up")
    box.press("Enter")


def test_a_stalled_download_says_so_leaves_the_recordings_and_recovers(visit, hub, tmp_path):
    hub.answers[WEIGHTS] = stall
    with serve(**first_start(hub.url, tmp_path)) as fresh:
        page = visit("attention", on=fresh)
        type_a_sentence(page)
        expect(page.get_by_test_id("stProgress")).to_contain_text("of 269 MB", timeout=60_000)
        notice = page.get_by_test_id("notice")
        expect(notice).to_contain_text("stopped at 50%: no answer came", timeout=60_000)
        expect(visit("generate", on=fresh).get_by_test_id("probability")).to_have_count(11)

        mended = threading.Event()
        hub.answers[WEIGHTS] = lambda reply: (whole(reply), mended.set())
        hub.release.set()
        assert mended.wait(90)  # nobody has asked: the server takes the download up by itself
        page.get_by_role("button", name="Try again").click()
        expect(page.get_by_text(LIVE.origin)).to_be_visible(timeout=90_000)
        expect(notice).to_have_count(0)
        expect(page.get_by_test_id("stProgress")).to_have_count(0)
        assert "Traceback" not in fresh.log.read_text()


def test_with_the_live_model_off_nothing_is_downloaded(visit, hub, tmp_path):
    with serve(**first_start(hub.url, tmp_path), **{SWITCH: "off"}) as fresh:
        page = visit("attention", on=fresh)
        type_a_sentence(page)
        expect(page.get_by_test_id("notice")).to_contain_text("The live model is off")
        # A menu closes on any scroll, even the one that a click at the screen's edge causes.
        page.get_by_test_id("notice").scroll_into_view_if_needed()
        choose(settle(page), "Example", "A money bank")
        expect(page.get_by_text(RECORDED.origin)).to_be_visible()
    assert list(tmp_path.iterdir()) == []
