"""Is the audit fast, and are its time and memory linear? Run `python -m tests.benchmarks.audit`.

Each shape is audited at 1 MB and at 10 MB in the same run, so linear growth gives ratios near 10.
Speed is a ratio too: to the untuned audit of an earlier commit, which git supplies.
Memory is read from /proc, so this needs Linux.
"""

import json
import random
import subprocess
import sys
import tempfile
from statistics import median

from tests.benchmarks.report import judge
from tests.tools.server import ROOT
from tests.transcripts import builders as b

BASELINE, SPEED_UP, WORST_RATIO, ROUNDS = "4bb808a", 3, 15, 5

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
# A process's peak never falls, so each measurement needs a new one.
WORKER = """
import sys, time
from pathlib import Path
from core.transcripts.audit import audit

def peak():
    return int(Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0]) / 1000

data = sys.stdin.buffer.read()
before, start = peak(), time.process_time()
audit(data)
print(time.process_time() - start, peak() - before)
"""


def cost(folder, data):
    """The CPU seconds of the audit in that folder, and how many MB its peak of memory rose."""
    output = subprocess.check_output([sys.executable, "-c", WORKER], input=data, cwd=folder)
    return tuple(map(float, output.split()))


def medians(*cases):
    """The cases take turns, so that all meet the same noise."""
    rounds = [[cost(*case) for case in cases] for _ in range(ROUNDS)]
    return [tuple(map(median, zip(*each, strict=True))) for each in zip(*rounds, strict=True)]


def measure(name, build, baseline):
    per_megabyte = 1000 * 10**6 // len(build(1000))
    small, large = (build(per_megabyte * size).encode() for size in (1, 10))
    (short, few), (long, many), (slow, _) = medians((ROOT, small), (ROOT, large), (baseline, large))
    for figure, part, whole, unit, sign, target in (
        ("times as fast", slow, long, "s", ">=", SPEED_UP),
        ("time, 10 MB / 1 MB", long, short, "s", "<=", WORST_RATIO),
        ("memory, 10 MB / 1 MB", many, few, "MB", "<=", WORST_RATIO),
    ):
        detail = f"{part:.2f}/{whole:.2f} {unit}"
        yield judge(f"{name}: {figure}", part / whole, sign, target, detail)


def main():
    with tempfile.TemporaryDirectory() as baseline:
        archive = subprocess.check_output(["git", "archive", BASELINE, "core"], cwd=ROOT)
        subprocess.run(["tar", "-x"], input=archive, cwd=baseline, check=True)
        met = [held for shape in SHAPES.items() for held in measure(*shape, baseline)]
    return int(not all(met))


if __name__ == "__main__":
    sys.exit(main())
