"""The agent says it is done. Is it?"""

from pages.classroom.routes import first_links
from pages.classroom.talks import ROUTES
from pages.lessons.start.bets import WHICH_WORLD
from pages.lessons.start.instrument import worlds
from pages.shared.shell import lesson
from pages.widgets.course import COURSE
from pages.widgets.markup import macro
from pages.widgets.query import Settings
from pages.widgets.views import show

TEMPLATE = "lessons/start/view.html"

with lesson("", Settings, [WHICH_WORLD]) as link:
    show(macro(TEMPLATE, "claim")(worlds(), first_links(ROUTES)), key="claim", kind="continuing")
    if not link.view.present:
        show(macro(TEMPLATE, "course_map")(COURSE[1:]), key="map")
