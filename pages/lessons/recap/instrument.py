"""The quiz, one question at a time."""

from ...widgets.markup import macro
from ...widgets.views import show
from .settings import RecapSettings


def quiz(settings: RecapSettings) -> None:
    show(macro("lessons/recap/view.html", "quiz")(settings), key="quiz")
