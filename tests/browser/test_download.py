"""The model's download, from a stand-in for the hub on this computer."""

import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect

from core.predict.live import LIVE, SWITCH
from core.predict.models import SMALL
from core.predict.recorded import RECORDED
from core.predict.serving import download
from tests.browser.actions import choose
from tests.tools.chromium import settle
from tests.tools.server import serve


class Hub(BaseHTTPRequestHandler):
    """The weights stop half way until `cut` is set. Then they are gone until `mended` is."""

    def do_HEAD(self):
        self._answer(with_body=False)

    def do_GET(self):
        self._answer(with_body=True)

    def _answer(self, with_body):
        hub, name = self.server, self.path.rsplit("/", 1)[-1]
        broken = name == download.WEIGHTS and not hub.mended.is_set()
        if name not in hub.files or (broken and hub.cut.is_set()):
            return self.send_error(404)
        size = hub.files[name].stat().st_size
        self.send_response(200)
        self.send_header("X-Repo-Commit", SMALL.revision)
        self.send_header("ETag", f'"{size}"')
        self.send_header("Content-Length", str(size))
        self.end_headers()
        if with_body:
            with hub.files[name].open("rb") as file:
                self.connection.sendfile(file, count=size // 2 if broken else size)
            if broken:
                hub.cut.wait(120)
        return None

    def log_message(self, *_):
        pass


@pytest.fixture
def hub(model_files):
    with ThreadingHTTPServer(("127.0.0.1", 0), Hub) as running:
        running.files = model_files
        running.cut, running.mended = threading.Event(), threading.Event()
        threading.Thread(target=running.serve_forever, daemon=True).start()
        yield running
        running.cut.set()
        running.shutdown()


@pytest.fixture
def first_start(hub, tmp_path):
    """The settings of a server that has downloaded nothing yet."""
    endpoint = f"http://127.0.0.1:{hub.server_port}"
    return {"HF_ENDPOINT": endpoint, "HF_HOME": str(tmp_path), "HF_HUB_CACHE": str(tmp_path)}


def type_a_sentence(page):
    box = page.get_by_role("textbox", name="Or your own")
    box.fill("Zebras sleep standing up")
    box.press("Enter")


def test_a_cut_download_says_so_leaves_the_recordings_and_can_be_retried(visit, hub, first_start):
    with serve(**first_start) as fresh:
        page = visit("attention", on=fresh)
        type_a_sentence(page)
        expect(page.get_by_test_id("stProgress")).to_contain_text("of 269 MB", timeout=60_000)
        hub.cut.set()
        expect(page.get_by_test_id("notice")).to_contain_text("model.safetensors stopped at")
        expect(visit("generate", on=fresh).get_by_test_id("probability")).to_have_count(11)

        hub.mended.set()
        page.get_by_role("button", name="Try again").click()
        expect(page.get_by_text(LIVE.origin)).to_be_visible(timeout=90_000)
        expect(page.get_by_test_id("notice")).to_have_count(0)
        expect(page.get_by_test_id("stProgress")).to_have_count(0)
        assert "Traceback" not in fresh.log.read_text()


def test_with_the_live_model_off_nothing_is_downloaded(visit, first_start, tmp_path):
    with serve(**first_start, **{SWITCH: "off"}) as fresh:
        page = visit("attention", on=fresh)
        type_a_sentence(page)
        expect(page.get_by_test_id("notice")).to_contain_text("The live model is off")
        # A menu closes on any scroll, even the one that a click at the screen's edge causes.
        page.get_by_test_id("notice").scroll_into_view_if_needed()
        choose(settle(page), "Example", "A money bank")
        expect(page.get_by_text(RECORDED.origin)).to_be_visible()
    assert list(tmp_path.iterdir()) == []
