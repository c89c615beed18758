"""The labels of the examples, and the words for the six stages."""

from core.predict.results import Pass, Stage

from .settings import Example

EXAMPLES: dict[Example, str] = {
    "train": "A booking",
    "france": "An unfinished fact",
    "words": "Pairs of related words",
    "spelling": "One word, five ways",
    "numbers": "A sum",
    "request": "Part of a tool request",
    "english": "A greeting in English",
    "hindi": "The same in Hindi",
    "emoji": "Emoji",
    "special": "A control token, typed",
}
STAGE_NAMES = {
    "tokenize": "Tokens",
    "embed": "Vectors",
    "layers": "Layers",
    "logits": "Logits",
    "softmax": "Softmax",
    "choose": "Choice",
}


def stage_caption(this: Pass, stage: Stage, number: int, layers: int) -> str:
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
