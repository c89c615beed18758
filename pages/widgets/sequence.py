"""A sequence diagram with three lanes, as a stepper's backdrop."""

from collections.abc import Sequence
from dataclasses import dataclass

from markupsafe import Markup

from .markup import macro

MODEL, APPLICATION, DATABASE = 0, 1, 2
ACTORS = (("Model", "proposes"), ("Application", "checks and reports"), ("Database", "commits"))


@dataclass(frozen=True)
class Row:
    """An arrow from `source` to `target`, or without a target a note on the `source` lane."""

    step: int
    label: str
    source: int
    target: int | None = None
    tone: str = ""  # model, app, db, unsure, bad or plain; by default the colour of `source`
    mishap: str = ""  # "lost" or "delayed": the arrow stops half-way
    mishap_step: int = 0  # when that shows, if later than the arrow
    forks: tuple[tuple[str, str], ...] = ()  # labels and links, offered on a click
    spoiler: bool = False  # hidden by `reveal=0`


def sequence(rows: Sequence[Row], actors: Sequence[tuple[str, str]] = ACTORS) -> Markup:
    return macro("widgets/templates/sequence.html", "sequence")(rows, actors)
