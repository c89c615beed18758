"""The rules, for a player who wants them."""

from functools import partial

from core.agent.game.scoring import POINTS

from ...shared.game import GRADES, GameSettings
from ...widgets.link import Link
from ...widgets.markup import macro
from ...widgets.tabs import Panel
from ...widgets.views import show
from .text import PROOFS

_view = partial(macro, "lessons/your_call/tabs.html")
_SETTLING = ("committed", "failed", "refused")


def scoring(link: Link[GameSettings]) -> None:
    show(_view("scoring")(GRADES, POINTS), key="scoring")


def proofs(link: Link[GameSettings]) -> None:
    told = {kind: link.settings.task.nouns.fill(text) for kind, text in PROOFS.items()}
    settling = [told.pop(kind) for kind in _SETTLING]
    show(_view("proofs")(settling, told.values()), key="proofs")


PANELS: dict[str, Panel[GameSettings]] = {
    "scoring": ("How it scores", scoring),
    "proofs": ("What counts as proof", proofs),
}
