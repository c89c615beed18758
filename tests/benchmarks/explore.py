"""What the slowest live search costs, in baseline reruns. Times are processor time."""

import statistics
import sys
import time

from core.agent.names import Policy
from core.agent.search.explore import explore

from .baseline import rerun_seconds
from .report import judge

SEARCH_RERUNS = 25


def seconds(policy):
    """The median of three."""
    times = []
    for _ in range(3):
        start = time.process_time()
        explore("train", policy)
        times.append(time.process_time() - start)
    return statistics.median(times)


def main():
    rerun = rerun_seconds()
    taken, slowest = max((seconds(policy), policy) for policy in Policy)
    name, detail = f"search: {slowest}, in baseline reruns", f"{taken:.2f}/{rerun:.3f} s"
    sys.exit(not judge(name, taken / rerun, "<", SEARCH_RERUNS, detail))


if __name__ == "__main__":
    main()
