"""The tabs under the MCP exchange."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

import streamlit as st
from markupsafe import Markup

from core.agent import events as ev
from core.agent.history import Run
from core.agent.messages import Json
from core.agent.model.vendors import Vendor, message, tool_definitions
from core.agent.names import Fault, Policy
from core.agent.run import Setup, play
from core.agent.scenarios import SCENARIOS
from core.protocol.by_hand import call_by_hand
from core.protocol.records import Handshake, Plan, client_log

from ...shared.labels import VENDORS
from ...widgets.controls import controls, menu, slider, text_box
from ...widgets.link import Link
from ...widgets.markup import View, macro
from ...widgets.own_text import example_or_own
from ...widgets.query import href
from ...widgets.tabs import Panel
from ...widgets.views import show
from .instrument import ending_of, for_everyone, session_of
from .settings import BOOKING, EXAMPLES, MAX_PLUGS, Example, McpSettings
from .text import shortened

COMMAND = "did-it-happen-mcp"
# A client starts it in a folder of its own choice, so the log's path must not be relative.
ARGUMENTS = ["--fault", "drop_response", "--log", "~/run.jsonl"]
_view = partial(macro, "lessons/mcp/tabs.html")


def call_a_tool(link: Link[McpSettings]) -> None:
    _, tool, arguments = EXAMPLES[link.settings.call]
    labels = {name: label for name, (label, _, _) in EXAMPLES.items()}
    example = json.dumps(arguments, ensure_ascii=False)
    examples, own, typed = example_or_own(link, "Start from", labels, link.bind("call"), example)
    box = text_box(f"Arguments of {tool}, as JSON. Edit, then press Enter", own)
    controls(link, examples, box, key="mcp-call")
    call, handshake = link.settings.call, link.settings.handshake
    shown = _example(call, handshake) if typed == example else _exchange(tool, typed, handshake)
    show(shown, key="exchange")


def _exchange(tool: str, arguments: str, handshake: Handshake) -> Markup:
    """A visitor may have typed the arguments, so this is not cached."""
    call = call_by_hand(tool, arguments, handshake)
    return _view("exchange")(shortened(call.request), shortened(call.response), call.database)


@for_everyone
def _example(call: Example, handshake: Handshake) -> Markup:
    _, tool, arguments = EXAMPLES[call]
    return _exchange(tool, json.dumps(arguments), handshake)


def why_a_standard(link: Link[McpSettings]) -> None:
    controls(
        link,
        slider("Applications", link.bind("apps"), 1, MAX_PLUGS),
        slider("Tools", link.bind("tools"), 1, MAX_PLUGS),
        key="plugs",
    )
    show(_plugs(link.settings.apps, link.settings.tools), key="plugs")


@for_everyone
def _plugs(apps: int, tools: int) -> Markup:
    return _view("plugs")(_spread(apps), _spread(tools))


def _spread(count: int) -> list[str]:
    """Even places across a picture."""
    return [f"{(index + 0.5) / count:.1%}" for index in range(count)]


@dataclass(frozen=True)
class Pair:
    title: str
    plain: Json
    over_mcp: Json
    same: bool  # once the tool has the same name


@dataclass(frozen=True)
class SidesView(View):
    drawn_by = "lessons/mcp/tabs.html", "sides"
    pairs: Sequence[Pair]
    names: tuple[str, str]  # the tool's, without MCP and with it
    extra: int  # tools that the server lists besides
    page: str
    elsewhere: str  # a link to that page


def models_side(link: Link[McpSettings]) -> None:
    """The model's side of one task, played without MCP and with it."""
    settings = link.settings
    controls(link, menu("The model’s API", VENDORS, link.bind("format")), key="format")
    show(_sides(settings.task, settings.handshake, settings.format), key="sides")


@for_everyone
def _sides(task: str, handshake: Handshake, vendor: Vendor) -> Markup:
    plain = play(Setup(SCENARIOS[task]))
    served = session_of(Plan(task, handshake=handshake)).run
    names = plain.final_tool.name, served.final_tool.name
    without, over_mcp = _seen(vendor, plain), _seen(vendor, served)
    pairs = [
        Pair(title, seen, over_mcp[title], _renamed(seen, *names) == over_mcp[title])
        for title, seen in without.items()
    ]
    extra = len(served.every(ev.Prompted)[0].prompt.tools) - len(plain.scenario.tools)
    page, to = "tool call", href("tool-call", scenario=task, format=vendor)
    if len(plain.scenario.tools) > 1:
        page, to = "agent loop", href("agent-loop")
    return SidesView(pairs, names, extra, page, to).html()


def _seen(vendor: Vendor, run: Run) -> dict[str, Json]:
    prompt = run.every(ev.Prompted)[0].prompt
    position = [tool.name for tool in prompt.tools].index(run.final_tool.name)
    return {
        "The tool in the prompt": tool_definitions(vendor, prompt)[position],
        "The model’s request": message(vendor, run.every(ev.Proposed)[-1].turn),
        "The result in the prompt": message(vendor, run.every(ev.Returned)[-1].result),
    }


def _renamed(seen: Json, old: str, new: str) -> object:
    return json.loads(json.dumps(seen).replace(f'"name": "{old}"', f'"name": "{new}"'))


def false_comforts(link: Link[McpSettings]) -> None:
    show(_comforts(link.settings.handshake), key="comforts")


@for_everyone
def _comforts(handshake: Handshake) -> Markup:
    booking = partial(Plan, BOOKING, handshake=handshake)
    plans = {
        "cancel": booking(Fault.DROP_RESPONSE),
        "error": booking(Fault.CRASH_AFTER_COMMIT),
        "hint": booking(Fault.DROP_RESPONSE, Policy.RETRY_NEW_ID, false_hint=True),
    }
    frames = {name: [p.json for p in session_of(plan).packets] for name, plan in plans.items()}
    listed = next(f["result"]["tools"] for f in frames["hint"] if "tools" in f.get("result", {}))
    hinted = next(tool for tool in listed if tool["name"] == "book_ticket")
    quoted = {
        "cancel": {name: frames["cancel"][-1][name] for name in ("method", "params")},
        "error": {name: frames["error"][-1]["result"][name] for name in ("isError", "content")},
        "hint": {name: hinted[name] for name in ("name", "annotations")},
    }
    quoted["cancel"]["params"].pop("_meta", None)
    cases = [(n, quoted[n], session_of(plan).run, ending_of(plan)) for n, plan in plans.items()]
    return _view("false_comforts")(cases)


def every_frame(link: Link[McpSettings]) -> None:
    shown, log = _log(link.settings.plan)
    show(shown, key="log")
    if not link.view.present:
        label = "Download the client’s log, for the audit page"
        st.download_button(label, log, "mcp.jsonl", on_click="ignore")


@for_everyone
def _log(plan: Plan) -> tuple[Markup, str]:
    packets = session_of(plan).packets
    return _view("log")(packets), client_log(packets)


def own_client(_link: Link[McpSettings]) -> None:
    settings = {"mcpServers": {"did-it-happen": {"command": COMMAND, "args": ARGUMENTS}}}
    show(_view("own_client")(COMMAND, settings), key="own-client", kind="settingsToCopy")


PANELS: dict[str, Panel[McpSettings]] = {
    "why": ("Why a standard?", why_a_standard),
    "call": ("Call a tool yourself", call_a_tool),
    "model": ("The model’s side", models_side),
    "promises": ("What MCP does not promise", false_comforts),
    "frames": ("Every frame", every_frame),
    "client": ("Use your own client", own_client),
}
