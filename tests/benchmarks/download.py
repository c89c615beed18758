"""Seconds until a visitor hears that the model's download has failed, from a stand-in hub."""

import json
import os
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager, nullcontext

import psutil

from core.predict.models import SMALL
from core.predict.serving.download import TOKENIZER, WEIGHTS, from_hub
from tests.tools.hub import closed_port, first_start, hang, refuse, stall, stand_in_hub, whole
from tests.tools.server import ROOT

from .host import SMALLEST_CLOUD_CORES, held_to
from .report import judge

PATIENT_HOST = {"HF_HUB_DOWNLOAD_TIMEOUT": "100000", "HF_HUB_ETAG_TIMEOUT": "100000"}
# Each line on its input is one visitor's request: the tokenizer, then the weights.
WORKER = """
import json, sys, time
from core.predict.live import LIVE
from core.predict.models import ModelUnavailable

print(flush=True)
for line in sys.stdin:
    started, message = time.monotonic(), ""
    try:
        while line == "idle\\n" and not LIVE.ready and time.monotonic() < started + 90:
            time.sleep(0.05)
        LIVE.load()
    except ModelUnavailable as error:
        message = str(error)
    print(json.dumps([time.monotonic() - started, message]), flush=True)
"""


@contextmanager
def server(url, cache=None, cores=1):
    """A new process. Gives a function that makes a request, and returns its seconds and message."""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with tempfile.TemporaryDirectory() as empty:
        settings = os.environ | PATIENT_HOST | first_start(url, cache or empty)
        command = [sys.executable, "-c", WORKER]
        with psutil.Popen(command, cwd=ROOT, env=settings, text=True, **pipes) as worker:

            def request(line=""):
                print(line, file=worker.stdin, flush=True)
                return json.loads(worker.stdout.readline())

            worker.stdout.readline()
            with held_to(cores, worker) if cores < 1 else nullcontext():
                yield request


def failure(name, request, expected):
    first, message = request()
    assert expected in message, message
    time.sleep(1.2)  # past the cool-down, so that one of the next visitors starts a retry
    later = max(request()[0] for _ in range(5))
    return [
        judge(f"s to the message: {name}", first, "<=", 10, message.split(". ")[0]),
        judge("  s for the slowest of five later visitors", later, "<=", 1),
    ]


def success(name, request):
    seconds, message = request()
    return [judge(f"failures: {name}", bool(message), "<=", 0, message or f"{seconds:.1f} s")]


def late(reply):
    time.sleep(3.5)
    whole(reply)


def trickle(reply):
    start, size = reply.begin()
    for piece in range(start, start + 5000, 1000):
        reply.send(piece, piece + 1000)
        time.sleep(3)
    reply.send(start + 5000, size)


FAILURES = {
    **{f"HTTP {n}": ({TOKENIZER: refuse(n)}, f"HTTP {n}", 1) for n in (403, 404, 429, 503)},
    "no answer": ({TOKENIZER: hang}, "no answer", 1),
    "a late tokenizer, then no answer": ({TOKENIZER: late, WEIGHTS: hang}, "no answer", 1),
    "no weights, 0.078 cores": ({WEIGHTS: hang}, "model.safetensors", SMALLEST_CLOUD_CORES),
}


def main():
    files = {name: from_hub(SMALL, name, lambda *_: None) for name in (TOKENIZER, WEIGHTS)}
    with closed_port() as url, server(url) as request:
        met = failure("connection refused", request, "could not start")
    for name, (answers, expected, cores) in FAILURES.items():
        with stand_in_hub(files) as hub, server(hub.url, cores=cores) as request:
            hub.answers |= answers
            met += failure(name, request, expected)
    with stand_in_hub(files) as hub, server(hub.url) as request:
        hub.answers[WEIGHTS] = stall
        met += failure("a stall half way", request, "stopped at 50%")
        hub.answers.clear()
        met += success("unasked, once the hub is mended", lambda: request("idle"))
    with stand_in_hub(files) as hub, tempfile.TemporaryDirectory() as cache:
        hub.answers[WEIGHTS] = trickle
        with server(hub.url, cache) as request:
            met += success("a download that pauses for 3 s five times", request)
        hub.answers = dict.fromkeys(files, hang)
        for cores in (1, SMALLEST_CLOUD_CORES):
            with server(hub.url, cache, cores) as request:
                met += success(f"cached, no network, cores: {cores}", request)
    sys.exit(not all(met))


if __name__ == "__main__":
    main()
