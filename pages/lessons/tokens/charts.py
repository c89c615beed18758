"""The text's vectors and their nearest neighbours, flattened onto a map."""

import numpy as np
import plotly.graph_objects as go

from core.predict.results import Embeddings
from core.predict.tokens import Token

from ...widgets.charts import MODEL, PLAIN, chart, figure, literal

Points = dict[Token, tuple[float, float]]
LABEL_ROOM = (0.1, 0.08)  # as shares of the map's width and height


def draw_map(embeddings: Embeddings, origin: str) -> None:
    entries = embeddings.entries
    own = {entry.token: entry.point for entry in entries}
    near = {n.token: n.point for entry in entries for n in entry.neighbours if n.token not in own}
    labelled = _with_room(own | near)
    # None lifts the pen between one spoke and the next.
    ends = [end for e in entries for n in e.neighbours for end in (e.point, n.point, (None, None))]
    x, y = zip(*ends, strict=True)
    faint = {"line": {"color": PLAIN, "width": 1}, "opacity": 0.3, "hoverinfo": "skip"}
    hidden = {"showticklabels": False, "showgrid": False, "zeroline": False}
    chart(
        figure(
            [
                go.Scatter(x=x, y=y, mode="lines", showlegend=False, **faint),
                _dots(near, labelled, "Their nearest neighbours", PLAIN, 7),
                _dots(own, labelled, "The text’s tokens", MODEL, 14),
            ],
            height=420,
            xaxis=hidden,
            yaxis=hidden,
        ),
        key="map",
        says=f"Tokens that are used alike lie close together, such as “{entries[0].token.shown}” "
        f"and “{entries[0].neighbours[0].token.shown}”. Each vector has {len(entries[0].vector)} "
        f"numbers. The map keeps the two directions of greatest spread (PCA), which hold "
        f"{embeddings.variance_on_map:.0%} of it. The axes have no meaning. A crowded dot has no "
        f"label: “From id to vector” lists them all. {origin}.",
    )


def _with_room(points: Points) -> set[Token]:
    """The tokens whose labels overlap no earlier one."""
    room = np.ptp(list(points.values()), axis=0) * LABEL_ROOM
    placed: Points = {}
    for token, point in points.items():
        if all((abs(np.subtract(point, other)) > room).any() for other in placed.values()):
            placed[token] = point
    return set(placed)


def _dots(points: Points, labelled: set[Token], name: str, colour: str, size: int) -> go.Scatter:
    return go.Scatter(
        x=[x for x, _ in points.values()],
        y=[y for _, y in points.values()],
        text=[literal(token.shown) if token in labelled else "" for token in points],
        hovertext=[literal(token.shown) for token in points],
        hoverinfo="text",
        mode="markers+text",
        textposition="top center",
        cliponaxis=False,
        textfont={"color": MODEL, "weight": "bold"} if colour == MODEL else {},
        marker={"color": colour, "size": size},
        name=name,
    )
