"""The one error that bad input raises, and a helper for named choices."""

from enum import StrEnum
from typing import TypeVar

Choice = TypeVar("Choice", bound=StrEnum)


class InputError(ValueError):
    """Input that cannot be used. The message names the cause and is fit to show a visitor."""


def choose(choices: type[Choice], name: object, what: str) -> Choice:
    """Return the member called `name`, or say which names exist."""
    if isinstance(name, str) and name in {member.value for member in choices}:
        return choices(name)
    raise InputError(f"Unknown {what} {name!r:.60}. Choose from: {', '.join(choices)}.")
