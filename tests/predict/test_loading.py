import hashlib
import threading
import tracemalloc
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from queue import Queue

import pytest
from huggingface_hub import constants, try_to_load_from_cache

from core.predict.live import FOLDER, SWITCH, LiveModel, as_configured
from core.predict.models import SMALL, ModelUnavailable
from core.predict.serving.download import TOKENIZER, WEIGHTS, from_hub
from core.predict.serving.loading import UNASKED_REPEATS, Limits, LoadOnce
from tests.tools.hub import closed_port, cut, hang, refuse, stall, stand_in_hub, whole

CONTENT = bytes(range(256)) * 400
CARD = SMALL._replace(weights_sha256=hashlib.sha256(CONTENT).hexdigest())
NEVER = 30  # seconds: only a test that fails waits this long


class Clock:
    def __init__(self):
        self.now, self.read = 0.0, threading.Event()

    def __call__(self):
        self.read.set()
        return self.now


class Timers(list):
    """In place of `threading.Timer`. It keeps each one for the test to fire."""

    class Timer:
        def __init__(self, seconds, fire):
            self.seconds, self.fire = seconds, fire

        def start(self):
            pass

        cancel = start

    def __call__(self, seconds, fire):
        self.append(self.Timer(seconds, fire))
        return self[-1]


class Loader:
    """A `LoadOnce` on a clock that moves only when the test moves it."""

    def __init__(self, fetch=from_hub, read=Path.read_bytes):
        self.clock, self.reports, self.tries = Clock(), Queue(), Queue()

        def watched(card, name, progress, afresh):
            def report(done, total):
                progress(done, total)
                self.reports.put(done)

            self.tries.put(threading.current_thread())
            return fetch(card, name, report, afresh)

        self.once = LoadOnce(CARD, WEIGHTS, watched, read, Limits(glance=0), self.clock)

    def message(self):
        with pytest.raises(ModelUnavailable) as raised:
            self.once.get()
        return str(raised.value)

    def reaches(self, count):
        while self.reports.get(timeout=NEVER) != count:
            pass

    def finish_a_try(self):
        self.tries.get(timeout=NEVER).join(NEVER)

    def press_try_again(self):
        """A minute later, and with the try that the press starts played to its end."""
        self.clock.now += 60
        outcome(self.once.get)
        self.finish_a_try()


def outcome(get):
    try:
        return get()
    except ModelUnavailable as error:
        return str(error)


@pytest.fixture(autouse=True)
def timers(monkeypatch):
    """No retry outlives its test."""
    monkeypatch.setattr(threading, "Timer", timers := Timers())
    return timers


def point_at(url, monkeypatch):
    template = url + "/{repo_id}/resolve/{revision}/{filename}"
    monkeypatch.setattr(constants, "HUGGINGFACE_CO_URL_TEMPLATE", template)


@pytest.fixture
def cache(tmp_path):
    return tmp_path / "cache"


@pytest.fixture
def hub(tmp_path, cache, monkeypatch):
    (tmp_path / "right").write_bytes(CONTENT)
    (tmp_path / "wrong").write_bytes(CONTENT[::-1])
    monkeypatch.setattr(constants, "HF_HUB_CACHE", str(cache))
    monkeypatch.setattr(constants, "HF_HUB_OFFLINE", False)
    monkeypatch.setattr(constants, "HF_HUB_DOWNLOAD_TIMEOUT", 10**6)
    monkeypatch.setattr(constants, "HF_HUB_ETAG_TIMEOUT", 10**6)
    with stand_in_hub({WEIGHTS: tmp_path / "right"}) as running:
        point_at(running.url, monkeypatch)
        yield running


@pytest.fixture
def visitors():
    pool = ThreadPoolExecutor(3)
    yield pool
    pool.shutdown(wait=False)


def files_in(folder):
    return [path.name for path in folder.rglob("*") if path.is_file()]


def fetch(**options):
    return from_hub(CARD, WEIGHTS, lambda *_: None, **options)


def test_a_download_lands_in_the_hubs_cache_and_then_needs_no_network(hub, cache):
    file = fetch()
    assert try_to_load_from_cache(CARD.name, WEIGHTS, cache, CARD.revision) == str(file)
    loader = Loader()
    assert loader.once.get() == CONTENT
    assert (len(hub.asked), loader.reports.empty()) == (1, True)


def test_a_redirect_is_followed(hub):
    def redirect(reply):
        reply.send_response(302)
        reply.send_header("Location", "/elsewhere")
        reply.end_headers()

    hub.files["elsewhere"], hub.answers[WEIGHTS] = hub.files[WEIGHTS], redirect
    assert fetch().read_bytes() == CONTENT


def test_offline_mode_asks_nobody(hub, monkeypatch):
    monkeypatch.setattr(constants, "HF_HUB_OFFLINE", True)
    assert "could not start" in Loader().message()
    assert hub.asked == []


