"""The endpoint that a host has chosen, and its limits. Only the environment can name one."""

from collections.abc import Mapping
from typing import Annotated

from pydantic import (
    AfterValidator,
    AnyHttpUrl,
    BaseModel,
    ConfigDict,
    Field,
    SecretStr,
    ValidationError,
)

from ..names import MAX_ROUNDS
from .recording import MOST_ROUNDS

PREFIX = "DID_IT_HAPPEN_MODEL_"


class EndpointError(Exception):
    """The model gave no turn. The message is fit for a visitor: it holds no key and no address."""


def _fits_a_header(key: SecretStr) -> SecretStr:
    if not (key.get_secret_value().isascii() and key.get_secret_value().isprintable()):
        raise ValueError("it should have only plain letters, digits and signs, on one line")
    return key


class Host(BaseModel):
    """Each field is the variable of that name, in capitals, after `PREFIX`."""

    model_config = ConfigDict(frozen=True, allow_inf_nan=False, hide_input_in_errors=True)

    url: AnyHttpUrl = Field(repr=False)
    name: str = Field(max_length=200)
    key: Annotated[SecretStr, AfterValidator(_fits_a_header)] = SecretStr("")
    rounds: int = Field(MAX_ROUNDS, ge=1, le=MOST_ROUNDS)
    tokens: int = Field(1000, ge=1, le=32_000)  # in one reply
    seconds: float = Field(60, gt=0, le=600)  # for one reply
    runs_per_hour: int = Field(60, ge=0)  # of all visitors together
    temperature: float | None = Field(None, ge=0, le=2)


def host_in(environment: Mapping[str, str]) -> Host | None:
    """None if no endpoint is named."""
    values = {
        name: environment.get(PREFIX + name.upper(), "").strip() for name in Host.model_fields
    }
    given = {name: value for name, value in values.items() if value}
    if not (values["url"] or values["name"]):
        return None
    try:
        return Host.model_validate(given)
    except ValidationError as error:
        first = error.errors()[0]
        variable, why = PREFIX + str(first["loc"][0]).upper(), first["msg"]
        why = "it is not set" if first["type"] == "missing" else why.removeprefix("Value error, ")
        why = why.replace("Input should", "it should")
        raise EndpointError(
            f"The live model is off until the host corrects {variable}: {why}."
        ) from None
