"""The quiz, one question at a time."""

from ...widgets.markup import macro
from ...widgets.views import show
from .bets import QUIZ
from .settings import RecapSettings


def quiz(settings: RecapSettings) -> None:
    view = macro("lessons/recap/view.html", "quiz")
    show(view(QUIZ, settings.answers, settings.explained), key="quiz")
