"""The official client, over stdio, meets a lost reply. Its log then goes to the audit."""

import json
import subprocess
import sys
from pathlib import Path

import anyio
import pytest
from mcp import Client, RequestTimeoutError, StdioServerParameters

from core import InputError, audit
from core.protocol.tasks import TOOLS
from pages.lessons.audit.replay import headline
from pages.lessons.mcp.tabs import ARGUMENTS
from tests.tools.endpoint import TICKET
from tests.tools.server import ROOT

SAMPLE = Path(__file__).parent / "server-log-1.jsonl"
MODULE = ["-m", "core.protocol.stdio"]


class Agent:
    def __init__(self, client):
        self.client = client

    async def book(self, *, lost=False, **more):
        """Only a lost reply gets a short timeout, so a slow machine changes nothing."""
        if not lost:
            return await self.client.call_tool("book_ticket", TICKET | more)
        with pytest.raises(RequestTimeoutError):
            await self.client.call_tool("book_ticket", TICKET | more, 1)
        return None

    async def status(self, id):
        result = await self.client.call_tool("booking_status", {"operation_id": id})
        return json.loads(result.content[0].text)["state"]

    async def tickets(self):
        result = await self.client.call_tool("check_seats", {"train": "B", "date": TICKET["date"]})
        return 12 - result.structured_content["result"]["seats"]


def session(script, *flags, mode="auto", **environment):
    async def connected():
        arguments = [*MODULE, *map(str, flags)]
        command = StdioServerParameters(
            command=sys.executable, args=arguments, cwd=ROOT, env=environment
        )
        async with Client(command, mode=mode, read_timeout_seconds=120) as client:
            await script(agent := Agent(client))
            return await agent.tickets()

    return anyio.run(connected)


def ledger_in(log):
    (ledger,) = audit(log.read_bytes()).ledgers
    return headline(ledger), [(each.saw, each.happened) for each in ledger.exchanges]


@pytest.fixture
def log(tmp_path):
    return tmp_path / "run.jsonl"


@pytest.mark.parametrize("mode", ["auto", "legacy"])
def test_with_the_pages_settings_a_blind_retry_books_twice(log, mode):
    async def blind(agent):
        await agent.book(lost=True)
        assert await agent.tickets() == 1
        assert '"tickets": [{' in log.read_text()  # while the server is still running
        assert not (await agent.book()).is_error

    assert session(blind, *ARGUMENTS, mode=mode, HOME=str(log.parent)) == 2
    assert ledger_in(log) == (
        "You asked for one ticket, and there are two.",
        [("nothing", "booked"), ("receipt", "booked")],
    )
    report = audit(log.read_bytes())
    assert [call.status for call in report.calls if call.writes] == ["unknown", "answered"]
    assert ([finding.kind for finding in report.findings], report.notes) == (
        ["possible_duplicate"],
        (),
    )


def test_an_operation_id_books_once_through_every_fault(log):
    async def careful(agent):
        await agent.book(lost=True, operation_id="mine")
        assert await agent.status("mine") == "not_found"
        assert (await agent.book(operation_id="mine")).is_error
        await agent.book(lost=True, operation_id="mine")
        assert await agent.status("mine") == "committed"
        assert (await agent.book(operation_id="mine")).structured_content["state"] == "committed"

    faults = "drop_request,crash_after_commit", "drop_response"
    assert session(careful, "--fault", *faults, "--log", log) == 1
    assert ledger_in(log) == (
        "You asked for one ticket, and there is one.",
        [
            ("nothing", "never_arrived"),
            ("not_found", "no_change"),
            ("error", "booked"),
            ("nothing", "repeated"),
            ("receipt", "no_change"),
            ("receipt", "repeated"),
        ],
    )
    assert audit(log.read_bytes()).findings == ()


