"""The game's link: a task, a seed, the round on screen, and the choices made in every round."""

from typing import Annotated, Literal

from pydantic import Field, field_validator

from core.agent.game.rounds import FIRST_SEED, LAST_ROUND, Choice, check_choices
from core.agent.scenarios import SCENARIOS, ScenarioName
from core.agent.scenarios.base import Scenario

from ...shared.lab import WritingTask
from ...widgets.query import Many, Settings, as_parameters, href

MAX_SEED = 999_999


class GameSettings(Settings):
    saved = ("scenario", "round", "seed", "choices")

    scenario: WritingTask = ScenarioName.TRAIN
    round: Annotated[int, Field(ge=1, le=LAST_ROUND)] | Literal["end"] = 1
    seed: int = Field(FIRST_SEED, ge=1, le=MAX_SEED)
    choices: Many[str] = Field((), max_length=LAST_ROUND)  # one item a round: done,ask-same-done
    example: Literal["", "lucky", "not_found"] = ""  # shown in place of the game, which it keeps

    @field_validator("choices")
    @classmethod
    def _playable(cls, rounds: tuple[str, ...]) -> tuple[str, ...]:
        for text in rounds:
            if text and not set(text.split("-")) <= set(Choice):
                raise ValueError(f"the choices are {', '.join(Choice)}, joined by - in a round")
            check_choices(_read(text))
        return rounds

    @property
    def task(self) -> Scenario:
        return SCENARIOS[self.scenario]

    def choices_in(self, number: int) -> tuple[Choice, ...]:
        return _read(self.choices[number - 1]) if number <= len(self.choices) else ()

    def link(self, **changes: object) -> str:
        return href("your-call", **{**as_parameters(self), "example": None, **changes})

    def link_after(self, number: int, choice: Choice) -> str:
        rounds = [*self.choices, *[""] * (number - len(self.choices))]
        rounds[number - 1] = "-".join((*self.choices_in(number), choice))
        return self.link(choices=rounds)


def _read(text: str) -> tuple[Choice, ...]:
    return tuple(Choice(name) for name in text.split("-")) if text else ()
