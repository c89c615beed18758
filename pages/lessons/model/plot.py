"""A chart that is a lesson's result: masked until the reveal, and larger on a projector."""

from collections.abc import Sequence
from typing import Any

import streamlit as st

from ...widgets.charts import chart, figure
from ...widgets.link import Link

LARGE = {"size": 22}


def plot(link: Link[Any], traces: Sequence[Any], *, key: str, says: str, **layout: Any) -> None:
    drawn = figure(traces, **layout)
    if link.view.present:  # Streamlit's theme sizes each of these, so `font` alone is not enough
        drawn.layout.height += 50
        axis = {"tickfont": LARGE, "title": {"font": LARGE}}
        drawn.update_layout(font=LARGE, legend={"font": LARGE}, xaxis=axis, yaxis=axis)
    with st.container(key=f"masked-{key}"):
        chart(drawn, key=key, says=says)
