"""The tabs under the MCP exchange."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

import plotly.graph_objects as go
import streamlit as st

from core.agent import events as ev
from core.agent.history import Run
from core.agent.messages import Json
from core.agent.model.vendors import Vendor, message, tool_definitions
from core.agent.names import Fault, Policy
from core.agent.run import Setup, play
from core.agent.scenarios import SCENARIOS
from core.protocol.by_hand import call_by_hand
from core.protocol.records import Plan, client_log

from ...shared.labels import VENDORS
from ...widgets.charts import APP, DB, PLAIN, chart, figure
from ...widgets.controls import controls, menu, slider, text_box
from ...widgets.link import Link
from ...widgets.markup import View, macro
from ...widgets.own_text import example_or_own
from ...widgets.query import href
from ...widgets.tabs import Panel
from ...widgets.views import show
from .instrument import ending_of, session_of
from .settings import BOOKING, EXAMPLES, MAX_PLUGS, McpSettings
from .text import shortened

COMMAND = "did-it-happen-mcp"
Point = tuple[float, float]
APPS_AT, TOOLS_AT, HUB = 1.0, -1.0, (0.0, 0.0)
HUB_LOOK = {"bgcolor": "#5f5c69", "borderpad": 7, "font": {"color": "white", "size": 18}}
_view = partial(macro, "lessons/mcp/tabs.html")


def call_a_tool(link: Link[McpSettings]) -> None:
    """The visitor types the arguments, so nothing here is cached."""
    _, tool, arguments = EXAMPLES[link.settings.call]
    labels = {name: label for name, (label, _, _) in EXAMPLES.items()}
    example = json.dumps(arguments, ensure_ascii=False)
    examples, own, typed = example_or_own(link, "Start from", labels, link.bind("call"), example)
    box = text_box(f"Arguments of {tool}, as JSON. Edit, then press Enter", own)
    controls(link, examples, box, key="mcp-call")
    exchange = call_by_hand(tool, typed, link.settings.handshake)
    request, response = shortened(exchange.request), shortened(exchange.response)
    show(_view("exchange")(request, response, exchange.database), key="exchange")


def why_a_standard(link: Link[McpSettings]) -> None:
    controls(
        link,
        slider("Applications", link.bind("apps"), 1, MAX_PLUGS),
        slider("Tools", link.bind("tools"), 1, MAX_PLUGS),
        key="plugs",
    )
    m, n = link.settings.apps, link.settings.tools
    apps, tools = _row(m, APPS_AT), _row(n, TOOLS_AT)
    pairs = [(app, tool) for app in apps for tool in tools]
    plugs = [(end, HUB) for end in apps + tools]
    show(_view("plugs")(len(pairs), len(plugs)), key="plugs")
    left, right = st.columns(2)
    with left:
        show(_view("sum")("By hand", f"{m} × {n} = {len(pairs)}"), key="pairs-sum")
        says = "A line joins every application to every tool. Each line is code that someone wrote."
        chart(_picture(apps, tools, pairs), key="pairs", says=says)
    with right:
        show(_view("sum")("With MCP", f"{m} + {n} = {len(plugs)}"), key="hub-sum")
        drawn = _picture(apps, tools, plugs)
        drawn.add_annotation(x=0, y=0, text="<b>MCP</b>", showarrow=False, **HUB_LOOK)
        says = "Each has one line, to MCP: a shared rule, not a machine in the middle."
        chart(drawn, key="hub", says=says)


def _row(count: int, height: float) -> list[Point]:
    return [((2 * index + 1) / count - 1, height) for index in range(count)]


def _picture(apps: list[Point], tools: list[Point], wires: list[tuple[Point, Point]]) -> go.Figure:
    # One trace draws every wire: a None lifts the pen.
    xs, ys = ([v for a, b in wires for v in (a[axis], b[axis], None)] for axis in (0, 1))
    hidden = {"visible": False, "fixedrange": True}
    return figure(
        [
            go.Scatter(x=xs, y=ys, mode="lines", line={"color": PLAIN}, showlegend=False),
            _ends(apps, "Application", APP, "square"),
            _ends(tools, "Tool", DB, "circle"),
        ],
        height=260,
        margin={"l": 0, "r": 0, "t": 0, "b": 0},
        legend={"orientation": "h", "x": 0.5, "xanchor": "center", "y": 0, "font": {"size": 16}},
        xaxis=hidden | {"range": [-1, 1]},
        yaxis=hidden | {"range": [-1.25, 1.25]},
        hovermode=False,
    )


def _ends(points: list[Point], name: str, colour: str, symbol: str) -> go.Scatter:
    xs, ys = zip(*points, strict=True)
    marker = {"color": colour, "symbol": symbol, "size": 28}
    return go.Scatter(x=xs, y=ys, name=name, mode="markers", marker=marker)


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
    plain = play(Setup(SCENARIOS[settings.task]))
    served = session_of(Plan(settings.task, handshake=settings.handshake)).run
    names = plain.final_tool.name, served.final_tool.name
    without, over_mcp = _seen(settings.format, plain), _seen(settings.format, served)
    pairs = [
        Pair(title, seen, over_mcp[title], _renamed(seen, *names) == over_mcp[title])
        for title, seen in without.items()
    ]
    extra = len(served.every(ev.Prompted)[0].prompt.tools) - len(plain.scenario.tools)
    page, to = "tool call", href("tool-call", scenario=settings.task, format=settings.format)
    if len(plain.scenario.tools) > 1:
        page, to = "agent loop", href("agent-loop")
    show(SidesView(pairs, names, extra, page, to).html(), key="sides")


def _seen(vendor: Vendor, run: Run) -> dict[str, Json]:
    prompt = run.every(ev.Prompted)[0].prompt
    position = [tool.name for tool in prompt.tools].index(run.final_tool.name)
    return {
        "The tool in the prompt": tool_definitions(vendor, prompt)[position],
        "The model’s request": message(vendor, run.every(ev.Proposed)[-1].call),
        "The result in the prompt": message(vendor, run.every(ev.Returned)[-1].result),
    }


def _renamed(seen: Json, old: str, new: str) -> object:
    return json.loads(json.dumps(seen).replace(f'"name": "{old}"', f'"name": "{new}"'))


def false_comforts(link: Link[McpSettings]) -> None:
    booking = partial(Plan, BOOKING, handshake=link.settings.handshake)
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
    show(_view("false_comforts")(cases), key="comforts")


def every_frame(link: Link[McpSettings]) -> None:
    packets = session_of(link.settings.plan).packets
    show(_view("log")(packets), key="log")
    if not link.view.present:
        label = "Download the client’s log, for the audit page"
        st.download_button(label, client_log(packets), "mcp.jsonl", on_click="ignore")


def own_client(_link: Link[McpSettings]) -> None:
    settings = {"mcpServers": {"did-it-happen": {"command": COMMAND}}}
    show(_view("own_client")(COMMAND, settings), key="own-client")


PANELS: dict[str, Panel[McpSettings]] = {
    "why": ("Why a standard?", why_a_standard),
    "call": ("Call a tool yourself", call_a_tool),
    "model": ("The model’s side", models_side),
    "promises": ("What MCP does not promise", false_comforts),
    "frames": ("Every frame", every_frame),
    "client": ("Use your own client", own_client),
}
