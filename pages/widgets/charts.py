"""Plotly charts with one look. Import this only where a chart is drawn."""

import html
from collections.abc import Sequence
from typing import Any

import plotly.graph_objects as go
import streamlit as st

from .link import presenting
from .markup import macro
from .views import show

# Mid-tones of the meaning colours: the server cannot know which theme is on.
MODEL, APP, DB, UNSURE, BAD, PLAIN = (
    "#7c5cf0",
    "#14968a",
    "#3b82d6",
    "#cf8a16",
    "#dc4747",
    "#8a8794",
)
LEGEND = {"orientation": "h", "x": 0, "y": 1, "yanchor": "bottom"}
LARGE = {"size": 20}


def figure(traces: Sequence[Any], *, height: int = 320, **layout: Any) -> go.Figure:
    shared: dict[str, Any] = {
        # The browser applies Streamlit's theme. Plotly's own costs more than the chart.
        "template": {"layout": {}},
        "height": height,
        "margin": {"l": 10, "r": 10, "t": 30, "b": 10},
        "legend": LEGEND,
        "font": {"size": 14},
        "dragmode": False,
    }
    if presenting():  # Streamlit's theme sizes each of these, so `font` alone is not enough
        shared |= {"font": LARGE, "legend": LEGEND | {"font": LARGE}}
        for axis in ("xaxis", "yaxis"):
            given = layout.get(axis, {})
            title = {"text": given.get("title"), "font": LARGE}
            layout[axis] = {"tickfont": LARGE, **given, "title": title}
    return go.Figure(list(traces), shared | layout)


def literal(text: str) -> str:
    """Plotly reads labels as markup, and %{...} in them as a template."""
    return html.escape(text, quote=False).replace("%{", "%\u200b{")


def labelled_axis(labels: Sequence[str], **axis: Any) -> dict[str, Any]:
    """Plot by index against this axis: Plotly would merge equal labels and reorder numeric ones."""
    ticks = {"tickvals": list(range(len(labels))), "ticktext": [literal(text) for text in labels]}
    return {"tickmode": "array", **ticks, **axis}


def chart(drawn: go.Figure, *, key: str, says: str) -> None:
    """Draw a chart, with the sentence that stands in for it."""
    # By this key, streamlit.css draws a placeholder while Plotly's script loads.
    st.plotly_chart(drawn, key=f"chart-{key}", config={"displayModeBar": False})
    show(macro("widgets/templates/parts.html", "chart_text")(says), key=f"{key}-text")