@pytest.mark.parametrize("status", [403, 404, 429, 500, 503])
def test_a_refusal_is_named_and_later_visitors_send_nothing(hub, status):
    hub.answers[WEIGHTS] = refuse(status)
    loader = Loader()
    for _ in range(60):
        assert f"could not start: the hub answered with HTTP {status}." in loader.message()
    assert (loader.tries.qsize(), len(hub.asked)) == (1, 1)


def test_the_model_comes_back_by_itself_after_a_refused_connection(hub, timers, monkeypatch):
    loader = Loader()
    with closed_port() as url:
        point_at(url, monkeypatch)
        assert "could not start. The server keeps trying." in loader.message()
        loader.finish_a_try()
        for _ in range(6):
            timers[-1].fire()
            loader.finish_a_try()
    point_at(hub.url, monkeypatch)
    timers[-1].fire()
    loader.finish_a_try()
    assert loader.once.ready
    assert [timer.seconds for timer in timers] == [2, 4, 8, 16, 32, 60, 60]


def test_try_again_does_not_wait_for_the_next_retry(hub):
    hub.answers[WEIGHTS] = refuse(503)
    clock = Clock()
    once = LoadOnce(CARD, WEIGHTS, from_hub, Path.read_bytes, Limits(glance=NEVER), clock)
    assert "HTTP 503" in outcome(once.get)
    hub.answers.clear()
    clock.now += 1
    assert once.get() == CONTENT


