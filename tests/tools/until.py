"""Wait for another thread or process to bring something about."""

import time

PATIENCE_SECONDS = 60


def until(condition):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (found := condition()):
        assert time.monotonic() < deadline, "It never happened."
        time.sleep(0.002)
    return found
