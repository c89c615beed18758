"""The grounding page's link. It names examples; what a visitor types is never in it."""

from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from core.grounding.demo.challenges import ChallengeId
from core.grounding.demo.pipeline import Retrieval
from core.grounding.demo.topics import TOPICS, PresetId, TopicId

from ...widgets.query import Settings

SCRIPTED = "scripted"
QUESTIONS = min(len(topic.questions) for topic in TOPICS.values())


def _reply(name: object) -> object:
    if name not in (*PresetId, SCRIPTED):
        raise ValueError(f"it should be one of {', '.join(PresetId)} or {SCRIPTED}")
    return name


class GroundingSettings(Settings):
    topic: TopicId = TopicId.DRIVING
    reply: Annotated[PresetId | Literal["scripted"], BeforeValidator(_reply)] = PresetId.FIGURE
    question: int = Field(1, ge=1, le=QUESTIONS)  # the one that the scripted model is asked
    retrieval: Retrieval = Retrieval.BETTER
    explore: bool = False
    challenge: ChallengeId = ChallengeId.MEANING
    solution: bool = False
    wrong: int = Field(8, ge=1, le=30)  # these three are percentages
    removed: int = Field(50, ge=0, le=95)
    breaking: int = Field(60, ge=0, le=100)