@pytest.mark.parametrize(
    ("answer", "sent", "how"),
    [(hang, 0, "could not start"), (stall, len(CONTENT) // 2, "stopped at 50%")],
)
def test_silence_is_waited_for_once_and_by_one_thread(hub, visitors, answer, sent, how):
    hub.answers[WEIGHTS] = answer
    loader = Loader()
    first = visitors.submit(loader.message)
    loader.reaches(sent)
    loader.clock.now += 4
    assert f"{how}: no answer came. The server keeps trying." in first.result(NEVER)
    loader.clock.now += 600
    assert [loader.message() for _ in range(60)] == [first.result()] * 60
    assert loader.tries.qsize() == 1
    hub.release.set()
    loader.finish_a_try()


def test_nobody_waits_for_a_retry_that_has_not_been_answered(hub, visitors):
    hub.answers[WEIGHTS] = refuse(503)
    loader = Loader()
    loader.message()
    loader.finish_a_try()
    loader.reaches(0)
    hub.answers[WEIGHTS] = hang
    loader.clock.now += 1
    loader.message()
    loader.reaches(0)
    assert "HTTP 503" in visitors.submit(loader.message).result(NEVER)
    hub.release.set()
    loader.finish_a_try()


@pytest.mark.parametrize("answer", [hang, stall])
def test_a_silent_connection_is_closed_whatever_the_hosts_timeouts(hub, cache, visitors, answer):
    hub.answers[WEIGHTS] = answer
    assert "timed out" in str(visitors.submit(fetch, timeout=0.05).exception(NEVER))
    assert files_in(cache) == []


def test_a_download_that_moves_again_after_its_silence_is_kept(hub, visitors):
    def pause(reply):
        stall(reply)
        reply.send(len(CONTENT) // 2, len(CONTENT))

    hub.answers[WEIGHTS] = pause
    loader = Loader()
    first = visitors.submit(loader.message)
    loader.reaches(len(CONTENT) // 2)
    loader.clock.now += 5
    first.result(NEVER)
    hub.release.set()
    loader.reaches(len(CONTENT))
    assert (loader.once.get(), len(hub.asked)) == (CONTENT, 1)


def test_a_slow_download_is_not_cut_off(hub):
    """Each small piece is sent once the visitor has seen the last one, and 3.9 seconds later."""
    loader, seen, piece = Loader(), Queue(), len(CONTENT) // 4

    def trickle(reply):
        for start in range(*reply.begin(), piece):
            while start and seen.get(timeout=NEVER) != start:
                pass
            reply.send(start, start + piece)

    times = {}

    def watch(done, total):
        if done in times:  # the visitor has looked at the clock since it moved
            seen.put(done)
        elif done % piece == 0:
            loader.clock.now = times[done] = loader.clock.now + 3.9

    hub.answers[WEIGHTS] = trickle
    assert loader.once.get(watch) == CONTENT
    assert loader.clock.now > 10


@pytest.mark.parametrize("slow", ["import", "hash", "read"])
def test_slow_work_on_the_server_is_not_a_hang(slow):
    def work(kind):
        if kind == slow:
            loader.clock.now += 1000
            for _ in range(2):  # the visitor has judged the new time, and come back
                loader.clock.read.clear()
                assert loader.clock.read.wait(NEVER)

    def fetch(card, name, progress, afresh):
        work("import")
        progress(0, 0)
        progress(100, 100)
        work("hash")

    loader = Loader(fetch, lambda _: work("read") or "loaded")
    assert loader.once.get() == "loaded"


@pytest.mark.parametrize("ranges", [True, False])
def test_a_broken_connection_is_taken_up_again(hub, ranges):
    def once(reply):
        hub.answers[WEIGHTS] = lambda reply: reply.send(*reply.begin(ranges=ranges))
        cut(reply)

    hub.answers[WEIGHTS] = once
    assert fetch().read_bytes() == CONTENT
    assert [asked for _, asked in hub.asked] == [None, f"bytes={len(CONTENT) // 2}-"]


def test_a_download_that_keeps_breaking_is_not_repeated_for_nobody(hub, timers):
    hub.answers[WEIGHTS] = cut
    loader = Loader()
    assert "stopped at 50%" in loader.message()
    loader.finish_a_try()
    for number in range(UNASKED_REPEATS):
        timers[number].fire()
        loader.finish_a_try()
    assert len(timers) == UNASKED_REPEATS
    assert "stopped at 50%. Try again in 8 seconds." in loader.message()
    hub.answers[WEIGHTS] = whole
    loader.press_try_again()
    assert loader.once.ready


@pytest.mark.parametrize("where", ["downloaded", "cached"])
def test_a_file_with_the_wrong_sha256_is_never_read_and_is_fetched_afresh(
    hub, cache, tmp_path, where
):
    if where == "cached":
        fetch().write_bytes(CONTENT[::-1])
    else:
        hub.files[WEIGHTS] = tmp_path / "wrong"
    read = []
    loader = Loader(read=lambda file: read.append(file.read_bytes()))
    assert f"The {where} model.safetensors has the wrong SHA-256" in loader.message()
    loader.finish_a_try()
    assert files_in(cache) == []
    hub.files[WEIGHTS] = tmp_path / "right"
    loader.press_try_again()
    assert read == [CONTENT]


def test_neither_the_download_nor_its_hash_holds_the_file_in_memory(hub):
    fetch().unlink()  # the imports do not count
    hub.files[WEIGHTS].write_bytes(large := bytes(20_000_000))
    card = CARD._replace(weights_sha256=hashlib.sha256(large).hexdigest())
    tracemalloc.start()
    try:
        from_hub(card, WEIGHTS, lambda *_: None)
        assert tracemalloc.get_traced_memory()[1] < 2_000_000
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize(
    ("error", "message", "downloads"), [(ValueError, "damaged", 2), (MemoryError, "memory", 1)]
)
def test_a_file_that_cannot_be_read_says_why(hub, error, message, downloads):
    errors = [error]

    def read(file):
        if errors:
            raise errors.pop()

    loader = Loader(read=read)
    assert message in loader.message()
    loader.finish_a_try()
    loader.press_try_again()
    assert (loader.once.ready, len(hub.asked)) == (True, downloads)


def test_tokenizing_fetches_no_weights(tokenizer_file):
    asked = []
    LiveModel(fetch=lambda card, name, *_: asked.append(name) or tokenizer_file).tokenize("Hello")
    assert asked == [TOKENIZER]


def test_visitors_share_one_download_that_outlives_the_one_who_started_it(visitors):
    may_finish, seen = threading.Event(), []

    def fetch(card, name, progress, afresh):
        progress(40, 100)
        assert may_finish.wait(NEVER)
        return "file"

    def leave(done, total):
        seen.append((done, total, threading.current_thread()))
        raise InterruptedError

    loader = Loader(fetch, str.upper)
    with pytest.raises(InterruptedError):
        loader.once.get(leave)
    waiting = [visitors.submit(loader.once.get, lambda *_: may_finish.set()) for _ in range(3)]
    assert [visitor.result(NEVER) for visitor in waiting] == ["FILE"] * 3
    assert seen == [(40, 100, threading.current_thread())]
    assert loader.tries.qsize() == 1


@pytest.mark.parametrize("value", ["off", "0", " False "])
def test_a_host_can_switch_the_live_model_off(value):
    with pytest.raises(ModelUnavailable, match="is off"):
        as_configured({SWITCH: value}).tokenize("Hello")


def test_a_local_folder_must_hold_the_pinned_files(model_files, tmp_path):
    def started():
        return as_configured({FOLDER: str(tmp_path)})

    (tmp_path / TOKENIZER).symlink_to(model_files[TOKENIZER])
    assert started().tokenize("Hello").text == "Hello"
    assert "has no model" in outcome(started().load)
    (tmp_path / WEIGHTS).write_bytes(b"another model")
    assert "wrong SHA-256 for SmolLM2" in outcome(started().load)
    (tmp_path / WEIGHTS).unlink()
    (tmp_path / WEIGHTS).symlink_to(model_files[WEIGHTS])
    assert started().size().layers == 30
