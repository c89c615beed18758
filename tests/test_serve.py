"""What `serve.py` answers over HTTP. tests/browser/test_first_visit.py has what a visitor sees."""

import asyncio
import gzip
import re
import signal
import sys
import threading
from html.parser import HTMLParser
from urllib.parse import urljoin

import pytest
import requests
from starlette.responses import PlainTextResponse
from streamlit.testing.v1.util import patch_config_options

from pages.widgets.course import LESSONS
from tests.benchmarks.visitor import connected
from tests.tools.server import ROOT, STREAMLIT, WRAPPED, serve
from web.compression import CompressedFiles
from web.internals import STATIC, open_the_browser

(SCRIPT,) = STATIC.glob("js/PlotlyChart.*.js")
PLAIN = {"Accept-Encoding": "identity"}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """Under a base path, and from another folder."""
    command = (*STREAMLIT, ROOT / WRAPPED[-1], "--server.baseUrlPath=/our/course/")
    with serve(command, folder=tmp_path_factory.mktemp("elsewhere")) as running:
        running.url += "/our/course"
        yield running
        assert "Traceback" not in running.log.read_text()


@pytest.fixture
def script(server):
    return f"{server.url}/static/js/{SCRIPT.name}"


def meta_of(html):
    found, parser = {}, HTMLParser()

    def start(tag, attributes):
        given = dict(attributes)
        if tag == "meta":
            found[given.get("property") or given.get("name")] = given.get("content")

    parser.handle_starttag = start
    parser.feed(html)
    return found


def test_a_script_arrives_compressed_and_may_be_kept(script):
    packed, plain = requests.get(script), requests.get(script, headers=PLAIN)
    assert packed.content == plain.content == SCRIPT.read_bytes()
    assert int(packed.headers["Content-Length"]) == packed.raw.tell() < len(plain.content) / 3
    for header in ("Cache-Control", "Content-Type", "Vary"):
        assert packed.headers[header] == plain.headers[header]
    assert packed.headers["Vary"] == "Accept-Encoding"
    assert packed.headers["ETag"] != plain.headers["ETag"]


@pytest.mark.parametrize(
    ("accepted", "encoding"),
    [
        ("gzip, deflate", "gzip"),
        ("br;q=1.0, GZIP; q=0.05", "gzip"),
        ("gzip;q=1", "gzip"),
        ("gzip;q=0", None),
        ("gzip;q=0.000, br", None),
        ("br", None),
        ("", None),
    ],
)
def test_only_a_client_that_accepts_gzip_gets_it(script, accepted, encoding):
    answer = requests.head(script, headers={"Accept-Encoding": accepted})
    assert (answer.status_code, answer.headers.get("Content-Encoding")) == (200, encoding)


def test_head_revalidation_and_ranges(script):
    whole, head = requests.get(script), requests.head(script)
    assert {**head.headers, "date": ""} == {**whole.headers, "date": ""}

    kept = {"If-None-Match": whole.headers["ETag"]}
    again = requests.get(script, headers=kept)
    assert (again.status_code, again.headers["Vary"]) == (304, "Accept-Encoding")
    assert requests.get(script, headers=kept | PLAIN).status_code == 200

    part = requests.get(script, headers={"Range": "bytes=10-19"})
    assert (part.status_code, part.content) == (206, SCRIPT.read_bytes()[10:20])
    assert requests.post(script).status_code == 405


async def fetch(app, path, query=""):
    headers, sent = [(b"accept-encoding", b"gzip")], []
    scope = {"type": "http", "method": "GET", "path": path, "query_string": query.encode()}

    async def send(message):
        sent.append(message.get("body", b""))

    await app(scope | {"headers": headers}, asyncio.Event().wait, send)
    return b"".join(sent)


