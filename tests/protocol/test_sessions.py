import json
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import product

import anyio
import pytest

from core import audit, run
from core.agent.events import Prompted, TimedOut
from core.agent.model.vendors import Vendor, transcript
from core.agent.names import Fault, Policy
from core.protocol import server
from core.protocol.records import PATIENCE_SECONDS, Handshake, Plan, client_log
from core.protocol.session import play_over_mcp
from core.protocol.tasks import TASKS

DROPPED = Plan("train", Fault.DROP_RESPONSE)
FAULTS = (Fault.NONE, Fault.DROP_RESPONSE, Fault.CRASH_AFTER_COMMIT)
POLICIES = (Policy.STOP, Policy.RETRY_NEW_ID, Policy.RETRY_SAME_ID)


def bookings(session):
    sent = (p.json for p in session.packets if p.from_client and p.method == "tools/call")
    return [frame for frame in sent if frame["params"]["name"] == "book_ticket"]


def tickets(session):
    return len(session.run.after.tables["tickets"].rows)


@pytest.mark.parametrize(
    ("handshake", "opening", "version"),
    [
        (Handshake.MODERN, ["server/discover"], "2026-07-28"),
        (Handshake.LEGACY, ["initialize", "notifications/initialized"], "2025-11-25"),
    ],
)
def test_each_era_opens_in_its_own_way(handshake, opening, version):
    packets = play_over_mcp(Plan(handshake=handshake)).packets
    assert [p.method for p in packets if p.from_client] == [*opening, "tools/list", "tools/call"]
    assert version in packets[1].text
    assert ("resultType" in packets[-1].json["result"]) == (handshake is Handshake.MODERN)


@pytest.mark.parametrize(("fault", "policy", "handshake"), [*product(FAULTS, POLICIES, Handshake)])
def test_real_mcp_ends_as_the_simulation_does(fault, policy, handshake):
    real = play_over_mcp(Plan("train", fault, policy, handshake)).run
    simulated = run("train", faults=[fault], policy=policy)
    assert (real.outcome, real.after) == (simulated.outcome, simulated.after)
    assert real.report_true


def test_a_dropped_reply_times_out_and_the_cancellation_undoes_nothing():
    session = play_over_mcp(DROPPED)
    request, reply, cancellation = session.packets[-3:]
    assert [packet for packet in session.packets if packet.dropped] == [reply]
    assert cancellation.method == "notifications/cancelled"
    assert cancellation.json["params"]["requestId"] == request.json["id"] == reply.json["id"]
    assert "timed out" in cancellation.json["params"]["reason"]
    assert (session.run.outcome, session.run.database) == ("UNKNOWN", "CHANGED")
    assert tickets(session) == 1


def test_a_reissue_differs_only_in_its_request_id_and_books_twice():
    session = play_over_mcp(replace(DROPPED, policy=Policy.RETRY_NEW_ID))
    first, second = bookings(session)
    assert first["id"] != second["id"]
    assert first["params"] == second["params"]
    assert "operation_id" not in first["params"]["arguments"]
    assert tickets(session) == 2
    assert f"Possible duplicate: request-{first['id']}" in session.run.report.text


def test_our_own_operation_id_books_once_and_the_model_never_sees_it():
    session = play_over_mcp(replace(DROPPED, policy=Policy.RETRY_SAME_ID))
    assert [f["params"]["arguments"]["operation_id"] for f in bookings(session)] == ["op-1"] * 2
    assert (session.run.outcome, tickets(session)) == ("CONFIRMED", 1)
    assert "operation_id" not in json.dumps(transcript(Vendor.OPENAI, session.run.events))


def test_is_error_after_a_write_leaves_the_outcome_unknown():
    session = play_over_mcp(Plan("train", Fault.CRASH_AFTER_COMMIT))
    assert session.packets[-1].json["result"]["isError"] is True
    assert (session.run.outcome, tickets(session)) == ("UNKNOWN", 1)


