"""Attention in the real model, one tab at a time."""

from dataclasses import dataclass
from functools import partial

from core.predict.examples import MISREAD, SENTENCES, TEAMS
from core.predict.models import MAX_INSPECTED_TOKENS
from core.predict.recorded import RECORDED
from core.predict.results import AttentionMaps, Size

from ...shared.model import ask
from ...widgets.controls import Field, controls, menu, slider, text_box
from ...widgets.link import Link
from ...widgets.markup import View, macro
from ...widgets.own_text import example_or_own, own_text
from ...widgets.tabs import Panel
from ...widgets.views import show
from .settings import SIZE, AttentionSettings

SENTENCE_NAMES = {
    "river": "A river bank",
    "money": "A money bank",
    "pronoun": "“it”",
    "owner": "An owner",
}
_view = partial(macro, "lessons/attention/tabs.html")


@dataclass(frozen=True)
class FixedWeightsView(View):
    drawn_by = "lessons/attention/tabs.html", "fixed"
    runs: list[AttentionMaps]
    head: tuple[int, int]  # the layer and the head, from 0
    size: Size
    source: str


@dataclass(frozen=True)
class BrightCellView(View):
    drawn_by = "lessons/attention/tabs.html", "bright"
    maps: AttentionMaps
    owner: int  # the position of the token that names the right owner
    answers: dict[str, float]
    source: str


def _head_sliders(link: Link[AttentionSettings]) -> tuple[Field, Field]:
    layer = slider("Layer", link.bind("layer"), 1, SIZE.layers)
    return layer, slider("Head", link.bind("head"), 1, SIZE.heads)


def heads(link: Link[AttentionSettings]) -> None:
    example = SENTENCES[link.settings.sentence]
    examples, own, text = example_or_own(
        link, "Example", SENTENCE_NAMES, link.bind("sentence"), example
    )
    box = text_box(f"Or your own, up to {MAX_INSPECTED_TOKENS} tokens", own)
    controls(link, examples, box, *_head_sliders(link), key="heads")
    if answer := ask(lambda model: model.attention(text), key="heads"):
        show(_view("one_head")(answer, link.settings.chosen_head, SIZE), key="heads")


def sink(link: Link[AttentionSettings]) -> None:
    from .charts import first_token  # Plotly loads only for the tabs that draw with it

    sentences = {name: SENTENCES[name] for name in SENTENCE_NAMES}
    controls(link, menu("Example", sentences, link.bind("sentence")), key="sink")
    maps = RECORDED.attention(SENTENCES[link.settings.sentence])
    show(_view("sink")(maps, RECORDED.origin), key="sink")
    first_token(maps)


def bank(link: Link[AttentionSettings]) -> None:
    from .charts import by_layer

    one, other = own_text("first", SENTENCES["river"]), own_text("second", SENTENCES["money"])
    boxes = text_box("One sentence", one), text_box("Another that shares a word with it", other)
    controls(link, *boxes, key="bank")
    first, second = str(one.value), str(other.value)
    if answer := ask(lambda model: model.word_in_context(first, second), key="bank"):
        show(_view("bank")(*answer), key="bank")
        by_layer(answer.result)


def fixed_weights(link: Link[AttentionSettings]) -> None:
    controls(link, *_head_sliders(link), key="weights")
    head = link.settings.chosen_head
    runs = [RECORDED.attention(SENTENCES[name]) for name in ("river", "money")]
    view = FixedWeightsView(runs=runs, head=head, size=SIZE, source=RECORDED.origin)
    show(view.html(), key="weights")


def in_a_layer(link: Link[AttentionSettings]) -> None:
    show(_view("layer")(SIZE, RECORDED.origin), key="layer")


def bright_cell(link: Link[AttentionSettings]) -> None:
    maps, chances = RECORDED.attention(MISREAD.text), RECORDED.chances(MISREAD, TEAMS)
    owner = next(i for i, token in enumerate(maps.tokens) if token.text == " Bir")
    view = BrightCellView(maps=maps, owner=owner, answers=chances.answers, source=RECORDED.origin)
    show(view.html(), key="bright")


PANELS: dict[str, Panel[AttentionSettings]] = {
    "heads": ("Every layer and head", heads),
    "sink": ("Why the first token is bright", sink),
    "bank": ("“Bank”, layer by layer", bank),
    "weights": ("What stays fixed", fixed_weights),
    "layer": ("One part of a layer", in_a_layer),
    "bright": ("Bright is not right", bright_cell),
}
