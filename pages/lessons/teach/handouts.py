"""The 50-minute class on paper, and what to check before a talk."""

from ...widgets.link import Link
from ...widgets.query import Settings


def the_class(link: Link[Settings]) -> None: ...


def before_a_talk(link: Link[Settings]) -> None: ...
