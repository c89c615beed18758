"""A Streamlit server of our own, on a free port of this computer."""

import os
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import psutil

ROOT = Path(__file__).parents[2]
STREAMLIT = (sys.executable, "-m", "streamlit", "run")
WRAPPED = (*STREAMLIT, "serve.py")  # what `make run` serves
STARTUP_SECONDS = 90


@dataclass
class Server:
    url: str
    process: psutil.Process
    log: Path

    def cpu_seconds(self):
        times = self.process.cpu_times()
        return times.user + times.system

    def megabytes(self):
        return self.process.memory_info().rss / 1e6


@contextmanager
def serve(command=(*STREAMLIT, "app.py"), *, folder=ROOT, port=0, **environment):
    """Start a server and wait for its port. It has served no page yet."""
    if not port:
        with socket.socket() as probe:
            probe.bind(("127.0.0.1", 0))
            port = probe.getsockname()[1]
    flags = ["--server.address=127.0.0.1", f"--server.port={port}", "--server.headless=true"]
    with tempfile.TemporaryDirectory() as scratch, (log := Path(scratch, "log")).open("w") as out:
        process = subprocess.Popen(
            [*command, *flags], cwd=folder, env=os.environ | environment, stdout=out, stderr=out
        )
        try:
            _wait_for_port(port, process, log)
            yield Server(f"http://127.0.0.1:{port}", psutil.Process(process.pid), log)
        finally:
            process.kill()
            process.wait()


def _wait_for_port(port, process, log):
    deadline = time.monotonic() + STARTUP_SECONDS
    while process.poll() is None and time.monotonic() < deadline:
        with socket.socket() as client:
            if client.connect_ex(("127.0.0.1", port)) == 0:
                return
        time.sleep(0.02)
    raise RuntimeError(f"The server did not start:\n{log.read_text()}")
