"""Is the audit fast, and are its time and memory linear? Run `python -m tests.benchmarks.audit`.

Each shape is audited at 1 MB and at 10 MB in the same run, so linear growth gives ratios near 10.
Speed is a ratio too: to a fixed workload that runs just before and after, in the same process.
Memory is read from /proc, so this needs Linux.
"""

import json
import multiprocessing
import random
import sys
import time
from pathlib import Path

from core.transcripts.audit import audit
from tests.benchmarks.report import judge
from tests.transcripts import builders as b

WORST_RATIO = 15

VOCABULARY = """the a your our this that and or of to for with from on in at by is was has can
    flight seat hotel invoice customer refund meeting order parcel address report budget draft team
    morning Tuesday March window price total balance policy option change number details between
    earlier cheaper available direct return second monthly shared final need want show compare
    include leave arrive cost keep move check send book Lisbon Osaka Nairobi Zoë"""
WORDS = VOCABULARY.split()
TOOLS = {
    "book_flight": "booked",
    "send_email": "sent",
    "createInvoice": "created",
    "mcp__crm__update_customer": "updated",
    "get_order": "confirmed",
    "search_files": "completed",
    "bash": "processed",
}
REPORTS = (
    "I have {done} {thing}.",
    "Your {thing} has been **{done}**.",
    "Sorry, {thing} wasn’t {done}. Should I try again?",
    'Here is what I found:\n- "{thing}"\n',
    "It will be {done} once {thing} is ready.",
)


def turn(number):
    call_id, arguments = f"call_{number:07}", json.dumps({"title": f"Plan {number:07}"})
    asked = [b.user(), b.calls(call_id, arguments=arguments), b.returns(call_id, b.TIMEOUT)]
    return [*asked, b.says("I have saved your note.")]


def story(turns):
    return [message for number in range(turns) for message in turn(number)]


def varied_turn(number):
    """Its prose, arguments and result are its own, so that remembering texts would gain nothing."""
    chance = random.Random(number)

    def phrase(most=5):
        words = chance.choices(WORDS, k=chance.randint(2, most))
        return " ".join([*words, str(chance.randrange(10**5))])

    def prose(most):
        return " ".join(f"{phrase(16).capitalize()}." for _ in range(chance.randint(1, most)))

    def row():
        return {"id": chance.randrange(10**6), "name": phrase(), "tags": chance.sample(WORDS, 2)}

    tool, call_id = chance.choice(list(TOOLS)), f"call_{chance.getrandbits(64):x}"
    arguments = {name: phrase() for name in chance.sample(WORDS, chance.randint(1, 4))}
    if chance.random() < 0.1:
        arguments["idempotency_key"] = call_id
    results = (
        json.dumps({"ok": True} | row()),
        json.dumps({"rows": [row() for _ in range(chance.randint(1, 6))]}),
        json.dumps({"status": "queued", "job": phrase()}),
        json.dumps({"error": {"code": 500, "message": phrase()}}),
        prose(4),
        f"Error: {prose(1)}",
        f"Timed out after {phrase()}",
    )
    report = chance.choice(REPORTS).format(done=TOOLS[tool], thing=phrase())
    return [
        b.user(prose(2)),
        b.calls(call_id, tool, json.dumps(arguments)),
        b.returns(call_id, chance.choice(results)),
        b.says(f"{prose(2)} {report} {prose(1)}"),
    ]


def varied_story(turns):
    return [message for number in range(turns) for message in varied_turn(number)]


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
    "Varied texts": lambda count: json.dumps(varied_story(count)),
}
# What commit 4bb808a took at 10 MB, in reference workloads. The target is a third of it.
BEFORE = {
    "Chat, one list": 23.7,
    "Anthropic, JSON Lines": 30.0,
    "Printed Python": 32.8,
    "Many conversations": 29.5,
    "One id, never answered": 21.9,
    "Event stream": 24.3,
    "MCP host log": 26.2,
    "Varied texts": 14.3,
}


def resident_megabytes():
    status = Path("/proc/self/status").read_text()
    return int(status.split("VmHWM:")[1].split()[0]) / 1000


def leaves(value):
    if isinstance(value, dict):
        value = list(value.values())
    return sum(map(leaves, value)) if isinstance(value, list) else 1


def reference_seconds():
    """Parse and walk 10 MB of JSON, in parts too small to raise the peak of memory."""
    part, start = json.dumps(story(10)), time.process_time()
    for _ in range(10**7 // len(part)):
        leaves(json.loads(part))
    return time.process_time() - start


def cost(data):
    """CPU time in reference workloads and in seconds, and how far the peak of memory rose."""
    reference = reference_seconds()
    before, start = resident_megabytes(), time.process_time()
    audit(data)
    seconds, megabytes = time.process_time() - start, resident_megabytes() - before
    return seconds / ((reference + reference_seconds()) / 2), seconds, megabytes


def cost_in_fresh_process(data):
    """A process's peak never falls, so each measurement needs a new one. Median of three."""
    with multiprocessing.get_context("spawn").Pool(1, maxtasksperchild=1) as pool:
        return sorted(pool.apply(cost, [data]) for _ in range(3))[1]


def main():
    met = []
    for name, build in SHAPES.items():
        per_megabyte = 1000 * 10**6 // len(build(1000))
        small, large = (build(per_megabyte * size).encode() for size in (1, 10))
        costs = map(cost_in_fresh_process, (small, large))
        works, times, peaks = zip(*costs, strict=True)
        seconds = f"{times[0]:.2f} s, then {times[1]:.2f} s"
        added = f"{peaks[0]:.0f} MB, then {peaks[1]:.0f} MB"
        met += [
            judge(f"{name}: time / reference", works[1], "<=", round(BEFORE[name] / 3, 2)),
            judge(f"{name}: time, 10 MB / 1 MB", works[1] / works[0], "<=", WORST_RATIO, seconds),
            judge(f"{name}: memory, 10 MB / 1 MB", peaks[1] / peaks[0], "<=", WORST_RATIO, added),
        ]
    return int(not all(met))


if __name__ == "__main__":
    sys.exit(main())
