"""The model's side of one task, played without MCP and with it."""

import json
from dataclasses import dataclass

from core.agent import events as ev
from core.agent.history import Run
from core.agent.messages import Json
from core.agent.model.vendors import Vendor, message, tool_definitions
from core.agent.run import Setup, play
from core.agent.scenarios import SCENARIOS, ScenarioName
from core.protocol.records import Plan

from ...widgets.controls import controls, menu
from ...widgets.link import Link
from ...widgets.markup import macro
from ...widgets.query import href
from ...widgets.views import show
from ..runs.labels import VENDORS
from .frames import session_of
from .settings import McpSettings


@dataclass(frozen=True)
class Pair:
    title: str
    plain: Json
    over_mcp: Json
    same: bool  # once the tool has the same name


def models_side(link: Link[McpSettings]) -> None:
    settings = link.settings
    with controls("format"):
        menu("The model’s API", VENDORS, link.bind("format"))
    plain = play(Setup(SCENARIOS[ScenarioName(settings.task)]))
    served = session_of(Plan(settings.task, handshake=settings.handshake)).run
    names = plain.final_tool.name, served.final_tool.name
    without, over_mcp = _seen(settings.format, plain), _seen(settings.format, served)
    pairs = [
        Pair(title, seen, over_mcp[title], _renamed(seen, *names) == over_mcp[title])
        for title, seen in without.items()
    ]
    extra = len(served.every(ev.Prompted)[0].prompt.tools) - len(plain.scenario.tools)
    page, to = "tool call", href("tool-call", scenario=settings.task, format=settings.format)
    if settings.task == "train":
        page, to = "agent loop", href("agent-loop")
    show(macro("lessons/mcp/panels.html", "sides")(pairs, names, extra, page, to), key="sides")


def _seen(vendor: Vendor, run: Run) -> dict[str, Json]:
    prompt = run.every(ev.Prompted)[0].prompt
    position = [tool.name for tool in prompt.tools].index(run.final_tool.name)
    return {
        "The tool in the prompt": tool_definitions(vendor, prompt)[position],
        "The model’s request": message(vendor, run.every(ev.Proposed)[-1].call),
        "The result in the prompt": message(vendor, run.every(ev.Returned)[-1].result),
    }


def _renamed(seen: Json, old: str, new: str) -> object:
    return json.loads(json.dumps(seen).replace(f'"name": "{old}"', f'"name": "{new}"'))
