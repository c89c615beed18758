"""What crosses the wire between the application and the service, as JSON."""

import hmac
import json
from enum import StrEnum, auto
from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter

Scalar = str | int | float | bool | None
Arguments = dict[str, Scalar]
Json = dict[str, Any]

# Two reads that every service offers to the application, and never to the model.
CATALOGUE = "catalogue"
READ_BACK = "read_back"

_CANONICAL = json.JSONEncoder(sort_keys=True, check_circular=False)


class Message(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class Call(Message):
    """Run a tool. A write carries an operation id; a read has none."""

    kind: Literal["call"] = "call"
    request_id: str
    operation_id: str | None = None
    tool: str
    arguments: Arguments


class StatusQuery(Message):
    kind: Literal["status"] = "status"
    request_id: str
    operation_id: str


class Signed(Message):
    """A reply with an HMAC over all its other fields."""

    signature: str = ""

    def signed(self, key: bytes) -> Self:
        return self.model_copy(update={"signature": self._mac(key)})

    def is_authentic(self, key: bytes) -> bool:
        return hmac.compare_digest(self.signature.encode(errors="replace"), self._mac(key).encode())

    def _mac(self, key: bytes) -> str:
        fields = {name: value for name, value in vars(self).items() if name != "signature"}
        return hmac.digest(key, _CANONICAL.encode(fields).encode(), "sha256").hex()[:32]


class ReceiptState(StrEnum):
    ACCEPTED = auto()
    COMMITTED = auto()
    FAILED = auto()


class Receipt(Signed):
    kind: Literal["receipt"] = "receipt"
    state: ReceiptState
    operation_id: str
    tool: str
    arguments: Arguments


def is_for(receipt: Receipt, call: Call) -> bool:
    """The same tool and the same arguments. JSON's true is not its 1, though Python's is."""
    return (receipt.tool, receipt.arguments) == (call.tool, call.arguments) and all(
        isinstance(value, bool) == isinstance(call.arguments[name], bool)
        for name, value in receipt.arguments.items()
    )


class Refusal(Signed):
    kind: Literal["refusal"] = "refusal"
    request_id: str
    reason: str


class Answer(Signed):
    kind: Literal["answer"] = "answer"
    request_id: str
    result: Json


class NotFound(Message):
    kind: Literal["not_found"] = "not_found"
    operation_id: str


class ServerError(Message):
    kind: Literal["server_error"] = "server_error"
    status: int = 500


class Timeout(Message):
    """Not a message from anyone: the application's own timer, at a virtual time."""

    at_seconds: int


Request = Call | StatusQuery
Reply = Receipt | Refusal | Answer | NotFound | ServerError

REQUESTS: TypeAdapter[Request] = TypeAdapter(Annotated[Request, Field(discriminator="kind")])
REPLIES: TypeAdapter[Reply] = TypeAdapter(Annotated[Reply, Field(discriminator="kind")])
