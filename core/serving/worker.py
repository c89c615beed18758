"""Call a function in a process of its own, which holds up nobody and takes its memory with it."""

import gc
import os
import pickle
import subprocess
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from ..errors import InputError
from .queue import WATCH_SECONDS

Result = TypeVar("Result")
STOPPED = "The server could not finish this. It may be short of memory: try again, or with less."


class WorkerStopped(RuntimeError):
    """The message is fit to show a visitor."""


def in_worker(work: Callable[[], Result], go_on: Callable[[], None]) -> Result:
    """`work` and its result must pickle. If `go_on` raises, the process is ended."""
    with ThreadPoolExecutor(1) as pipes, _start() as worker:
        exchange = pipes.submit(_exchange, worker, work)
        try:
            while not wait([exchange], WATCH_SECONDS).done:
                go_on()
        finally:
            worker.kill()
            wait([exchange])
    if worker.returncode:
        raise WorkerStopped(STOPPED)
    answer: Result | InputError = pickle.loads(exchange.result())
    if isinstance(answer, InputError):
        raise answer
    return answer


def _start() -> subprocess.Popen[bytes]:
    """Not multiprocessing: it would run the visitor's page, which Streamlit makes `__main__`."""
    try:
        return subprocess.Popen(
            [sys.executable, "-m", __name__],
            cwd=Path(__file__).parents[__name__.count(".")],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,  # an error's text could quote the visitor
        )
    except OSError as error:
        raise WorkerStopped(STOPPED) from error


def _exchange(worker: subprocess.Popen[bytes], work: Callable[[], object]) -> bytes:
    assert worker.stdin
    with suppress(BrokenPipeError):  # it has died, as its exit code will say
        pickle.dump(work, worker.stdin)  # straight into the pipe, with no second copy
    return worker.communicate()[0]


def _work() -> None:
    if sys.platform != "win32":
        os.nice(10)  # the server's other visitors come first
    gc.disable()  # nothing here lives long enough to be worth collecting
    try:
        answer = pickle.load(sys.stdin.buffer)()
    except InputError as error:
        answer = error
    pickle.dump(answer, sys.stdout.buffer)


if __name__ == "__main__":
    _work()