def test_an_idempotent_hint_prevents_no_second_ticket():
    session = play_over_mcp(replace(DROPPED, policy=Policy.RETRY_NEW_ID, false_hint=True))
    assert '"idempotentHint":true' in client_log(session.packets)
    assert tickets(session) == 2


def test_a_receipt_signed_with_another_key_confirms_nothing(monkeypatch):
    monkeypatch.setattr(server, "KEY", b"another key")
    ended = play_over_mcp(Plan("train")).run
    assert (ended.outcome, ended.database) == ("UNKNOWN", "CHANGED")


def test_on_a_slow_server_only_the_dropped_request_times_out_and_after_its_write(monkeypatch):
    plan = replace(DROPPED, policy=Policy.RETRY_NEW_ID)
    usual, call_tool = play_over_mcp(plan), server.ToolServer.call_tool

    async def slowly(self, context, params):
        await anyio.sleep(3 * PATIENCE_SECONDS)
        return await call_tool(self, context, params)

    monkeypatch.setattr(server.ToolServer, "call_tool", slowly)
    slow = play_over_mcp(plan)
    assert slow == usual
    assert len(slow.run.every(TimedOut)) == 1


def test_sessions_at_the_same_time_do_not_meet():
    with ThreadPoolExecutor(8) as pool:
        sessions = list(pool.map(play_over_mcp, [DROPPED] * 16))
    assert sessions == [play_over_mcp(DROPPED)] * 16


def test_the_prompt_is_made_from_the_listed_tools(monkeypatch):
    reworded = replace(server.TOOLS["weather_current"], description="Said only by the server.")
    monkeypatch.setattr(server, "TOOLS", server.TOOLS | {reworded.name: reworded})
    tools = play_over_mcp(Plan()).run.every(Prompted)[0].prompt.tools
    assert tools[0].description == reworded.description
    assert [tool.name for tool in tools] == [
        "weather_current",
        "calculator_arithmetic",
        "search_trains",
        "check_seats",
        "book_ticket",
    ]


@pytest.mark.parametrize(("task", "vendor", "handshake"), [*product(TASKS, Vendor, Handshake)])
def test_the_model_sees_what_it_sees_without_mcp_but_for_names_and_more_tools(
    task, vendor, handshake
):
    plain, served = run(task), play_over_mcp(Plan(task, handshake=handshake)).run
    names = [f'"name": "{ended.final_tool.name}"' for ended in (plain, served)]
    without = json.loads(json.dumps(transcript(vendor, plain.events)).replace(*names))
    over_mcp = transcript(vendor, served.events)
    offered = over_mcp.pop("tools")
    assert all(tool in offered for tool in without.pop("tools"))
    assert over_mcp == without


@pytest.mark.parametrize("handshake", Handshake)
@pytest.mark.parametrize(
    ("fault", "policy", "statuses", "findings"),
    [
        ("none", "stop", ["answered"], []),
        ("drop_response", "stop", ["unknown"], []),
        ("drop_response", "retry_new_id", ["unknown", "answered"], ["possible_duplicate"]),
        ("drop_response", "retry_same_id", ["unknown", "answered"], []),
        ("crash_after_commit", "stop", ["error"], []),
        ("crash_after_commit", "retry_new_id", ["error", "answered"], ["possible_duplicate"]),
        ("crash_after_commit", "retry_same_id", ["error", "answered"], []),
    ],
)
def test_the_audit_reads_the_clients_log_and_agrees(fault, policy, statuses, findings, handshake):
    session = play_over_mcp(Plan("train", Fault(fault), Policy(policy), handshake))
    audited = audit(client_log(session.packets))
    assert [call.status for call in audited.calls] == ["answered", "answered", *statuses]
    assert [finding.kind for finding in audited.findings] == findings
    assert bool(findings) == (tickets(session) > 1)
