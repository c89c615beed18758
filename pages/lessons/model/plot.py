"""A chart that is a lesson's result: masked until the reveal, and larger on a projector."""

from collections.abc import Sequence
from typing import Any

import streamlit as st

from ...widgets.charts import chart, figure
from ...widgets.link import Link


def plot(link: Link[Any], traces: Sequence[Any], *, key: str, says: str, **layout: Any) -> None:
    size: dict[str, Any] = {"font": {"size": 18}} if link.view.present else {}
    with st.container(key=f"masked-{key}"):
        chart(figure(traces, **size, **layout), key=key, says=says)
