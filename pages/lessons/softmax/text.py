"""The examples that the page knows, with their words."""

from dataclasses import dataclass

from .settings import SoftmaxSettings


@dataclass(frozen=True)
class InventedExample:
    lead: str
    tokens: tuple[str, ...]
    logits: tuple[float, ...]
    truth: str = ""

    @property
    def parameters(self) -> dict[str, object]:
        return {"tokens": self.tokens, "logits": self.logits}


MAT = InventedExample(
    "The cat sat on the", ("mat", "floor", "sofa", "moon"), (2.64, 2.0, 1.2, -1.0)
)
CAPITAL = InventedExample(
    "The capital of Australia is", ("Sydney", "Canberra", "Perth"), (2.2, 1.6, -0.3), "Canberra"
)
EXAMPLES = (MAT, CAPITAL)


def example_for(settings: SoftmaxSettings) -> InventedExample | None:
    return next((example for example in EXAMPLES if example.tokens == settings.tokens), None)