def test_sixty_phones_have_a_file_compressed_once_and_off_the_event_loop(monkeypatch):
    threads, compress = [], gzip.compress

    def watched(*arguments, **options):
        threads.append(threading.current_thread())
        return compress(*arguments, **options)

    monkeypatch.setattr(gzip, "compress", watched)
    app = CompressedFiles(PlainTextResponse("Streamlit’s"), STATIC, "/static")

    async def class_arrives():
        path = f"/static/js/{SCRIPT.name}"
        return await asyncio.gather(*(fetch(app, path, f"phone={n}") for n in range(60)))

    (body,) = set(asyncio.run(class_arrives()))
    assert gzip.decompress(body) == SCRIPT.read_bytes()
    for path in ("/static/js/unknown.js", f"/static/js/../js/{SCRIPT.name}", "/media/work.js"):
        assert asyncio.run(fetch(app, path)).decode() == "Streamlit’s"
    assert len(threads) == 1
    assert threading.current_thread() not in threads


def test_each_page_has_its_title_and_preview(server):
    for url, lesson in LESSONS.items():
        page = requests.get(f"{server.url}/{url}?step=1")
        assert re.findall("<title>(.*?)</title>", page.text) == [f"{lesson.name} · Did It Happen?"]
        assert page.headers["Cache-Control"] == "no-cache"
        assert page.headers["Content-Encoding"] == "gzip"
        meta = meta_of(page.text)
        assert meta["description"] == meta["og:description"]
        assert meta["description"].startswith(lesson.question)
        assert "Did It Happen?" in meta["og:title"]
    assert meta["twitter:card"] == "summary_large_image"
    assert requests.get(meta["og:image"]).content.startswith(b"\x89PNG")


def test_the_first_page_names_only_scripts_that_exist(server):
    page = requests.get(server.url)
    scripts = re.findall(r'"(\./static/\S+\.js)"', page.text)
    assert any("BidiComponent" in script for script in scripts)
    for script in scripts:
        assert "javascript" in requests.head(urljoin(page.url, script)).headers["Content-Type"]


def test_the_preview_is_at_the_address_that_a_proxy_was_asked_for(server):
    proxied = {"Host": "course.example.org", "X-Forwarded-Proto": "https"}
    meta = meta_of(requests.get(f"{server.url}/", headers=proxied).text)
    assert meta["og:image"] == "https://course.example.org/our/course/preview.png"


def test_nothing_odd_in_a_request_reaches_the_page(server):
    page = requests.get(f"{server.url}/softmax?x=<b>odd</b>", headers={"Host": '"><b>odd</b>'})
    assert "odd<" not in page.text
    assert "og:image" not in meta_of(page.text)
    assert meta_of(page.text)["twitter:card"] == "summary"


def test_a_fresh_server_opens_a_deep_link():
    async def views_of(server):
        async with connected(server, "softmax?temperature=2") as visitor:
            return b"".join(visitor.views.values())

    with serve(WRAPPED) as fresh:
        assert b'"temperature": "2' in asyncio.run(views_of(fresh))


@pytest.mark.parametrize(
    ("options", "opened"),
    [
        ({"server.headless": True}, []),
        ({}, ["http://localhost:9000"]),
        ({"server.address": "0.0.0.0", "server.baseUrlPath": "a"}, ["http://localhost:9000/a"]),
        ({"server.address": "0.0.0.0", "browser.serverAddress": "lab"}, ["http://lab:9000"]),
    ],
)
def test_the_browser_opens_unless_the_server_is_headless(monkeypatch, options, opened):
    urls, given = [], {"server.headless": False, "server.port": 9000} | options
    monkeypatch.setattr("streamlit.cli_util.open_browser", urls.append)
    monkeypatch.setattr("streamlit.config.is_manually_set", given.__contains__)
    with patch_config_options(given):
        open_the_browser()
    assert urls == opened


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_the_launcher_stops_without_a_complaint(stop):
    with serve((sys.executable, "launcher.py")) as running:
        assert "Did It Happen?" in requests.get(running.url).text
        running.process.send_signal(stop)
        assert running.process.wait() == 0
        assert not re.search("Aborted|Traceback", running.log.read_text())
