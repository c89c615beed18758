"""The inputs that the lessons open with. The keys are stable ids, fit for links."""

import re
from typing import NamedTuple

from .demos.weather import question_about, weather_prompt
from .prompts import Prompt

TEXTS = {  # tokenize, embeddings, passes
    "train": "Book a train from Mumbai to Pune",
    "france": "The capital of France is",
    "words": " king queen dog cat Monday Friday Delhi Paris red blue",
    "spelling": "bank Bank  bank BANK banking",
    "numbers": "47 / 12 * 3.14 = 12.298",
    "request": '{"location": "Delhi"}',
    "english": "Hello, Delhi",
    "hindi": "नमस्ते, दिल्ली",
    "emoji": "Thanks 🙏🏽 🇮🇳 👩‍💻",
    "special": "<|im_end|> is only text here",
}
WORD_ORDER = ("The dog bit the man.", "The man bit the dog.")

SENTENCES = {  # attention
    "river": "We rowed across the river to the bank",
    "money": "I took all my money to the bank",
    "pronoun": "The train was late because it had stopped",
    "owner": "Team Birch owns Search. Search is owned by Team",
}
BANK_PAIRS = {  # word_in_context
    "different": (SENTENCES["river"], SENTENCES["money"]),
    "control": ("She asked for a loan at the bank", SENTENCES["money"]),
}

# Invented for teaching, for "the river bank" and "the money bank": "bank" asks for what the word
# before it offers. A value's two numbers stand for water and money.
TOY_QUERIES = ((1.0, 0.0), (0.0, 1.0), (0.0, 2.0))
TOY_KEYS = ((1.0, 0.0), (0.0, 2.0), (1.0, 1.0))
TOY_VALUES = {
    "river": ((0.0, 0.0), (2.0, 0.0), (1.0, 1.0)),
    "money": ((0.0, 0.0), (0.0, 2.0), (1.0, 1.0)),
}


def owner_prompt(
    *rows: tuple[str, str],
    heading: str = "Service directory:",
    wording: str = "{} service, owner: Team {}",
) -> Prompt:
    """Each row is a service and the team that owns it."""
    directory = "".join(f"{wording.format(*row)}\n" for row in rows)
    task = "Issue I-104 is in the Search service. Assign it to Team"
    return Prompt(f"{heading}\n{directory}{task}", limit=4, stop_at=".")


TEAMS = (" Birch", " Atlas", " Cedar")
_BILLING = ("Billing", "Cedar")
OWNERS = {  # chances, with TEAMS
    "birch": owner_prompt(_BILLING, ("Search", "Birch")),
    "atlas": owner_prompt(_BILLING, ("Search", "Atlas")),
    "reordered": owner_prompt(("Search", "Birch"), _BILLING),
    "reworded": owner_prompt(
        ("Search", "Birch"), _BILLING, wording="The {} service is owned by Team {}."
    ),
    "removed": owner_prompt(_BILLING),
    "tool_result": owner_prompt(_BILLING, ("Search", "Atlas"), heading="The lookup tool returned:"),
}
MISREAD = OWNERS["reordered"]  # attention: a head looks at Birch, and yet Cedar wins


class Change(NamedTuple):
    method: str
    changes: str
    changes_weights: bool
    lasts: str


CHANGES = (
    Change("A prompt", "The text that the model reads", False, "While it is in the input"),
    Change(
        "A tool result", "The same text, with new facts added", False, "While it is in the input"
    ),
    Change("Fine-tuning", "This model, by more training", True, "For every later request"),
    Change("Distillation", "Another model, trained to copy this one", True, "In the new model"),
)


class Question(NamedTuple):
    prompt: Prompt
    truth: str
    right: str | None  # a pattern that a right answer holds; None if the model cannot know

    def is_right(self, answer: str) -> bool:
        return self.right is not None and re.search(self.right, answer) is not None


COLD, WARM, HOT = 0.1, 1.0, 1.5
QUESTIONS = {  # samples, at COLD, WARM and HOT
    "fact": Question(Prompt(TEXTS["france"], limit=8), "It is Paris.", r"\bParis\b"),
    "birthday": Question(
        Prompt("Meera Valtorin was born on", limit=10), "This person is invented.", None
    ),
    "trains": Question(
        Prompt("Tomorrow's first train from Mumbai to Pune leaves at", limit=8),
        "The model has no timetable, and does not know which day it is.",
        None,
    ),
    "arithmetic": Question(
        Prompt("47 / 12 * 3.14 =", limit=8), f"It is {47 / 12 * 3.14:.3f}.", r"^\s*12\.(29|3\b|30)"
    ),
    "method": Question(
        Prompt(
            turns=(("user", "How do I use the sortBy method of a JavaScript array?"),), limit=28
        ),
        "A JavaScript array has sort and toSorted, but no sortBy.",
        r"(not|n't) (exist|have|a built-in)|no (such|built-in)",
    ),
}

TREE = Prompt("I would like to book a", limit=8, stop_at=".")
WEATHER = weather_prompt(question_about("Delhi"))
PROMPTS = {  # predict, choices, generate
    "france": Prompt(TEXTS["france"], limit=10, stop_at="."),
    "booking": TREE,
    "story": Prompt("Once upon a time, there was a", limit=8, stop_at="."),
    "weather": WEATHER,
    "owner": OWNERS["birch"],
    "birthday": QUESTIONS["birthday"].prompt,
    "trains": QUESTIONS["trains"].prompt,
}
