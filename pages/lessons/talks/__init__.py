"""The routes through the course. The same data drives the keys and prints the speaker's notes."""

from ...widgets.routes import Cue
from .long import BEYOND, CHECKS, NO_TOOLS, READING, TWINS, WHO_CHOOSES, WRITING
from .short import BOOKING, INVARIANT, LOST_REPLY, OPENING, RETRIES, SOFTMAX, WEATHER

ROUTES: dict[str, tuple[Cue, ...]] = {
    "10": (*OPENING, *SOFTMAX, *WEATHER, *BOOKING, *LOST_REPLY, *RETRIES, *INVARIANT),
    "30": (
        *OPENING,
        *READING,
        *SOFTMAX,
        *WRITING,
        *WEATHER,
        *NO_TOOLS,
        *BOOKING,
        *WHO_CHOOSES,
        *CHECKS,
        *LOST_REPLY,
        *TWINS,
        *RETRIES,
        *BEYOND,
        *INVARIANT,
    ),
}
