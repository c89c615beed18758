"""The link parameters that choose who plays the model."""

from dataclasses import replace
from typing import Literal

from pydantic import Field, ValidationInfo, field_validator

from core.agent.model.recording import MAX_CALLS, MAX_TAKES, MOST_ROUNDS, Recording, Replay
from core.agent.run import Setup, prompt_of

from ...widgets.query import Many, Settings

WholeRun = Literal["scripted", "recorded", "live", "file"]


class Cast(Settings):
    writer: Literal[WholeRun, "real"] = "scripted"  # "real" writes one note, on /tool-call
    take: int = Field(1, ge=1, le=MAX_TAKES)  # which of the task's recorded runs

    @property
    def world(self) -> Setup:
        """The run, with the scripted model."""
        raise NotImplementedError

    @property
    def is_public(self) -> bool:
        """Whether the link alone says what the model does. If not, the visitor's session does."""
        return self.writer not in {"live", "file"}

    @property
    def setup(self) -> Setup:
        """The run, as far as the link alone can say."""
        return self.played_from(shipped_recording()) if self.writer == "recorded" else self.world

    @property
    def afresh(self) -> dict[str, object]:
        """What else changes when another run takes this one's place."""
        return {}

    def places_in(self, recording: Recording) -> list[int]:
        return recording.places(prompt_of(self.world))

    def place_in(self, recording: Recording) -> int | None:
        """Another task may have fewer runs. Then its last one plays."""
        return next(reversed(self.places_in(recording)[: self.take]), None)

    def played_from(self, recording: Recording) -> Setup:
        place = self.place_in(recording)
        replay = Replay(recording.model) if place is None else recording.replay(place)
        return replace(self.world, replay=replay)


class Approving(Cast):
    """For a page whose visitor answers each request for approval. A real model can make several."""

    approved: bool | None = None
    then: Many[bool] = Field((), max_length=MOST_ROUNDS * MAX_CALLS)

    @property
    def afresh(self) -> dict[str, object]:
        """An approval was for one exact call, so another run asks again."""
        return {"approved": None}

    @field_validator("then")
    @classmethod
    def _follows_a_first(cls, then: tuple[bool, ...], info: ValidationInfo) -> tuple[bool, ...]:
        return () if info.data.get("approved") is None else then


def shipped_recording() -> Recording:
    # Imported here, so that a scripted run loads nothing of files and their encodings.
    from core.agent.model.files import shipped

    return shipped()
