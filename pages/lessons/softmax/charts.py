"""The softmax page's two charts."""

import numpy as np
import plotly.graph_objects as go

from core.predict.sampling import draw, greedy
from core.predict.softmax import softmax

from ...widgets.charts import MODEL, PLAIN, chart, figure, labelled_axis, literal
from .settings import SoftmaxSettings

DASHES = ("solid", "dash", "dot", "dashdot", "longdash", "longdashdot")


def against_temperature(settings: SoftmaxSettings) -> None:
    span = np.geomspace(min(0.1, settings.temperature), max(10, settings.temperature), 80)
    shares = softmax(np.array(settings.logits) / span[:, None]).T
    # Every line is the model's, so all are violet. The dash tells them apart.
    lines = [
        go.Scatter(
            x=span,
            y=line,
            name=literal(name),
            line={"color": MODEL, "dash": DASHES[i % len(DASHES)], "width": 3 - i // 6 * 1.5},
        )
        for i, (name, line) in enumerate(zip(settings.names, shares, strict=True))
    ]
    now = {"type": "line", "x0": settings.temperature, "x1": settings.temperature, "y0": 0, "y1": 1}
    best = int(np.argmax(settings.logits))
    chart(
        figure(
            lines,
            xaxis={"title": "Temperature", "type": "log", "tickvals": [0.01, 0.1, 0.5, 1, 2, 10]},
            yaxis={"title": "Probability", "tickformat": ".0%"},
            shapes=[now | {"line": {"color": PLAIN}}],
        ),
        key="temperature-chart",
        says=f"“{settings.names[best]}” goes from {shares[best, 0]:.0%} at temperature {span[0]:g} "
        f"to {shares[best, -1]:.0%} at {span[-1]:g}. The lines never cross: temperature changes "
        "the gaps, not the order. The grey line is your setting. Computed here.",
    )


def against_expected(settings: SoftmaxSettings) -> None:
    expected = settings.trimmed
    counts = np.bincount(draw(expected, settings.draws, settings.seed), minlength=len(expected))
    drawn, best = counts / settings.draws, greedy(expected)
    trimmed = " Your top-k, top-p and min-p apply." if (expected == 0).any() else ""
    chart(
        figure(
            [
                go.Bar(y=drawn, name="Drawn", marker_color=MODEL, text=counts),
                go.Bar(y=expected, name="Expected", marker_color=PLAIN),
            ],
            xaxis=labelled_axis(settings.names),
            yaxis={"title": "Share of the draws", "tickformat": ".0%"},
        ),
        key="draws-chart",
        says=f"“{settings.names[best]}” came up {counts[best]:,} of {settings.draws:,} times "
        f"({drawn[best]:.2%}), and {expected[best]:.2%} was expected. More draws tend to come "
        f"closer.{trimmed} Computed here.",
    )
