"""The page's bets."""

from ...widgets.bets import Bet, Option
from ...widgets.query import href

HINDI = Bet(
    "hindi",
    "“Hello, Delhi” is 3 tokens. The same greeting in Hindi has fewer characters. "
    "How many tokens is it?",
    (
        Option(
            "same",
            "About the same",
            "It is 16. Tokens follow the text that the vocabulary was built from, not the meaning.",
        ),
        Option(
            "double",
            "About twice as many",
            "It is 16. Some of its letters are not in the vocabulary, and are spelled in bytes.",
        ),
        Option(
            "five",
            "About five times as many",
            "It is 16. This vocabulary has few pieces of Hindi, so a character can take several.",
        ),
    ),
    "five",
    href("tokens", example="hindi"),
)
WRONG_VOCABULARY = Bet(
    "wrong_vocabulary",
    "The same ids are read with another vocabulary of the same size. What happens?",
    (
        Option("error", "An error stops it", "Every id exists there too, so no check fails."),
        Option("close", "The words are a little off", "An id says nothing about its meaning."),
        Option("nonsense", "Nonsense, and no error", "Every shape fits, and the meaning is gone."),
    ),
    "nonsense",
    href("tokens", tab="vocabulary"),
)
BETS = (HINDI, WRONG_VOCABULARY)
