"""The story's words, and the ways through it. Links hold a screen's id, so an id never changes."""

from collections.abc import Mapping
from typing import NamedTuple


class Lines(NamedTuple):
    """Both sentences may hold {train}, {fare}, {paid} and {name}, which come from the runs."""

    lead: str
    point: str
    # From a button's label to the next screen. A clicker takes the first.
    choices: Mapping[str, str]


def _lifted(label: str, screen: str) -> Lines:
    return Lines(
        "Lift the curtain: there is a ticket! Its reply was lost.",
        "The database CHANGED. The application cannot see that, so it says UNKNOWN.",
        {label: screen},
    )


_THE_CURE = {"Show me the cure": "name", "Choose again": "choose"}
_SAME_SILENCE = "Same cut, same silence, but this time the request itself was lost."
SCRIPT = {
    "asha": Lines(
        "Asha asks an AI agent to book the cheapest train.",
        "How will she know that it really happened?",
        {"Start": "note"},
    ),
    "note": Lines(
        "The model picks {train}. But a model cannot book anything.",
        "It can only write a note.",
        {"Next": "send"},
    ),
    "send": Lines(
        "The application is ordinary code. It reads the note,",
        "and sends a request down the wire.",
        {"Next": "reply"},
    ),
    "reply": Lines(
        "The railway saves a ticket in its database, and sends a reply.",
        "Only now does the application know. It tells Asha.",
        {"Now let’s break it": "cut"},
    ),
    "cut": Lines(
        "Start again, and see only what the application sees.",
        "The request goes behind the curtain. Has it arrived?",
        {"Cut the wire": "choose"},
    ),
    "choose": Lines(
        "No reply comes. The model just guesses: “Done!”",
        "You are the application. What do you do?",
        {
            "Tell Asha it’s done": "done-lift",
            "Book again": "again-lift",
            "Ask the railway": "ask-lift",
        },
    ),
    "done-lift": _lifted("Now tell Asha", "done"),
    "done": Lines(
        "You say “booked”, and it is true.",
        "But you had no proof. You were lucky.",
        {"What if I was unlucky?": "done-twin"},
    ),
    "done-twin": Lines(
        f"{_SAME_SILENCE} You say “booked”.",
        "Asha reaches the station with no ticket.",
        {"So just book again?": "again-instead"},
    ),
    "again-lift": _lifted("Now book again", "again"),
    "again": Lines(
        "The wire is back. You book again, and the railway sees a new booking.",
        "Two tickets. Asha pays {paid} for one journey.",
        {"So just say “booked”?": "again-twin"},
    ),
    "again-twin": Lines(
        f"{_SAME_SILENCE} Say “booked”,",
        "and Asha reaches the station with no ticket.",
        {"What if I ask first?": "ask-instead"},
    ),
    "ask-lift": _lifted("Now ask the railway", "ask"),
    "ask": Lines(
        "The wire is back. You ask, and the railway replies: “Booked”.",
        "One ticket, and now you have proof.",
        {"What if I had guessed?": "ask-twin"},
    ),
    "ask-twin": Lines(
        f"{_SAME_SILENCE} Guess “booked”,",
        "and Asha reaches the station with no ticket.",
        {"What if I had booked again?": "again-instead"},
    ),
    "again-instead": Lines(
        "Back to the lost reply. Book again, and the railway sees a new booking.",
        "Two tickets. Asha pays {paid} for one journey.",
        _THE_CURE,
    ),
    "ask-instead": Lines(
        "Back to the lost reply. You ask, and this time you get proof.",
        "Asking is safe. Can we make booking again safe too?",
        _THE_CURE,
    ),
    "name": Lines(
        "The cure: give the booking a name, {name}.",
        "The railway saves that name with the ticket. Again, the reply is lost.",
        {"Send it again, same name": "same-name"},
    ),
    "same-name": Lines(
        "The railway has seen {name} before. It makes no new ticket, and repeats its reply.",
        "One ticket, and proof.",
        {"Next": "words"},
    ),
    "words": Lines(
        "That name is an operation id. That reply is a receipt.",
        "Never say “done” without a receipt: that rule is our invariant.",
        {"Next": "worlds"},
    ),
    "worlds": Lines(
        "In all four worlds, the model says the same “Done!”",
        "What was said, what was sent and what really changed are three different things.",
        {"Why did this happen?": "map"},
    ),
    "map": Lines("“Done” can be wrong.", "The short course shows why.", {}),
}
