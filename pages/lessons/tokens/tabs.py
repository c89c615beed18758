"""What the model does with the tokens, one tab at a time."""

from functools import partial
from typing import Any

from core.predict.examples import WORD_ORDER
from core.predict.models import MAX_INSPECTED_TOKENS
from core.predict.recorded import RECORDED
from core.predict.results import Pass, Stage

from ...shared.model import ask
from ...widgets.link import Link
from ...widgets.markup import macro
from ...widgets.stepper import Frame, stepper
from ...widgets.tabs import Panel
from ...widgets.views import show
from .instrument import Here, tokenized, view
from .settings import TokenSettings

NAMES = {
    "tokenize": "Tokens",
    "embed": "Vectors",
    "layers": "Layers",
    "logits": "Logits",
    "softmax": "Softmax",
    "choose": "Choice",
}


def six_stages(text: str, link: Link[Any]) -> None:
    if not (answer := ask(lambda model: model.passes(text), key="stages")):
        return
    view, layers = macro("lessons/tokens/view.html", "frame"), RECORDED.size().layers
    frames = [
        Frame(
            view(this, stage, number, NAMES, answer.origin),
            _caption(this, stage, number, layers),
            (stage.name,),
        )
        for number, this in enumerate(answer.result, 1)
        for stage in this.stages
    ]
    stepper(link, frames, layout="pass")


def _caption(this: Pass, stage: Stage, number: int, layers: int) -> str:
    size = stage.shape[-1]
    return {
        "tokenize": f"The text is cut into tokens, {size} in all. Each has an id."
        if number == 1
        else f"Back to the start. The text is one token longer: {size} ids.",
        "embed": f"Each id picks one row of a learned table: a vector of {size} numbers.",
        "layers": f"{layers} layers mix context into each vector. The shape stays the same.",
        "logits": f"The last vector gives a score to each of the {size:,} tokens.",
        "softmax": "Softmax turns the scores into probabilities that add up to 100%.",
        "choose": f"The likeliest token, “{this.chosen.shown}”, is added to the text.",
    }[stage.name]


def next_ids(text: str, link: Here) -> None:
    if text and (answer := tokenized(text, "ids")):
        pairs = dict(zip(answer.result.tokens, answer.result.next_ids, strict=True))
        show(view("next_ids")(list(pairs.items()), answer.origin), key="ids")


def vectors(text: str, link: Here) -> None:
    if answer := ask(lambda model: model.embeddings(text), key="vectors"):
        show(view("vectors")(*answer, MAX_INSPECTED_TOKENS), key="vectors")


def vector_map(text: str, link: Here) -> None:
    from .charts import draw_map  # Plotly loads only for this tab

    if answer := ask(lambda model: model.embeddings(text), key="map"):
        draw_map(*answer)


def word_order(text: str, link: Here) -> None:
    show(view("order")(RECORDED.word_order(*WORD_ORDER), RECORDED.origin), key="order")


def wrong_vocabulary(text: str, link: Here) -> None:
    if text and (answer := tokenized(text, "vocabulary")):
        show(view("misread")(*answer, RECORDED.size().width), key="vocabulary")


TABS = {
    "ids": ("Ids have no meaning", next_ids),
    "vectors": ("From id to vector", vectors),
    "map": ("A map of vectors", vector_map),
    "order": ("Word order", word_order),
    "vocabulary": ("The wrong vocabulary", wrong_vocabulary),
    "stages": ("From text to next token", six_stages),
}


def panels_for(text: str) -> dict[str, Panel[TokenSettings]]:
    return {tab: (label, partial(draw, text)) for tab, (label, draw) in TABS.items()}
