"""Are the audit's time and memory linear? Run `python -m tests.benchmarks.audit`.

Each shape is audited at 1 MB and at 10 MB in the same run, so linear growth gives ratios near 10.
Memory is read from /proc, so this needs Linux.
"""

import json
import multiprocessing
import sys
import time
from pathlib import Path

from core.transcripts.audit import audit
from tests.transcripts import builders as b

WORST_RATIO = 15


def turn(number):
    call_id, arguments = f"call_{number:07}", json.dumps({"title": f"Plan {number:07}"})
    asked = [b.user(), b.calls(call_id, arguments=arguments), b.returns(call_id, b.TIMEOUT)]
    return [*asked, b.says("I have saved your note.")]


def story(turns):
    return [message for number in range(turns) for message in turn(number)]


def stream(count):
    delta = {"choices": [{"index": 0, "delta": {"content": "word "}}]}
    return b.lines([delta] * count, "data: ")


def host_log(count):
    frames = (f for n in range(10**6, 10**6 + count) for f in (b.rpc_call(n), b.rpc_result(n)))
    return b.lines(frames, "12:00:00 [notes] [info] ")


SHAPES = {
    "Chat, one list": lambda count: json.dumps(story(count)),
    "Anthropic, JSON Lines": lambda count: b.lines(b.as_anthropic(story(count))),
    "Printed Python": lambda count: repr(story(count)),
    "Many conversations": lambda count: b.lines({"messages": turn(n)} for n in range(count)),
    "One id, never answered": lambda count: json.dumps([b.calls("a")] * count),
    "Event stream": stream,
    "MCP host log": host_log,
}


def resident_megabytes():
    status = Path("/proc/self/status").read_text()
    return int(status.split("VmHWM:")[1].split()[0]) / 1000


def cost(data):
    """CPU seconds, and how far the peak of resident memory rose."""
    before, start = resident_megabytes(), time.process_time()
    audit(data)
    return time.process_time() - start, resident_megabytes() - before


def cost_in_fresh_process(data):
    """A process's peak never falls, so each measurement needs a new one. Best of two."""
    with multiprocessing.get_context("spawn").Pool(1, maxtasksperchild=1) as pool:
        return min(pool.apply(cost, [data]) for _ in range(2))


def main():
    print("| Shape | CPU, 1 MB | 10 MB | Ratio | Added memory, 1 MB | 10 MB | Ratio |")
    print("|---|---|---|---|---|---|---|")
    ratios = []
    for name, build in SHAPES.items():
        per_megabyte = 100 * 10**6 // len(build(100))
        small, large = (build(per_megabyte * size).encode() for size in (1, 10))
        times, peaks = zip(*map(cost_in_fresh_process, (small, large)), strict=True)
        ratios += [times[1] / times[0], peaks[1] / peaks[0]]
        print(
            f"| {name} | {times[0]:.2f} s | {times[1]:.2f} s | {ratios[-2]:.1f} "
            f"| {peaks[0]:.0f} MB | {peaks[1]:.0f} MB | {ratios[-1]:.1f} |",
            flush=True,
        )
    return int(max(ratios) > WORST_RATIO)


if __name__ == "__main__":
    sys.exit(main())
