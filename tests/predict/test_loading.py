import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from core.predict.live import FOLDER, SWITCH, LiveModel, as_configured
from core.predict.models import SMALL, ModelUnavailable
from core.predict.serving import download
from core.predict.serving.download import LoadOnce


class FakeHub:
    """Plays one outcome for each download: a file, or an error after `sent` of 100 bytes."""

    def __init__(self, *outcomes, sent=40):
        self.outcomes, self.sent, self.asked = list(outcomes), sent, []
        self.may_finish = threading.Event()
        self.may_finish.set()

    def __call__(self, card, name, progress, afresh):
        self.asked.append((name, afresh))
        if self.sent:
            progress(self.sent, 100)
        assert self.may_finish.wait(30)
        outcome = self.outcomes.pop(0)
        if isinstance(outcome, Exception):
            raise outcome
        return outcome


@pytest.mark.parametrize(("sent", "message"), [(0, "could not start"), (40, "stopped at 40%")])
def test_a_failed_download_says_so_and_can_be_retried(tokenizer_file, sent, message):
    model = LiveModel(fetch=FakeHub(ConnectionError(), tokenizer_file, sent=sent))
    with pytest.raises(ModelUnavailable, match=f"{message}. Try again"):
        model.tokenize("Hello")
    assert model.tokenize("Hello").text == "Hello"


def test_a_damaged_file_is_downloaded_afresh(tokenizer_file, tmp_path):
    cut = tmp_path / "cut"
    cut.write_bytes(b"\x10\0\0\0\0\0\0\0{")
    hub = FakeHub(tokenizer_file, cut, cut)
    model = LiveModel(fetch=hub)
    for _ in range(2):
        with pytest.raises(ModelUnavailable, match="damaged"):
            model.load()
    assert hub.asked[1:] == [(download.WEIGHTS, False), (download.WEIGHTS, True)]
    assert not model.ready


def test_tokenizing_fetches_no_weights(tokenizer_file):
    hub = FakeHub(tokenizer_file)
    LiveModel(fetch=hub).tokenize("Hello")
    assert hub.asked == [(download.TOKENIZER, False)]


def test_visitors_share_one_download_that_outlives_the_one_who_started_it():
    hub = FakeHub("file")
    hub.may_finish.clear()
    once, seen = LoadOnce(SMALL, download.WEIGHTS, hub, str.upper), []

    def leave(done, total):
        seen.append((done, total, threading.current_thread()))
        raise InterruptedError

    with pytest.raises(InterruptedError):
        once.get(leave)
    with ThreadPoolExecutor(3) as visitors:
        waiting = [visitors.submit(once.get, lambda *_: hub.may_finish.set()) for _ in range(3)]
    assert [visitor.result() for visitor in waiting] == ["FILE"] * 3
    assert seen == [(40, 100, threading.current_thread())]
    assert len(hub.asked) == 1


@pytest.mark.parametrize("value", ["off", "0", " False "])
def test_a_host_can_switch_the_live_model_off(value):
    with pytest.raises(ModelUnavailable, match="is off"):
        as_configured({SWITCH: value}).tokenize("Hello")


def test_a_local_folder_must_hold_the_pinned_files(tokenizer_file, tmp_path):
    (tmp_path / download.TOKENIZER).symlink_to(tokenizer_file)
    model = as_configured({FOLDER: str(tmp_path)})
    assert model.tokenize("Hello").text == "Hello"
    with pytest.raises(ModelUnavailable, match="has no model"):
        model.load()
    (tmp_path / download.WEIGHTS).write_bytes(b"another model")
    with pytest.raises(ModelUnavailable, match="is not from SmolLM2"):
        model.load()
    (tmp_path / download.WEIGHTS).unlink()
    (tmp_path / download.WEIGHTS).symlink_to(
        download.from_hub(SMALL, download.WEIGHTS, lambda *_: None)
    )
    assert model.size().layers == 30
