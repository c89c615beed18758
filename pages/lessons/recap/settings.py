"""The recap's link."""

from pydantic import Field, field_validator

from ...widgets.query import Many, Settings
from .bets import QUIZ


class RecapSettings(Settings):
    saved = ("answers", "explained")

    answers: Many[str] = Field((), max_length=len(QUIZ))
    explained: bool = False  # the last answer's explanation is showing

    @field_validator("answers")
    @classmethod
    def _offered(cls, answers: tuple[str, ...]) -> tuple[str, ...]:
        for number, (answer, question) in enumerate(zip(answers, QUIZ, strict=False), 1):
            if answer not in (offered := [option.id for option in question.options]):
                raise ValueError(f"question {number} has the answers {', '.join(offered)}")
        return answers
