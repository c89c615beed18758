"""A talk as data: a list of links, each with what to say. It drives the keys and the notes."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from ..widgets.link import Link
from ..widgets.query import href


@dataclass(frozen=True)
class Cue:
    id: str  # links hold it, so a cue that changes its page or its steps needs a new one
    title: str
    say: str
    url: str
    parameters: Mapping[str, object]
    until: str = ""  # the step at which the next press moves on; without it, the first press does

    @property
    def steps(self) -> tuple[str, str]:
        return str(self.parameters.get("step", "")), self.until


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

    def href(self, offset: int = 0) -> str | None:
        """The link of this cue or a neighbour. Going back lands on the cue's end, revealed."""
        number = self.number + offset - bool(self.retired and offset > 0)
        if not 1 <= number <= len(self.cues):
            return None
        cue = self.cues[number - 1]
        parameters = dict(cue.parameters)
        if offset < 0:
            parameters |= {"step": cue.until or parameters.get("step"), "reveal": None}
        return href(cue.url, **parameters, present=True, route=self.route, cue=cue.id)


def first_links(routes: Mapping[str, tuple[Cue, ...]]) -> dict[str, str | None]:
    return {name: Place(name, cues, 1).href() for name, cues in routes.items()}


def place_of(route: str, cues: tuple[Cue, ...], id: str) -> Place | None:
    retired = RETIRED.get(route, {}).get(id)
    numbers = {cue.id: number for number, cue in enumerate(cues, 1)}
    number = numbers.get(retired.heir if retired else id)
    return Place(route, cues, number, retired) if number else None


def place_on_route(link: Link[Any], routes: Mapping[str, tuple[Cue, ...]]) -> Place | None:
    """Where the link stands in its talk. A number in it gives way to the cue's id."""
    route = link.view.route
    if not route:
        return None
    if route not in routes:
        link.refuse("route", f"the routes are {' and '.join(routes)}")
        return None
    cues = routes[route]
    ids = {str(number): id for number, id in enumerate(NUMBERED.get(route, ()), 1)}
    id = ids.get(link.view.cue, link.view.cue)
    if not (place := place_of(route, cues, id)):
        link.refuse("cue", "this talk has no such cue")
        id, place = cues[0].id, Place(route, cues, 1)
    link.view = link.view.model_copy(update={"cue": id})
    return place if link.on_route else None
