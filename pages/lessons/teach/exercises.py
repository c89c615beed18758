"""The 50-minute class. A test holds each answer to what its exercise's page shows."""

from dataclasses import dataclass

from ...widgets.course import LESSONS, stop_at
from ...widgets.query import href


@dataclass(frozen=True)
class Part:
    url: str
    minutes: int
    what_happens: str

    @property
    def name(self) -> str:
        return LESSONS[self.url].name if self.url else "The story"

    @property
    def href(self) -> str:
        return stop_at(LESSONS[self.url]).href


@dataclass(frozen=True)
class Exercise:
    title: str
    question: str
    href: str  # it opens with its result hidden
    shows: tuple[str, ...]  # the answer, in the page's own words
    why: str


def _hidden(url: str, **settings: object) -> str:
    return href(url, **settings, reveal=False)


GOALS = (
    "Say why a likely token need not be true.",
    "Say who runs a tool, and what makes a loop an agent.",
    "Explain why a timeout means UNKNOWN, and choose a safe next move.",
    "State what CONFIRMED proves, and what it does not.",
)
PLAN = (
    Part("", 6, "Take the opening vote. Play the story, with a show of hands at the choices."),
    Part("tool-call", 6, "Step through it, and stop at step 2. Exercise 1."),
    Part("agent-loop", 6, "Step to the approval, and give it. Exercise 2."),
    Part("softmax", 6, "Why did it say “Done”? Then exercises 3 and 4."),
    Part("failure-lab", 12, "Lose the reply, and bet on the outcome. Exercises 5 to 7."),
    Part("your-call", 9, "Pairs play the game, and agree on each move first."),
    Part("recap", 5, "The opening vote again. Then the quiz, and their record."),
)
EXERCISES = (
    Exercise(
        "An email, with tools off",
        "Does the database change?",
        _hidden("tool-call", scenario="email", tools="off", step="last"),
        ("UNCHANGED",),
        "The model can write “Sent”. Only a tool can send.",
    ),
    Exercise(
        "Train B is sold out",
        "Which train is booked?",
        _hidden("agent-loop", sold_out="B", approved=True, step="last"),
        ("Train A",),
        "The agent reads “0 seats”, and tries the next cheapest.",
    ),
    Exercise(
        "Logits 2, 1, 0 at temperature 0.5",
        "At temperature 1, A gets about two thirds. Does it get more now, or less?",
        _hidden("softmax", temperature=0.5),
        ("86.68%",),
        "More. A lower temperature widens the gaps.",
    ),
    Exercise(
        "Logits 102, 101, 100",
        "The temperature is 1. What does A get?",
        _hidden("softmax", logits=(102, 101, 100)),
        ("66.52%",),
        "Only the gaps between logits count.",
    ),
    Exercise(
        "The request is lost",
        "What is the application’s outcome? What is the database’s state?",
        _hidden("failure-lab", scenario="train", fault="drop_request"),
        ("UNKNOWN", "UNCHANGED"),
        "To the application, it looks the same as a lost reply.",
    ),
    Exercise(
        "A lost reply, then a blind retry",
        "A ticket is ₹300. What is paid?",
        _hidden("failure-lab", scenario="train", policy="retry_new_id"),
        ("₹600",),
        "A new operation id is a new order.",
    ),
    Exercise(
        "A lost reply, then two refused retries",
        "What is the outcome?",
        _hidden(
            "failure-lab",
            scenario="train",
            fault="drop_response,reject,reject",
            policy="retry_same_id",
        ),
        ("UNKNOWN",),
        "A refusal speaks only for the request that it answers.",
    ),
)
