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
    "tokens": "lessons.tokens.settings:TokenSettings",
    "attention": "lessons.attention.settings:AttentionSettings",
    "softmax": "lessons.softmax.settings:SoftmaxSettings",
    "generate": "lessons.generate.settings:GenerateSettings",
    "tool-call": "lessons.tool_call.settings:ToolSettings",
    "agent-loop": "lessons.agent_loop.settings:LoopSettings",
    "mcp": "lessons.mcp.settings:McpSettings",
    "failure-lab": "lessons.failure_lab.settings:LabPageSettings",
    "your-call": "shared.game:GameSettings",
    "every-failure": "lessons.every_failure.settings:SearchSettings",
    "write-it": "lessons.write_it.settings:WriteItSettings",
    "grounding": "lessons.grounding.settings:GroundingSettings",
    "audit": "lessons.audit.settings:AuditSettings",
    "recap": "lessons.recap.settings:RecapSettings",
}


def mistake_in_link(cue: Cue) -> str:
    """What its page would refuse, found before the talk and not during it."""
    model = resolve_name(f"pages.{SETTINGS[cue.url]}") if cue.url in SETTINGS else Settings
    *_, problems = settings_in(cue.parameters, model)
    for name, why in problems.items():
        return f"the link’s {name[:30]}={cue.parameters[name][:40]} will not work: {why}"
    return ""


with lesson("teach", Settings) as link:
    if link.view.present and not link.view.tab:
        link.change(tab="talk")  # a projector shows only the tab that is named
    panel_tabs(link, panels(mistake_in_link), title="")
