"""A real model's turns, kept so that a run replays from them.

Each turn is filed under all that the model had been told. So it is never played as the answer to
something else, and two runs that begin alike share their first turns.
"""

from dataclasses import dataclass
from typing import Annotated, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, model_validator

from ..conversation import Prompt, Proposal, Prose, ToolCall, ToolResult
from ..names import MAX_ROUNDS
from .wording import guess_claim

MAX_MEGABYTES = 5  # as a file
MAX_TAKES = 200
MAX_CALLS = 10  # in one turn
MAX_CHARACTERS = 20_000  # of a turn's words
MAX_ARGUMENTS = 4_000  # characters, in one call
MOST_ROUNDS = 12

Name = Annotated[str, Field(max_length=200)]
Text = Annotated[str, Field(max_length=MAX_CHARACTERS)]


class _Part(BaseModel):
    model_config = ConfigDict(frozen=True, allow_inf_nan=False)


class Question(_Part):
    """A prompt. Its tools go by name, so that rewording one leaves older recordings whole."""

    system: Text
    request: Text
    tools: tuple[Name, ...]

    @classmethod
    def of(cls, prompt: Prompt) -> Self:
        tools = tuple(tool.name for tool in prompt.tools)
        return cls(system=prompt.system, request=prompt.request, tools=tools)


class WrittenCall(_Part):
    id: Name = ""
    tool: Name
    arguments: str = Field(max_length=MAX_ARGUMENTS)


class Turn(_Part):
    after: tuple[str, ...]  # every tool result so far, as the model read it
    text: Text = ""
    calls: tuple[WrittenCall, ...] = Field((), max_length=MAX_CALLS)
    cut_off: bool = False


class Take(_Part):
    """One run. It branches where the same start met another fault, or another answer."""

    question: Question
    seed: int | None = None
    batch: int = 0  # runs that were drawn together, to be tallied, share a number above 0
    rounds: int = Field(MAX_ROUNDS, ge=1, le=MOST_ROUNDS)
    turns: tuple[Turn, ...] = ()

    @model_validator(mode="after")
    def _answers_once(self) -> Self:
        if len({turn.after for turn in self.turns}) < len(self.turns):
            raise ValueError("two turns follow the same results")
        return self

    def adding(self, turn: Turn) -> Self:
        return self.model_copy(update={"turns": (*self.turns, turn)})


class Recording(_Part):
    recording_version: Literal[1]
    model: Annotated[Name, Field(min_length=1)]
    temperature: float | None = None  # None: the endpoint's own
    link: Text = ""  # the page and settings at which it was saved
    takes: tuple[Take, ...] = Field(max_length=MAX_TAKES)

    def places(self, prompt: Prompt) -> list[int]:
        """Those of the takes that answer this prompt."""
        question = Question.of(prompt)
        return [place for place, take in enumerate(self.takes) if take.question == question]

    def replay(self, place: int) -> "Replay":
        return Replay(self.model, self.takes[place].rounds, self.takes[place].turns)

    def keeping(self, place: int, take: Take) -> Self:
        """With this take in that place, which may be the first free one."""
        takes = (*self.takes[:place], take, *self.takes[place + 1 :])
        return self.model_copy(update={"takes": takes})


class Unanswered(Exception):
    """The model has not given this turn, so the run stops here."""

    def __init__(self, results: tuple[ToolResult, ...]) -> None:
        self.results = results


@dataclass(frozen=True)
class Replay:
    """Stands where the scripted model stands, and says only what a real one said."""

    model: str
    rounds: int = MAX_ROUNDS
    turns: tuple[Turn, ...] = ()

    def respond(self, prompt: Prompt, results: tuple[ToolResult, ...]) -> Proposal | Prose:
        told = tuple(result.text for result in results)
        turn = next((turn for turn in self.turns if turn.after == told), None)
        if turn is None:
            raise Unanswered(results)
        if not turn.calls:
            # What a read's answer should say is for the reader to check. We do not guess at it.
            writes = any(tool.writes for tool in prompt.tools)
            claim = guess_claim(turn.text if writes else "")
            return Prose(turn.text, claim, guessed=True, cut_off=turn.cut_off)
        ids, calls = {result.call.id for result in results}, []
        for number, call in enumerate(turn.calls, 1):
            id = call.id or f"call_{len(ids) + 1}"
            while id in ids:  # an approval is for one call, so no two may pass for the same
                id += f"_{len(ids) + 1}"
            ids.add(id)
            cut_off = turn.cut_off and number == len(turn.calls)
            calls.append(ToolCall(id, call.tool, call.arguments, cut_off))
        return Proposal(tuple(calls), turn.text)
