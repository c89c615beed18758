"""The page's bets."""

import numpy as np

from core.predict.attention import attention

from ...widgets.bets import Bet, Option
from ...widgets.query import href
from .settings import AttentionSettings

NO_MASK = Bet(
    "no_mask",
    "The causal mask stops a word from looking at later words. Switch it off. "
    "Whose result stays the same?",
    (
        Option(
            "first",
            "The first word, “the”",
            "“the” could see only itself, and now it sees all three. Only “bank” is unmoved.",
        ),
        Option("last", "The last word, “bank”", "It has no later words, so nothing was hidden."),
        Option("none", "All three change", "“bank” has no later words, so nothing was hidden."),
    ),
    "last",
    href("attention", causal=False),
)
BRIGHT_CELL = Bet(
    "bright_cell",
    "The prompt says that Team Birch owns Search. One head gives most of its attention to "
    "“Birch”. Must the model answer Birch?",
    (
        Option("yes", "Yes, it has read the fact", "It is one head of many. Here Cedar wins."),
        Option("no", "No, it can still be wrong", "Here Cedar wins. Looking is not answering."),
    ),
    "no",
    href("attention", tab="bright"),
)
BETS = (NO_MASK, BRIGHT_CELL)


def unaffected(settings: AttentionSettings) -> tuple[str, ...]:
    """The visitor's settings that NO_MASK can keep: their numbers too, if its answer holds."""
    masked, free = (
        attention(*settings.tables.values(), scaled=settings.scaled, causal=causal).output.round(2)
        for causal in (True, False)
    )
    holds = np.any(masked != free, axis=1).tolist() == [True, True, False]
    return "tab", "sentence", "layer", "head", *(("context", "scaled", *"qkv") if holds else ())
