"""A text as tokens."""

from core.predict.examples import TEXTS
from core.predict.models import MAX_CHARACTERS
from core.predict.recorded import RECORDED
from core.predict.tokens import Tokenized

from ...shared.model import ModelAnswer, ask
from ...widgets.controls import controls, text_box
from ...widgets.link import Link
from ...widgets.markup import macro
from ...widgets.own_text import example_or_own
from ...widgets.views import show
from .settings import TokenSettings
from .text import EXAMPLES


def text_controls(link: Link[TokenSettings]) -> str:
    example = TEXTS[link.settings.example]
    examples, own, text = example_or_own(
        link, "Example", EXAMPLES, link.bind("example"), example, hidden=link.betting
    )
    label = f"Or type your own text, up to {MAX_CHARACTERS:,} characters"
    controls(link, examples, text_box(label, own, live=True))
    return text


def tokenized(text: str, key: str) -> ModelAnswer[Tokenized] | None:
    return ask(lambda model: model.tokenize(text), key=key)


def as_tokens(text: str) -> None:
    if answer := tokenized(text, "tokens"):
        english = RECORDED.tokenize(TEXTS["english"]) if text == TEXTS["hindi"] else None
        show(macro("lessons/tokens/view.html", "instrument")(*answer, english), key="tokens")
