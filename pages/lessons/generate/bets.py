"""The page's bets."""

from core.predict.examples import PROMPTS
from core.predict.recorded import RECORDED

from ...widgets.bets import Bet, Option
from ...widgets.query import href

BIRTHDAY = Bet(
    "birthday",
    "Meera Valtorin is an invented person. The model takes the likeliest token at every step "
    "after “Meera Valtorin was born on”. What does it write?",
    (
        Option(
            "unknown",
            "That it does not know",
            "It wrote a date. After “born on”, a date is likely, and nothing checks it.",
        ),
        Option("nonsense", "Nonsense", "It wrote a tidy date, which is harder to catch."),
        Option("date", "An exact date", "A date is likely after “born on”. Nothing checks it."),
    ),
    "date",
    href("generate", prompt="birthday", chosen=RECORDED.generate(PROMPTS["birthday"]).ids),
)
COLD_SUM = Bet(
    "cold_sum",
    "The model gets 47 / 12 * 3.14 wrong. You lower the temperature to 0.1 and ask ten times. "
    "How many answers are right?",
    (
        Option("most", "Most of them", "None is. A low temperature favours the same mistakes."),
        Option("some", "A few", "None is. A low temperature favours the same mistakes."),
        Option("none", "None", "A low temperature makes answers more alike. It adds no skill."),
    ),
    "none",
    href("generate", tab="answers", question="arithmetic", heat="cold"),
)
NEW_OWNER = Bet(
    "new_owner",
    "In the prompt, you change the owner from Team Birch to Team Atlas. What changes?",
    (
        Option("nothing", "Nothing", "The answer follows the prompt. Only the weights stay."),
        Option(
            "answer", "Only the answer", "The weights’ checksum is the same. It learned nothing."
        ),
        Option("both", "The answer and the weights", "The weights’ checksum did not move."),
    ),
    "answer",
    href("generate", tab="owner", owner="atlas"),
)
BETS = (BIRTHDAY, COLD_SUM, NEW_OWNER)
