"""What does MCP change, and what does it leave to you?"""

from core.protocol.courier import McpCourier
from core.protocol.server import ToolServer
from pages.lessons.mcp.content import BETS, LIMITS
from pages.lessons.mcp.controls import mcp_controls
from pages.lessons.mcp.frames import rendered
from pages.lessons.mcp.panels import PANELS
from pages.lessons.mcp.settings import McpSettings
from pages.widgets.bets import next_bet
from pages.widgets.shell import bet_below, closing, lesson, panel_tabs
from pages.widgets.stepper import stepper

with lesson("mcp", McpSettings, BETS) as link:
    if not link.tab_alone:
        mcp_controls(link)
        diagram, frames = rendered(link.settings.plan)
        stepper(link, frames, backdrop=diagram, layout="split mcp-stage")
    bet_below(link, next_bet(BETS))
    panel_tabs(link, PANELS, title="Look closer")
    closing(link, LIMITS, McpCourier.deliver, ToolServer.call_tool, ToolServer.answer)
