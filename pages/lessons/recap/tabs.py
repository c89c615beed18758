"""The course looked back on: its ideas, the visitor's record and its words."""

from functools import partial

from ...widgets.link import Link
from ...widgets.markup import macro
from ...widgets.tabs import Panel
from ...widgets.terms import GLOSSARY
from ...widgets.views import show
from .record import own_record
from .settings import RecapSettings
from .text import IDEAS

_view = partial(macro, "lessons/recap/tabs.html")


def ideas(link: Link[RecapSettings]) -> None:
    show(_view("ideas")(IDEAS), key="ideas")


def glossary(link: Link[RecapSettings]) -> None:
    show(_view("glossary")(GLOSSARY), key="glossary")


PANELS: dict[str, Panel[RecapSettings]] = {
    "ideas": ("The ideas in order", ideas),
    "bets": ("Your record", own_record),  # released links know it by this id
    "glossary": ("Glossary", glossary),
}
