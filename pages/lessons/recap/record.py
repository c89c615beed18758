"""A student's record. The browser holds the work, and asks only for the two scores."""

from collections.abc import Callable, Mapping
from typing import Any

import streamlit as st
from pydantic import TypeAdapter, ValidationError

from core.agent.game.scoring import FULL_MARKS
from core.exercises.types import ExerciseName

from ...shared.game import CHOICES, GRADES, GameSettings
from ...widgets.link import Link
from ...widgets.markup import macro
from ...widgets.query import S, parse
from ...widgets.views import show
from .settings import RecapSettings

Score = dict[str, Any]  # a part of the downloaded file, whose format docs/teaching.md describes
_KEY = "record_scores"
_SAVED_PAGES = TypeAdapter(dict[str, dict[str, str]])
_DAMAGED = {"status": "damaged"}


def own_record(link: Link[RecapSettings]) -> None:
    def score(saved: str) -> None:
        st.session_state[_KEY] = {"of": saved, **scores_of(saved)}

    show(
        macro("lessons/recap/tabs.html", "own_record")(),
        key="record",
        kind="ownRecord",
        on_action=score,
        scores=st.session_state.get(_KEY),
        exercises=list(ExerciseName),
        grades={name: (tone, icon) for tone, icon, name, _ in GRADES.values()},
    )


def scores_of(saved: str) -> dict[str, Score]:
    """`saved` is JSON: the link parameters of the game and of the quiz."""
    try:
        pages = _SAVED_PAGES.validate_json(saved)
    except ValidationError:
        return {"game": _DAMAGED, "quiz": _DAMAGED}
    return {
        "game": _score(GameSettings, pages.get("game", {}), _game),
        "quiz": _score(RecapSettings, pages.get("quiz", {}), _quiz),
    }


def _score(model: type[S], parameters: Mapping[str, str], judge: Callable[[S], Score]) -> Score:
    # A default in place of a damaged value would score rounds that were never played.
    settings, problems = parse(model, parameters)
    return _DAMAGED if problems else {"status": "scored", **judge(settings)}


def _game(settings: GameSettings) -> Score:
    results = settings.results
    return {
        "task": settings.task.title,
        "seed": settings.seed,
        "points": sum(result.points for result in results.values()),
        "most": FULL_MARKS * len(results),
        "rounds": [
            {
                "round": number,
                "choices": [CHOICES[choice][2] for choice in result.choices],
                "grade": GRADES[result.grade][2],
                "points": result.points,
            }
            for number, result in results.items()
        ],
    }


def _quiz(settings: RecapSettings) -> Score:
    given = settings.given
    return {
        "right": sum(answer.won for answer in given),
        "unanswered": len(settings.still_to_ask),
        "answers": [
            {
                "id": answer.bet.id,
                "question": answer.bet.question,
                "label": answer.choice.label,
                "won": answer.won,
            }
            for answer in given
        ],
    }
