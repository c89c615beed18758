"""Where a link stands in a talk, and the links of the cues beside it."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from ..widgets.course import SLIDE
from ..widgets.link import Link
from ..widgets.query import href
from . import own_talk
from .cues import Cue, Talk
from .own_talk import MINE
from .talks import TALKS

# The server may not hold that talk yet. This page asks for it, and then leads to its first cue.
START_MINE = href(SLIDE.url, present=True, route=MINE)


@dataclass(frozen=True)
class Retired:
    """A cue that has left a route. Its links hold their own state, so little else is needed."""

    heir: str  # the id of the cue at which the talk goes on
    steps: tuple[str, str] = ("", "")


# By route and id.
RETIRED: Mapping[str, Mapping[str, Retired]] = {
    "10": {
        "softmax": Retired("story"),
        "cooler": Retired("story"),
        "booking": Retired("why-done", ("", "approval")),
        "approval": Retired("why-done", ("commit", "last")),
        "lost-reply": Retired("second-ticket", ("request", "lost")),
        "unknown": Retired("second-ticket"),
        "same-id": Retired("cure"),
    },
    "30": {},
    "50": {},
}

# Released links name a cue by its position in these lists, which therefore never change.
NUMBERED: Mapping[str, tuple[str, ...]] = {
    "10": (
        *("claim", "softmax", "cooler", "weather", "booking", "approval", "lost-reply"),
        *("unknown", "second-ticket", "same-id", "invariant"),
    ),
    "30": (
        *("claim", "tokens", "hindi", "attention", "other-context", "softmax", "cooler"),
        *("next-token", "made-up", "fact-in-prompt", "weather", "tools-off", "booking"),
        *("approval", "who-chooses", "checks", "accepted", "lost-reply", "unknown", "twins"),
        *("second-ticket", "same-id", "lucky", "every-failure", "mcp", "grounding", "audit"),
        "invariant",
    ),
}


@dataclass(frozen=True)
class Place:
    """One cue of a route. A retired cue stands just before its heir, and shows its number."""

    route: str
    cues: tuple[Cue, ...]
    number: int
    retired: Retired | None = None

    @property
    def cue(self) -> Cue | Retired:
        return self.retired or self.cues[self.number - 1]

    @property
    def slide(self) -> Cue | None:
        """This cue, if it is a text slide or a poll."""
        cue = self.cue
        return cue if isinstance(cue, Cue) and cue.link is None else None

    @property
    def for_the_speaker(self) -> dict[str, object]:
        here, *ahead = (cue.id for cue in self.cues[self.number - 1 :][:2])
        count = f"{self.number} / {len(self.cues)}"
        return {"route": self.route, "id": here, "next": "".join(ahead), "count": count}

    def href(self, offset: int = 0) -> str | None:
        """The link of this cue or a neighbour. Going back lands on the cue's end, revealed."""
        number = self.number + offset - bool(self.retired and offset > 0)
        if not 1 <= number <= len(self.cues):
            return None
        cue = self.cues[number - 1]
        parameters: dict[str, str | None] = {**cue.parameters}
        if offset < 0:
            parameters |= {"step": cue.until or parameters.get("step"), "reveal": None}
        return href(cue.url, **parameters, present=True, route=self.route, cue=cue.id)


def links_of(route: str, cues: tuple[Cue, ...]) -> list[str]:
    return [Place(route, cues, number).href() or "" for number in range(1, len(cues) + 1)]


def first_links() -> dict[str, str]:
    """By the title of each of the course's talks."""
    return {talk.title: links_of(route, talk.cues[:1])[0] for route, talk in TALKS.items()}


def _retired(route: str, id: str) -> Retired | None:
    if route != MINE:
        return RETIRED.get(route, {}).get(id)
    held = own_talk.held()
    return Retired(held.heirs[id]) if held and id in held.heirs else None


def place_of(route: str, cues: tuple[Cue, ...], id: str) -> Place | None:
    retired = _retired(route, id)
    numbers = {cue.id: number for number, cue in enumerate(cues, 1)}
    number = numbers.get(retired.heir if retired else id)
    return Place(route, cues, number, retired) if number else None


def talk_of(route: str) -> Talk | None:
    held = own_talk.held()
    return held.talk if route == MINE and held else TALKS.get(route)


def place_in_talk(link: Link[Any]) -> Place | None:
    """None outside a talk, and until the browser has shown its own. A number becomes an id."""
    route = link.view.route
    if not (talk := talk_of(route)):
        if route not in {"", MINE}:
            link.refuse("route", f"the routes are {', '.join(TALKS)} and {MINE}")
        return None
    cues = talk.cues
    numbered = NUMBERED.get(route) or [cue.id for cue in cues]
    ids = {str(number): id for number, id in enumerate(numbered, 1)}
    id = ids.get(link.view.cue, link.view.cue)
    if not (place := place_of(route, cues, id)):
        link.refuse("cue", "this talk has no such cue")
        id, place = cues[0].id, Place(route, cues, 1)
    link.view = link.view.model_copy(update={"cue": id})
    return place


def trouble_with_own(link: Link[Any], place: Place | None) -> str:
    """Why a speaker's own talk cannot run, or at its start, what it will leave out."""
    held = own_talk.held()
    if link.view.route != MINE or not held:
        return ""
    if not held.revision:
        return "This link is from a speaker’s own talk, which is only in their browser."
    if not held.talk:
        return f"Your talk cannot start until you mend it on the Teach page. {held.problem}"
    is_at_start = place is not None and place.number == 1
    return f"Unfinished cues are left out. {held.problem}" if held.problem and is_at_start else ""
