"""Give a talk, or teach a class."""

from pkgutil import resolve_name

from pages.classroom.cues import Cue
from pages.lessons.teach.tabs import panels
from pages.shared.shell import lesson
from pages.widgets.link import settings_in
from pages.widgets.query import Settings
from pages.widgets.tabs import panel_tabs

# By name, so that a lesson is loaded only once a talk links to it.
SETTINGS = {
    "tokens": "TokenSettings",
    "attention": "AttentionSettings",
    "softmax": "SoftmaxSettings",
    "generate": "GenerateSettings",
    "tool-call": "ToolSettings",
    "agent-loop": "LoopSettings",
    "mcp": "McpSettings",
    "failure-lab": "LabPageSettings",
    "your-call": "GameSettings",
    "every-failure": "SearchSettings",
    "write-it": "WriteItSettings",
    "grounding": "GroundingSettings",
    "audit": "AuditSettings",
    "recap": "RecapSettings",
}


def mistake_in_link(cue: Cue) -> str:
    """What its page would refuse, found before the talk and not during it."""
    module = f"pages.lessons.{cue.url.replace('-', '_')}.settings"
    model = resolve_name(f"{module}:{SETTINGS[cue.url]}") if cue.url in SETTINGS else Settings
    *_, problems = settings_in(cue.parameters, model)
    for name, why in problems.items():
        return f"the link’s {name[:30]}={cue.parameters[name][:40]} will not work: {why}"
    return ""


with lesson("teach", Settings) as link:
    if link.view.present and not link.view.tab:
        link.change(tab="talk")  # a projector shows only the tab that is named
    panel_tabs(link, panels(mistake_in_link), title="")
