import os
import signal
import sys
from functools import partial

import psutil
import pytest

from core.errors import InputError
from core.serving.worker import WorkerStopped, in_worker
from core.transcripts.digest import digest


def stays():
    pass


def test_the_work_is_done_in_another_process_which_then_ends():
    worker = in_worker(os.getpid, stays)
    assert worker != os.getpid()
    assert not psutil.pid_exists(worker)


def test_more_than_a_pipe_holds_travels_both_ways():
    assert in_worker(partial(bytes.upper, b"a" * 3_000_000), stays) == b"A" * 3_000_000


def test_bad_input_keeps_its_message():
    with pytest.raises(InputError, match="The transcript is empty"):
        in_worker(partial(digest, " "), stays)


@pytest.mark.parametrize(
    "work", [partial(signal.raise_signal, signal.SIGKILL), partial(int, "Zebedee")]
)
def test_a_worker_that_dies_gives_a_message_and_logs_no_text(work, capfd):
    with pytest.raises(WorkerStopped, match="could not finish"):
        in_worker(work, stays)
    assert "Zebedee" not in "".join(capfd.readouterr())


def test_a_worker_that_cannot_start_gives_the_same_message(monkeypatch):
    monkeypatch.setattr(sys, "executable", "no-such-python")
    with pytest.raises(WorkerStopped, match="could not finish"):
        in_worker(os.getpid, stays)


def test_the_worker_is_ended_when_its_visitor_leaves(tmp_path):
    before, workers, done = set(psutil.Process().children()), [], tmp_path / "done"
    slow_work = partial(exec, f"import time; time.sleep(30); open({str(done)!r}, 'w')")

    def leaves():
        workers.extend(set(psutil.Process().children()) - before)
        raise ConnectionAbortedError

    with pytest.raises(ConnectionAbortedError):
        in_worker(slow_work, leaves)
    assert [worker.is_running() for worker in workers] == [False]
    assert not done.exists()
