"""What does MCP change, and what does it leave to you?"""

from core.protocol.records import PATIENCE_SECONDS
from core.protocol.server import ToolServer
from core.protocol.session import McpCourier
from pages.lessons.mcp.bets import BETS
from pages.lessons.mcp.instrument import mcp_controls, rendered
from pages.lessons.mcp.settings import McpSettings
from pages.lessons.mcp.tabs import PANELS
from pages.shared.shell import bet_below, closing, lesson
from pages.widgets.stepper import stepper
from pages.widgets.tabs import fragment, open_panel

LIMITS = (
    "MCP makes tools easy to connect. It does not show that a tool is safe, or that a write "
    "happened.",
    "The operation id and the signed receipt are our own additions. Another server may have "
    "neither.",
    "The client and the server are real, and run inside this app. The model is scripted, and the "
    "weather and the trains are invented.",
    f"The client waits only {PATIENCE_SECONDS} seconds for the reply that we drop, to keep the "
    "page fast. A real application would wait much longer.",
    "MCP also has resources, prompts and sign-in. This page shows only tools.",
)

with lesson("mcp", McpSettings, BETS) as link:

    def body() -> None:
        if not link.tab_alone:
            mcp_controls(link)
            diagram, frames = rendered(link.settings.plan)
            stepper(link, frames, backdrop=diagram, layout="split mcp-deck")
        bet_below(link, *BETS, keep=("tab", "call"))
        open_panel(link, PANELS, title="Look closer")

    fragment(link, body)
    closing(link, LIMITS, McpCourier.deliver, ToolServer.call_tool, ToolServer.answer)
