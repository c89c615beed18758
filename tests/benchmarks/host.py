"""A small host, made of this computer: a limit on the server's CPU, and an eye on its memory."""

import threading
import time
from contextlib import contextmanager, suppress

import psutil

SMALLEST_CLOUD_CORES = 0.078
PERIOD_SECONDS = 0.1  # as Linux shares out a container's processor


def exact_cpu_seconds(process):
    """psutil counts in hundredths. This is the number that clock_getcpuclockid gives on Linux."""
    return time.clock_gettime((~process.pid << 3) | 2)


@contextmanager
def _beside(work):
    done = threading.Event()
    thread = threading.Thread(target=work, args=[done])
    thread.start()
    try:
        yield
    finally:
        done.set()
        thread.join()


def held_to(cores, process):
    """Pause the process once it has used a period's share. What it overdraws, it pays back."""
    quota = cores * PERIOD_SECONDS

    def govern(done):
        allowed, period_ends = exact_cpu_seconds(process), time.monotonic()
        while not done.is_set():
            period_ends += PERIOD_SECONDS
            allowed = min(allowed, exact_cpu_seconds(process)) + quota  # idle time is not saved up
            if exact_cpu_seconds(process) < allowed:
                process.resume()
            while (left := allowed - exact_cpu_seconds(process)) > 0:
                if time.monotonic() >= period_ends:
                    break
                time.sleep(max(left / 2, 0.0005))
            else:
                process.suspend()
            time.sleep(max(period_ends - time.monotonic(), 0))
        process.resume()

    return _beside(govern)


class Peak:
    """The most resident memory that a server and its workers held at once, in MB."""

    def __init__(self, process):
        self._process, self.megabytes = process, 0

    def watched(self):
        return _beside(self._sample)

    def _sample(self, done):
        while not done.wait(0.02):
            with suppress(psutil.NoSuchProcess):
                # Until a worker starts its own program, it only mirrors the server's memory.
                command, workers = self._process.cmdline(), self._process.children()
                family = [self._process, *(each for each in workers if each.cmdline() != command)]
                held = sum(each.memory_info().rss for each in family)
                self.megabytes = max(self.megabytes, held / 1e6)
