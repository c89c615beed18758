"""What a lesson would refuse in a cue's link, found before the talk and not during it.

Lessons are imported by name, so that each is loaded only once a talk links to it.
"""

from collections.abc import Collection
from pkgutil import resolve_name
from typing import Any, NamedTuple

from ..classroom.cues import Cue
from ..widgets.link import settings_in
from ..widgets.query import Settings


class Parts(NamedTuple):
    """The names of a page's settings, of its bets and of its tabs."""

    settings: str = ""
    bets: str = "bets:BETS"
    tabs: str = "tabs:PANELS"


PARTS = {
    "": Parts(tabs=""),
    "tokens": Parts("settings:TokenSettings", tabs="tabs:TABS"),
    "attention": Parts("settings:AttentionSettings"),
    "softmax": Parts("settings:SoftmaxSettings"),
    "generate": Parts("settings:GenerateSettings"),
    "tool-call": Parts("settings:ToolSettings", tabs=""),
    "agent-loop": Parts("settings:LoopSettings"),
    "mcp": Parts("settings:McpSettings"),
    "failure-lab": Parts("settings:LabPageSettings", "bets:bets_for"),
    "your-call": Parts("instrument:GameSettings", "bets:bets_for"),
    "every-failure": Parts("settings:SearchSettings", "bets:bets_for"),
    "write-it": Parts("settings:WriteItSettings", bets="", tabs=""),
    "grounding": Parts("settings:GroundingSettings"),
    "audit": Parts("settings:AuditSettings"),
    "recap": Parts("settings:RecapSettings", bets=""),
}


def mistake_in_link(cue: Cue) -> str:
    if cue.link is None:
        return ""
    parts, given = PARTS[cue.url], cue.parameters

    def load(name: str, otherwise: object) -> Any:
        lesson = cue.url.replace("-", "_") or "start"
        return resolve_name(f"{__package__}.{lesson}.{name}") if name else otherwise

    settings, view, problems = settings_in(given, load(parts.settings, Settings))
    if view.tab and view.tab not in (tabs := load(parts.tabs, ())):
        problems["tab"] = _choices("tabs", tabs)
    if view.ask:
        bets = load(parts.bets, ())
        ids = [bet.id for bet in (bets(settings) if callable(bets) else bets)]
        if view.ask not in ids:
            problems["ask"] = _choices("bets", ids)
    for name, why in problems.items():
        return f"the link’s {name[:30]}={given[name][:40]} will not work: {why}"
    return ""


def _choices(kind: str, names: Collection[str]) -> str:
    return f"the {kind} are {', '.join(names)}" if names else f"this page has no {kind}"
