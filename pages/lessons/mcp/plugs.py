"""Why a standard: every pair wired by hand, against one plug each."""

from functools import partial

import plotly.graph_objects as go
import streamlit as st

from ...widgets.charts import APP, DB, PLAIN, chart, figure
from ...widgets.controls import controls
from ...widgets.link import Link
from ...widgets.markup import macro
from ...widgets.views import show
from .settings import MAX_PLUGS, McpSettings

Point = tuple[float, float]
APPS_AT, TOOLS_AT, HUB = 1.0, -1.0, (0.0, 0.0)
HUB_LOOK = {"bgcolor": "#5f5c69", "borderpad": 7, "font": {"color": "white", "size": 18}}
_view = partial(macro, "lessons/mcp/panels.html")


def why_a_standard(link: Link[McpSettings]) -> None:
    with controls("plugs"):
        st.slider("Applications", 1, MAX_PLUGS, **link.bind("apps"))
        st.slider("Tools", 1, MAX_PLUGS, **link.bind("tools"))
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
