"""What the model does with the tokens, one tab at a time."""

from dataclasses import dataclass
from functools import partial

from core.predict.examples import WORD_ORDER
from core.predict.models import MAX_INSPECTED_TOKENS
from core.predict.recorded import RECORDED
from core.predict.results import Pass, Stage

from ...shared.model import ask
from ...widgets.link import Link
from ...widgets.markup import View, macro
from ...widgets.stepper import Frame, stepper
from ...widgets.tabs import Panel
from ...widgets.views import show
from .instrument import tokenized
from .settings import TokenSettings
from .text import STAGE_NAMES, stage_caption

_view = partial(macro, "lessons/tokens/tabs.html")


@dataclass(frozen=True)
class PassStageView(View):
    drawn_by = "lessons/tokens/tabs.html", "frame"
    this: Pass
    stage: Stage
    number: int  # of the pass, from 1
    names: dict[str, str]
    source: str


def next_ids(text: str, link: Link[TokenSettings]) -> None:
    if text and (answer := tokenized(text, "ids")):
        pairs = dict(zip(answer.result.tokens, answer.result.next_ids, strict=True))
        show(_view("next_ids")(list(pairs.items()), answer.origin), key="ids")


def vectors(text: str, link: Link[TokenSettings]) -> None:
    if answer := ask(lambda model: model.embeddings(text), key="vectors"):
        show(_view("vectors")(*answer, MAX_INSPECTED_TOKENS), key="vectors")


def vector_map(text: str, link: Link[TokenSettings]) -> None:
    from .charts import draw_map  # Plotly loads only for this tab

    if answer := ask(lambda model: model.embeddings(text), key="map"):
        draw_map(*answer)


def word_order(text: str, link: Link[TokenSettings]) -> None:
    show(_view("order")(RECORDED.word_order(*WORD_ORDER), RECORDED.origin), key="order")


def wrong_vocabulary(text: str, link: Link[TokenSettings]) -> None:
    if text and (answer := tokenized(text, "vocabulary")):
        show(_view("misread")(*answer, RECORDED.size().width), key="vocabulary")


def six_stages(text: str, link: Link[TokenSettings]) -> None:
    if not (answer := ask(lambda model: model.passes(text), key="stages")):
        return
    frames, layers = [], RECORDED.size().layers
    for number, this in enumerate(answer.result, 1):
        for stage in this.stages:
            view = PassStageView(
                this=this, stage=stage, number=number, names=STAGE_NAMES, source=answer.origin
            )
            caption = stage_caption(this, stage, number, layers)
            frames.append(Frame(view.html(), caption, (stage.name,)))
    stepper(link, frames, layout="pass")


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
