"""The teacher's tabs."""

from ...widgets.query import Settings
from ...widgets.tabs import Panel
from .handouts import before_a_talk, the_class

PANELS: dict[str, Panel[Settings]] = {
    "class": ("The class", the_class),
    "checklist": ("Before you start", before_a_talk),
}
