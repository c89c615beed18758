"""How many wrong answers each defence lets through."""

from functools import partial

import plotly.graph_objects as go

from core.grounding.demo.rates import QUESTIONS, wrong_answers_shown

from ...widgets.charts import BAD, UNSURE, chart, figure, labelled_axis
from .settings import GroundingSettings
from .text import DEFENCES


def wrong_answers(settings: GroundingSettings) -> None:
    rows = wrong_answers_shown(
        settings.wrong / 100, settings.removed / 100, settings.breaking / 100
    )
    bar = partial(go.Bar, orientation="h", hoverinfo="skip")
    totals = [f"{row.total:.3g}" for row in rows]
    bars = [
        bar(x=[r.subtle for r in rows], name="Break no rule", marker_color=UNSURE),
        bar(
            x=[row.breaking for row in rows],
            name="Break a rule",
            marker={"color": BAD, "pattern_shape": "/"},
            text=totals,
            textposition="outside",
            textfont_size=18,
        ),
    ]
    title = f"Wrong answers shown per {QUESTIONS:,} questions"
    chart(
        figure(
            bars,
            height=280,
            barmode="stack",
            xaxis={"title": title, "range": [0, 1.15 * rows[0].total]},
            yaxis=labelled_axis(DEFENCES, autorange="reversed", tickfont={"size": 16}),
        ),
        key="rates-chart",
        says=f"Of {QUESTIONS:,} questions, {totals[0]} get a wrong answer. A prompt line leaves "
        f"{totals[1]}, and a self-check leaves {totals[2]}. Code stops every one that breaks a "
        f"rule, and leaves {totals[3]}. This is arithmetic on your rates, not a measurement.",
    )
