"""A talk as data: a list of links, each with what to say. It drives the keys and the notes."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from ..widgets.link import Link
from ..widgets.query import href


@dataclass(frozen=True)
class Cue:
    title: str
    say: str
    url: str
    parameters: Mapping[str, object]
    until: str = ""  # the step at which the next press moves on; without it, the first press does

    @property
    def steps(self) -> tuple[str, str]:
        return str(self.parameters.get("step", "")), self.until


@dataclass(frozen=True)
class Place:
    """One cue of a route."""

    route: str
    cues: tuple[Cue, ...]
    number: int

    @property
    def cue(self) -> Cue:
        return self.cues[self.number - 1]

    def href(self, offset: int = 0) -> str | None:
        """The link of this cue or a neighbour. Going back lands on the cue's end, revealed."""
        number = self.number + offset
        if not 1 <= number <= len(self.cues):
            return None
        cue = self.cues[number - 1]
        parameters = dict(cue.parameters)
        if offset < 0:
            parameters |= {"step": cue.until or parameters.get("step"), "reveal": None}
        return href(cue.url, **parameters, present=True, route=self.route, cue=number)


def first_links(routes: Mapping[str, tuple[Cue, ...]]) -> dict[str, str | None]:
    return {name: Place(name, cues, 1).href() for name, cues in routes.items()}


def place_on_route(link: Link[Any], routes: Mapping[str, tuple[Cue, ...]]) -> Place | None:
    if not link.view.route:
        return None
    if link.view.route not in routes:
        link.refuse("route", f"the routes are {' and '.join(routes)}")
        return None
    cues = routes[link.view.route]
    if not 1 <= link.view.cue <= len(cues):
        link.refuse("cue", f"this route has cues 1 to {len(cues)}")
    return Place(link.view.route, cues, link.view.cue) if link.on_route else None
