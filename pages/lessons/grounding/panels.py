"""The tabs under the instrument."""

from functools import partial

import streamlit as st

from core.grounding.demo.pipeline import Retrieval, score
from core.grounding.demo.rates import QUESTIONS, wrong_answers_shown
from core.grounding.demo.topics import TOPICS

from ...widgets.controls import controls
from ...widgets.markup import macro
from ...widgets.query import href
from ...widgets.shell import Panel
from ...widgets.views import show
from .content import RETRIEVALS
from .edits import Here
from .fooling import fool_the_checker
from .settings import GroundingSettings

_view = partial(macro, "lessons/grounding/panels.html")
DEFENCES = ("No defence", "+ a prompt line", "+ a self-check", "+ checks in code")


def better_retrieval(link: Here) -> None:
    topic = link.settings.topic
    scores = {mode: score(TOPICS[topic], mode) for mode in Retrieval}
    run = partial(href, "grounding", topic=topic, reply="scripted")
    show(_view("retrieval")(TOPICS[topic].questions, scores, RETRIEVALS, run), key="retrieval")


def asking_nicely(link: Here) -> None:
    # Imported here, so that Plotly loads only when this tab opens.
    import plotly.graph_objects as go

    from ...widgets.charts import BAD, UNSURE, chart, figure, labelled_axis

    show(_view("asking")(), key="asking")
    with controls("rates"):
        slider = partial(st.slider, format="%d%%")
        slider("Answers that are wrong", 1, 30, **link.bind("wrong"))
        slider("A prompt line or a self-check removes", 0, 95, **link.bind("removed"))
        slider("Wrong answers that break a rule", 0, 100, **link.bind("breaking"))
    settings = link.settings
    rows = wrong_answers_shown(
        settings.wrong / 100, settings.removed / 100, settings.breaking / 100
    )
    bar = partial(go.Bar, orientation="h", hoverinfo="skip")
    totals = [_count(row.total) for row in rows]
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


def _count(answers: float) -> str:
    return f"{answers:.3g}"


def remedies(link: Here) -> None:
    show(_view("remedies")(), key="remedies")


PANELS: dict[str, Panel[GroundingSettings]] = {
    "fool": ("Fool the checker", fool_the_checker),
    "retrieval": ("Better retrieval", better_retrieval),
    "prompt": ("Why not just ask the model?", asking_nicely),
    "remedies": ("Make it rarer, or catch it", remedies),
}
