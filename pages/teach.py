"""How do I teach with it?"""

from pages.lessons.teach.tabs import PANELS
from pages.shared.shell import lesson
from pages.widgets.query import Settings
from pages.widgets.tabs import panel_tabs

with lesson("teach", Settings) as link:
    panel_tabs(link, PANELS, title="")
