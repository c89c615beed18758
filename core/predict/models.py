"""Which models the course uses, their limits, and the ways in which asking one can fail."""

from typing import NamedTuple

from pydantic import BaseModel, ConfigDict

MAX_CHARACTERS = 2000
MAX_PROMPT_TOKENS = 256
MAX_NEW_TOKENS = 64
MAX_INSPECTED_TOKENS = 48  # an attention trace grows with the square of this
MAX_TOGETHER = 8
MAX_TOKENS_TOGETHER = 768  # the keys and values of each take 46 kB
SAMPLE_SEEDS = range(10)


class ModelCard(NamedTuple):
    name: str
    revision: str
    weights_sha256: str
    tokenizer_sha256: str = "9ca9acddb6525a194ec8ac7a87f24fbba7232a9a15ffa1af0c1224fcd888e47c"

    @property
    def label(self) -> str:
        return f"{self.name.split('/')[-1]} at revision {self.revision[:7]}"


SMALL = ModelCard(
    "HuggingFaceTB/SmolLM2-135M-Instruct",
    "12fd25f77366fa6b3b4b768ec3050bf629380bac",
    "5af571cbf074e6d21a03528d2330792e532ca608f24ac70a143f6b369968ab8c",
)
LARGER = ModelCard(  # only for the parity check: a small host cannot hold it
    "HuggingFaceTB/SmolLM2-360M-Instruct",
    "a10cc1512eabd3dde888204e902eca88bddb4951",
    "e6bffe7435d7ddc10fd3b9a9efd429dafbacb1cb17015fb5562664e7532bf86e",
)


class ModelUnavailable(RuntimeError):
    """The model cannot answer now. The message says why and is fit to show a visitor."""


class Busy(ModelUnavailable):
    """The queue is full."""


class NotRecorded(ModelUnavailable):
    """The recordings do not hold this request."""


class Value(BaseModel):
    """An immutable request or result that can be written to a recording and read back."""

    model_config = ConfigDict(
        frozen=True, extra="forbid", ser_json_bytes="hex", val_json_bytes="hex"
    )
