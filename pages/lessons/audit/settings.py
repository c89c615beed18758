"""The audit page's link. Nothing from a visitor's own transcript is ever in it."""

from typing import Literal
from urllib.parse import parse_qsl

from pydantic import Field, field_validator

from ...shared.lab import LabSettings, settings_in
from ...widgets.query import Many, Settings


class AuditSettings(Settings):
    source: Literal["example", "paste", "upload"] = "example"
    lab: str = ""  # a failure-lab query, whose run takes the example's place
    writes: Many[str] | None = None  # for the example and the lab's runs only
    conversation: int = Field(1, ge=1)
    page: int = Field(1, ge=1)
    findings: int = Field(1, ge=1)  # the page of findings

    @field_validator("lab")
    @classmethod
    def _names_a_run(cls, query: str) -> str:
        names = dict(parse_qsl(query, keep_blank_values=True))
        unknown = [name for name in names if name not in LabSettings.model_fields]
        problems = settings_in(query)[1] | dict.fromkeys(unknown, "the lab has no such setting")
        if not settings_in(query)[0].is_public:
            problems["writer"] = "no link can hold that run: upload its transcript"
        for name, why in problems.items():
            raise ValueError(f"for its {name[:30]}, {why}")
        return query

    @property
    def own(self) -> bool:
        return self.source != "example"

    @property
    def run(self) -> LabSettings | None:
        return settings_in(self.lab)[0] if self.lab and not self.own else None
