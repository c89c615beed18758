"""The agent says it is done. Is it?"""

from pages.lessons.start.worlds import WHICH_WORLD, worlds
from pages.lessons.talks import ROUTES
from pages.widgets.course import COURSE
from pages.widgets.markup import macro
from pages.widgets.query import Settings
from pages.widgets.routes import first_links
from pages.widgets.shell import lesson
from pages.widgets.views import show

TEMPLATE = "lessons/start/start.html"

with lesson("", Settings, [WHICH_WORLD]) as link:
    show(macro(TEMPLATE, "claim")(worlds(), first_links(ROUTES)), key="claim")
    if not link.view.present:
        show(macro(TEMPLATE, "course_map")(COURSE[1:]), key="map")
