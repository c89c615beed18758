"""A question's votes, with each asking beside the others."""

import textwrap

import plotly.graph_objects as go

from ...classroom.results import Result
from ...widgets.charts import LARGE, LEGEND, MODEL, PLAIN, figure, labelled_axis, literal
from ...widgets.link import presenting

LABEL_WIDTH = 22  # in characters; a phone has room for no more beside its bars
_PATTERNS = ("", "/", ".", "x")  # for the earlier askings, which are all grey


def votes(result: Result) -> go.Figure:
    bet, askings = result.bet, result.askings
    font = LARGE if presenting() else {"size": 15}
    bars = [
        go.Bar(
            name=asking.name,
            orientation="h",
            x=asking.shares,
            y=list(range(len(bet.options))),
            text=[
                f"{n} ({share:.0%})" for n, share in zip(asking.votes, asking.shares, strict=True)
            ],
            textposition="outside",
            textfont=font,
            constraintext="none",
            cliponaxis=False,
            hoverinfo="skip",
            marker={"color": MODEL}
            if asking is askings[-1]
            else {"color": PLAIN, "pattern": {"shape": _PATTERNS[index % len(_PATTERNS)]}},
        )
        for index, asking in enumerate(askings)
    ]
    labels = [f"{'✓ ' * (option.id == bet.answer)}{option.label}" for option in bet.options]
    lines = [textwrap.wrap(label, LABEL_WIDTH) for label in labels]
    ticks = ["<br>".join(map(literal, wrapped)) for wrapped in lines]
    row = max(24 * len(askings), 20 * max(map(len, lines))) * (1.5 if presenting() else 1) + 14
    return figure(
        bars,
        height=round(len(labels) * row) + 50,
        barmode="group",
        showlegend=len(askings) > 1,
        legend=LEGEND | {"traceorder": "normal", "font": font},
        margin={"l": 10, "r": 5 * font["size"] + 10, "t": 30 if len(askings) > 1 else 5, "b": 5},
        xaxis={"range": [0, 1], "visible": False},
        yaxis=labelled_axis(
            labels, ticktext=ticks, tickfont=font, autorange="reversed", automargin=True
        ),
    )
