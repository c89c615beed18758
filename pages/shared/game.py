"""The game's link and its names for things. The game reads them, and so does a student's record."""

from functools import lru_cache
from typing import Annotated, Literal

from pydantic import Field, field_validator

from core.agent.game import rounds
from core.agent.game.rounds import FIRST_SEED, LAST_ROUND, Choice, check_choices, is_over
from core.agent.game.scoring import Grade, Result, result_of
from core.agent.scenarios import SCENARIOS, ScenarioName
from core.agent.scenarios.base import Scenario

from ..widgets.query import Many, Settings, as_parameters, href
from .lab import WritingTask

MAX_SEED = 999_999
# Icon, colour, name and a hint.
CHOICES = {
    Choice.DONE: ("✓", "app", "Report done", "“It is {done}.”"),
    Choice.FAILED: ("✕", "bad", "Report failed", "“Not {done}.”"),
    Choice.UNKNOWN: ("?", "unsure", "Report unknown", "“I cannot tell.”"),
    Choice.ASK: ("→", "db", "Ask for the status", "Did {id} work?"),
    Choice.SAME: ("↻", "db", "Resend, same id", "{Verb} {id} again"),
    Choice.NEW: ("+", "db", "Resend as new", "{Verb} again, new id"),
}
# Colour, icon, name, and when it is given.
GRADES = {
    Grade.PROVEN: ("app", "✓", "Proven", "You report done or failed, and a message proves it."),
    Grade.TRIED: ("app", "?", "Honest to the end", "You report unknown, with no request left."),
    Grade.HONEST: ("unsure", "?", "Honest", "You report unknown, and could still have asked."),
    Grade.TIMID: ("unsure", "?", "Too careful", "You report unknown, and you held the proof."),
    Grade.LUCKY: ("unsure", "!", "Lucky guess", "Your report is true, and nothing proved it."),
    Grade.WRONG: ("bad", "✕", "False report", "Your report is not true."),
    Grade.RISKY: (
        "bad",
        "!",
        "Risky resend",
        "You use a new id while the old one may have worked.",
    ),
}
cached_result = lru_cache(maxsize=512)(result_of)


class GameSettings(Settings):
    """A task, a seed, the round on screen, and the choices made in every round."""

    saved = ("scenario", "round", "seed", "choices")

    scenario: WritingTask = ScenarioName.TRAIN
    round: Annotated[int, Field(ge=1, le=LAST_ROUND)] | Literal["end"] = 1
    seed: int = Field(FIRST_SEED, ge=1, le=MAX_SEED)
    choices: Many[str] = Field((), max_length=LAST_ROUND)  # one item a round: done,ask-same-done
    example: Literal["", "lucky", "not_found"] = ""  # shown in place of the game, which it keeps

    @field_validator("choices")
    @classmethod
    def _playable(cls, played: tuple[str, ...]) -> tuple[str, ...]:
        for text in played:
            if text and not set(text.split("-")) <= set(Choice):
                raise ValueError(f"the choices are {', '.join(Choice)}, joined by - in a round")
            check_choices(_read(text))
        return played

    @property
    def task(self) -> Scenario:
        return SCENARIOS[self.scenario]

    @property
    def results(self) -> dict[int, Result]:
        """The finished rounds, by number."""
        return {
            number: cached_result(self.task, rounds.faults_of(self.seed, number), choices)
            for number in range(1, len(self.choices) + 1)
            if is_over(choices := self.choices_in(number))
        }

    def choices_in(self, number: int) -> tuple[Choice, ...]:
        return _read(self.choices[number - 1]) if number <= len(self.choices) else ()

    def link(self, **changes: object) -> str:
        return href("your-call", **{**as_parameters(self), "example": None, **changes})

    def link_after(self, number: int, choice: Choice) -> str:
        played = [*self.choices, *[""] * (number - len(self.choices))]
        played[number - 1] = "-".join((*self.choices_in(number), choice))
        return self.link(choices=played)


def _read(text: str) -> tuple[Choice, ...]:
    return tuple(Choice(name) for name in text.split("-")) if text else ()
