"""What a scenario supplies. Each part of the engine sees only its own share, as a protocol."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, ClassVar, Literal

from ..application.executor import Known
from ..conversation import Prose, Tool, ToolResult
from ..events import Snapshot
from ..messages import Arguments, Json, Scalar
from ..model.scripted import Intent, Mistakes
from ..world.service import Database, ToolError

Differences = Mapping[str, tuple[Any, Any]]  # by field: what it is, and what it should be


@dataclass(frozen=True)
class Nouns:
    """The words from which pages make their sentences about a task."""

    action: tuple[str, str] = ("change", "changes")  # what the application asks for
    verb: tuple[str, str, str] = ("write", "writes", "written")
    effect: tuple[str, str] = ("change", "changes")  # what each commit adds one of
    target: str = "target"  # what the model has to pick
    user: str = "the user"
    wish: str = "a change"  # what the user wants
    service: str = "service"
    payer: str = "{user}"

    def fill(self, sentence: str, **more: object) -> str:
        """Fill {action}, {actions}, {an_action} and their like. {User} starts with a capital."""
        return sentence.format(**self._forms, **more)

    @cached_property
    def _forms(self) -> dict[str, str]:
        forms = {"target": self.target, "user": self.user, "wish": self.wish}
        forms |= {"service": self.service, "payer": self.payer.format(user=self.user)}
        forms["action"], forms["actions"] = self.action
        forms["verb"], forms["verbs"], forms["done"] = self.verb
        forms["effect"], forms["effects"] = self.effect
        for name in ("an_action", "an_effect", "a_target"):
            noun = forms[name.partition("_")[2]]
            forms[name] = f"{'an' if noun[0] in 'aeio' else 'a'} {noun}"
        return forms | {key.capitalize(): text[0].upper() + text[1:] for key, text in forms.items()}


@dataclass(frozen=True)
class Cost:
    """What the user lives with after each ending. Besides nouns, these take {count} and {paid}."""

    once: str = "There is one {effect}, and {user} knows it."
    repeated: str = "There are {count} {effects}. {User} wanted one."
    missed: str = "{User} thinks that it is {done}, and it is not."
    unnoticed: str = "It is {done}, and {user} thinks that it is not."
    declared: str = "Nothing is {done}. {User} knows it, and can ask again."
    unsure_if_done: str = "It is {done}, and {user} must find that out alone."
    unsure_if_not: str = "Nothing is {done}, and {user} must find that out alone."


@dataclass(frozen=True)
class Setting:
    """A field of a scenario that the lab lets a visitor change. With no choices, a switch."""

    name: str  # the field, and its link parameter
    label: str
    when_changed: str  # may use {choice}
    choices: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Scenario(ABC):
    """Subclasses are frozen dataclasses, whose fields are the world that a visitor can edit."""

    title: ClassVar[str]
    final_tool: ClassVar[str]
    watch: ClassVar[str]  # SQL for the few cells shown beside a run
    system: ClassVar[str] = "You are a helpful assistant."
    nouns: ClassVar[Nouns] = Nouns()
    cost: ClassVar[Cost] = Cost()
    drawn_as: ClassVar[Literal["card", "ticket", "bell", "letter", "money"]] = "card"  # an effect
    settings: ClassVar[tuple[Setting, ...]] = ()
    routine_arguments: ClassVar[tuple[str, ...]] = ()  # the same in every call: not worth showing
    free_text: ClassVar[tuple[str, ...]] = ()  # arguments in a model's own words: never judged

    # For pages

    @property
    def final(self) -> Tool:
        """Its `writes` and `needs_approval` decide which pages and switches the task gets."""
        return next(tool for tool in self.tools if tool.name == self.final_tool)

    def name(self, argument: str, value: Scalar) -> str:
        """One argument in words, such as "Team Birch"."""
        return f"{argument.removesuffix('_id')} {value}".title()

    def subject(self, arguments: Arguments) -> str:
        """What a write is for: by default, its first argument."""
        return self.name(*next(iter(arguments.items())))

    @property
    def price(self) -> int:
        """The rupees that move each time that the user's request is carried out."""
        return 0

    def price_of(self, arguments: Arguments) -> int:
        """The same for any write that can commit, such as one that the user did not ask for."""
        return self.price

    def tell(self, cost: str, commits: int) -> str:
        """A sentence of `cost`, once what the user asked for has committed so many times."""
        return self.nouns.fill(cost, count=commits, paid=f"₹{commits * self.price}")

    def summarise(self, answer: Json) -> str:
        """A read's answer in a few words. It may be forged, so expect any fields."""
        return ", ".join(map(str, answer.values()))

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

    def off_target(self, arguments: Arguments) -> Differences:
        """Where a write differs from what the user asked for, in more than capital letters."""
        return {
            name: (value, right)
            for name, value in arguments.items()
            if name not in self.free_text
            and _folded(value) != _folded(right := self.asked_for[name])
        }

    def holds_once(self, rows: Snapshot) -> bool:
        """Whether the rows hold what the user asked for, exactly once. Asked only of writes."""
        return False


def _folded(value: Scalar) -> Scalar:
    return value.casefold().strip() if isinstance(value, str) else value
