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


class TokenSettings(Settings):
    example: Example = "train"
