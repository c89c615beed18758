"""The tokens page's link. A visitor's own text is never in it."""

from typing import Literal

from ...widgets.query import Settings

Example = Literal[
    "train",
    "france",
    "words",
    "spelling",
    "numbers",
    "request",
    "english",
    "hindi",
    "emoji",
    "special",
]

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


class TokenSettings(Settings):
    example: Example = "train"
