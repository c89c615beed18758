"""The six stages from text to the next token, as a stepper that loops back."""

from typing import Any

from core.predict.recorded import RECORDED
from core.predict.results import Pass, Stage

from ...widgets.link import Link
from ...widgets.markup import macro
from ...widgets.stepper import Frame, stepper
from ..model.ask import ask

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
    view, layers = macro("lessons/tokens/stages.html", "frame"), RECORDED.size().layers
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