def test_a_fault_waits_for_a_booking_that_can_be_made(log):
    async def clumsy(agent):
        for mistake in ({"train": "Z"}, {"passenger": 7}):
            assert (await agent.book(**mistake)).structured_content["kind"] == "refusal"
        assert not (await agent.book()).is_error
        assert (await agent.book(passenger="Mei")).structured_content is None

    assert session(clumsy, "--fault", "none", "--fault", "crash_after_commit", "--log", log) == 2
    assert ledger_in(log)[0] == (
        "You asked for two tickets, and there are two. "
        "For one ticket, no receipt reached your agent."
    )


@pytest.mark.parametrize(("train", "asked"), [("A", "one ticket"), ("F", "two tickets")])
def test_another_train_on_the_same_route_is_the_same_wish(log, train, asked):
    async def falls_back(agent):
        assert (await agent.book()).is_error
        await agent.book(train=train)

    session(falls_back, "--fault", "crash_after_commit", "--log", log)
    assert ledger_in(log)[0].startswith(f"You asked for {asked}, and there are two.")


def test_a_restart_adds_to_the_log_and_one_that_calls_nothing_is_left_out(log):
    async def gives_up(agent):
        listed = {tool.name: tool for tool in (await agent.client.list_tools()).tools}
        assert list(listed) == [*TOOLS, "booking_status"]
        assert "same name" in str(listed["book_ticket"].input_schema["properties"]["operation_id"])
        await agent.book(lost=True)

    log.write_bytes(SAMPLE.read_bytes())
    ping = '{"jsonrpc": "2.0", "id": 1, "method": "ping"}\nnot a frame\n'
    command = [sys.executable, *MODULE, "--log", log]
    subprocess.run(command, cwd=ROOT, input=ping, text=True, capture_output=True, check=True)
    assert session(gives_up, "--fault", "drop_request", "--log", log) == 0
    report = audit(log.read_bytes())
    assert [(ledger.conversation, headline(ledger)) for ledger in report.ledgers] == [
        (
            0,
            "You asked for one ticket, and there is none. "
            "No receipt reached your agent, so it had no proof.",
        ),
        (1, "You asked for one ticket, and there are two."),
    ]


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        (
            ["--fault", "none,drop_reply"],
            "unknown fault 'drop_reply'. Choose from: none, drop_request",
        ),
        (["--log", "no/such/folder/run.jsonl"], "cannot write the log"),
    ],
)
def test_a_bad_flag_names_its_cause(flags, words):
    ended = subprocess.run(
        [sys.executable, *MODULE, *flags], cwd=ROOT, capture_output=True, text=True
    )
    assert (ended.returncode, ended.stdout) == (2, "")
    assert words in ended.stderr


def lines():
    return [json.loads(line) for line in SAMPLE.read_text().splitlines()]


@pytest.mark.parametrize(
    "saved",
    [
        SAMPLE.read_bytes,
        lambda: SAMPLE.read_text().replace('"id": 2,', '"id": 2.0,'),
        lambda: SAMPLE.read_text().replace("\n", "\r\n").encode("utf-16"),
        lambda: json.dumps(lines(), indent=2, sort_keys=True),
        lambda: "\n".join(json.dumps(line, indent=1) for line in lines()[1:]),
    ],
)
def test_a_version_1_log_opens_however_it_is_saved(saved):
    (ledger,) = json.loads(audit(saved()).to_json())["ledgers"]
    assert (ledger["asked"], ledger["in_doubt"]) == (1, 0)
    assert ledger["tickets"] == [TICKET | {"fare": 300}] * 2
    assert [each["saw"] for each in ledger["exchanges"]] == ["nothing", "receipt"]
    assert [each["happened"] for each in ledger["exchanges"]] == ["booked"] * 2


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ('{"did_it_happen_log": 2}', "Line 1: the server’s log has version 2"),
        ('{"did_it_happen_log": 1, "faults": []}', "No client has spoken"),
    ],
)
def test_a_log_that_cannot_be_read_says_why(text, words):
    with pytest.raises(InputError, match=words):
        audit(text)
