"""The page's link. A student's code is never in it."""

from pydantic import Field

from core.exercises.types import ExerciseName

from ...widgets.query import Settings


class WriteItSettings(Settings):
    exercise: ExerciseName = ExerciseName.GATE
    hints: int = Field(0, ge=0, le=4)  # how many are open. The last is the solution.
