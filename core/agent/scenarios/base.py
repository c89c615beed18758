"""What a scenario supplies. Each part of the engine sees only its own share, as a protocol."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import ClassVar

from ..application.executor import Known
from ..conversation import Prose, Tool, ToolResult
from ..events import Snapshot
from ..messages import Arguments, Json
from ..model.scripted import Intent, Mistakes
from ..world.service import Database, ToolError


class Scenario(ABC):
    """Subclasses are frozen dataclasses, whose fields are the world that a visitor can edit."""

    final_tool: ClassVar[str]
    watch: ClassVar[str]  # SQL for the few cells shown beside a run
    effect: ClassVar[str] = "change"  # the thing that each commit adds one of
    system: ClassVar[str] = "You are a helpful assistant."

    # For the application

    @property
    @abstractmethod
    def request(self) -> str: ...

    @property
    @abstractmethod
    def tools(self) -> tuple[Tool, ...]: ...

    @abstractmethod
    def describe(self, arguments: Arguments) -> str:
        """The final call in a few words, for the official report."""

    def missing(self, tool: str, arguments: Arguments, known: Known) -> str | None:
        return None

    def misfit(self, tool: str, arguments: Arguments, known: Known) -> str | None:
        return None

    # For the service

    @abstractmethod
    def create(self, db: Database) -> None: ...

    @abstractmethod
    def read(self, db: Database, tool: str, arguments: Arguments) -> Json:
        """Answer the scenario's own reads, `CATALOGUE`, and (if it writes) `READ_BACK`."""

    def write(self, db: Database, arguments: Arguments) -> None:
        raise ToolError("This service only reads.")

    # For the scripted model

    @property
    @abstractmethod
    def asked_for(self) -> Arguments:
        """The final call's arguments, if the request is understood correctly."""

    @property
    def mistakes(self) -> Mistakes:
        return Mistakes()

    def plan(self, results: Sequence[ToolResult], *, misread: bool) -> Intent | Prose:
        return Intent(self.final_tool, self.asked_for)

    def guess(self, arguments: Arguments) -> Json:
        """The answer that the model makes up when a read gives it none. A write has no answer."""
        return {}

    @abstractmethod
    def announce(self, arguments: Arguments, answer: Json) -> str:
        """Claim success."""

    def without_tools(self, answer: Json) -> str:
        return self.announce(self.asked_for, answer)

    # For the judge

    def holds_once(self, rows: Snapshot) -> bool:
        """Whether the rows hold what the user asked for, exactly once. Asked only of writes."""
        return False
