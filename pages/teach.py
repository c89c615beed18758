"""Give a talk, or teach a class."""

from pages.lessons.links import mistake_in_link
from pages.lessons.teach.tabs import panels
from pages.shared.shell import lesson
from pages.widgets.query import Settings
from pages.widgets.tabs import panel_tabs

with lesson("teach", Settings) as link:
    if link.view.present and not link.view.tab:
        link.change(tab="talk")  # a projector shows only the tab that is named
    panel_tabs(link, panels(mistake_in_link), title="")
