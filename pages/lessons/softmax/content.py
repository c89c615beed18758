"""The softmax page's examples, bets and limits."""

from dataclasses import dataclass

from ...widgets.bets import Bet, Option
from ...widgets.query import href
from .settings import SoftmaxSettings


@dataclass(frozen=True)
class Example:
    lead: str
    tokens: tuple[str, ...]
    logits: tuple[float, ...]
    truth: str = ""

    @property
    def parameters(self) -> dict[str, object]:
        return {"tokens": self.tokens, "logits": self.logits}


MAT = Example("The cat sat on the", ("mat", "floor", "sofa", "moon"), (2.64, 2.0, 1.2, -1.0))
CAPITAL = Example(
    "The capital of Australia is", ("Sydney", "Canberra", "Perth"), (2.2, 1.6, -0.3), "Canberra"
)
EXAMPLES = (MAT, CAPITAL)


def example_for(settings: SoftmaxSettings) -> Example | None:
    return next((example for example in EXAMPLES if example.tokens == settings.tokens), None)


ADD_FIVE = Bet(
    "add_five",
    "Add 5 to every logit. What happens to the probabilities?",
    (
        Option(
            "sharper",
            "The favourite pulls ahead",
            "Every weight grew by the same factor, and so did the total. No bar moved.",
        ),
        Option(
            "flatter",
            "They move closer together",
            "The gaps between the logits are what they were, so no bar moved.",
        ),
        Option("same", "Nothing changes", "Softmax sees only the gaps between logits."),
    ),
    "same",
    href("softmax", logits=(7, 6, 5)),
)
COOLER = Bet(
    "cooler",
    "A model leans towards a wrong answer, “Sydney”. You lower the temperature. What happens?",
    (
        Option(
            "fixed",
            "The true answer takes the lead",
            "Temperature never changes the order. It gave the wrong favourite even more.",
        ),
        Option(
            "surer",
            "The wrong answer gets likelier",
            "A low temperature makes a model more repeatable, not more correct.",
        ),
    ),
    "surer",
    href("softmax", **CAPITAL.parameters, temperature=0.3),
)
BETS = (ADD_FIVE, COOLER)

LIMITS = (
    "A high probability does not make a token true. It says what tends to come next in text.",
    "These logits are invented for teaching. A real model scores every token that it knows.",
    "The probabilities are computed here, and they are only as good as the logits.",
)
