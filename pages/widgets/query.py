"""Between a link's query string and a page's settings."""

from collections.abc import Mapping
from typing import Annotated, ClassVar, TypeVar
from urllib.parse import urlencode

from pydantic import BaseModel, BeforeValidator, ConfigDict, ValidationError

MAX_VALUE_LENGTH = 800
Item = TypeVar("Item")


class Settings(BaseModel):
    """Base of each page's settings. Every field has a default, and its name is its parameter."""

    model_config = ConfigDict(frozen=True, allow_inf_nan=False)
    saved: ClassVar[tuple[str, ...]] = ()  # the fields that the browser keeps as a student's work

    @property
    def finished(self) -> bool:
        """Whether the page has nothing more to ask."""
        return False


def _split(value: object) -> object:
    if not isinstance(value, str):
        return value
    items = value.split(",") if value else []
    return [item.strip().replace("%2C", ",").replace("%25", "%") for item in items]


# A comma-separated parameter. A comma inside an item is written %2C.
Many = Annotated[tuple[Item, ...], BeforeValidator(_split)]
S = TypeVar("S", bound=Settings)


def parse(model: type[S], given: Mapping[str, object]) -> tuple[S, dict[str, str]]:
    """Settings from the usable values, and for each other value what is wrong with it."""
    usable = {name: value for name, value in given.items() if name in model.model_fields}
    problems = {
        name: f"it is longer than {MAX_VALUE_LENGTH} characters"
        for name, value in usable.items()
        if isinstance(value, str) and len(value) > MAX_VALUE_LENGTH
    }
    while True:
        try:
            kept = {name: value for name, value in usable.items() if name not in problems}
            return model.model_validate(kept), problems
        except ValidationError as error:
            first = error.errors()[0]
            name = str(first["loc"][0])
            if name not in kept:
                raise
            reason = first["msg"].removeprefix("Value error, ").rstrip(".")
            for jargon in ("Input", "Tuple", "Value", "String"):
                reason = reason.replace(f"{jargon} should", "it should")
            problems[name] = reason.split(" after validation")[0].split(", unable to")[0]


def as_text(value: object) -> str:
    if isinstance(value, bool):
        return str(int(value))
    if isinstance(value, float):
        return repr(value).removesuffix(".0")
    if isinstance(value, tuple | list):
        return ",".join(as_text(item).replace("%", "%25").replace(",", "%2C") for item in value)
    return str(value)


def as_parameters(settings: Settings) -> dict[str, str]:
    """Only what differs from the defaults, so that links stay short."""
    fields = type(settings).model_fields
    return {name: as_text(value) for name, value in settings if value != fields[name].default}


def href(url: str, /, **parameters: object) -> str:
    """A link to a page. It is relative, so it works under any base path."""
    pairs = {name: as_text(value) for name, value in parameters.items() if value is not None}
    return f"./{url}?{urlencode(pairs, safe=',:')}".removesuffix("?")
