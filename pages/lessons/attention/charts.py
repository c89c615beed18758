"""The attention page's two charts."""

import plotly.graph_objects as go

from core.predict.examples import BANK_PAIRS
from core.predict.recorded import RECORDED
from core.predict.results import AttentionMaps, WordInContext

from ...widgets.charts import MODEL, PLAIN, chart, figure


def first_token(maps: AttentionMaps) -> None:
    shares = maps.first_token_share.mean(axis=1)
    chart(
        figure(
            [go.Bar(x=list(range(1, len(shares) + 1)), y=shares, marker_color=MODEL)],
            height=280,
            xaxis={"title": "Layer"},
            yaxis={"title": "To the first token", "tickformat": ".0%", "range": [0, 1]},
        ),
        key="sink-chart",
        says=f"The mean of each layer’s heads. It is lowest in layer {shares.argmin() + 1} "
        f"({shares.min():.0%}) and highest in layer {shares.argmax() + 1} ({shares.max():.0%}).",
    )


def by_layer(word: WordInContext) -> None:
    pair = BANK_PAIRS["control"]
    control = RECORDED.word_in_context(*pair).cosines
    dashed = {"color": PLAIN, "dash": "dash"}
    chart(
        figure(
            [
                go.Scatter(
                    y=word.cosines, name="These sentences", line={"color": MODEL, "width": 4}
                ),
                go.Scatter(y=control, name="Control: two money banks", line=dashed),
            ],
            height=300,
            xaxis={"title": "Layers passed"},
            yaxis={"title": "Cosine"},
        ),
        key="bank-chart",
        says=f"Any two sentences move a word a little, so compare a control with one meaning: "
        f"“{pair[0]}” and “{pair[1]}”. There “bank” ends at {control[-1]:.2f}. {RECORDED.origin}.",
    )
