"""A text slide or a poll of a talk."""

from pages.classroom.screens import slide
from pages.shared.shell import lesson
from pages.widgets.query import Settings

with lesson("slide", Settings) as link:
    slide(link)
