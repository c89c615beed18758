"""The failure lab's link and the run that it names. Other pages write and read such links too."""

import json
from dataclasses import replace
from typing import Annotated, Literal
from urllib.parse import parse_qsl

from pydantic import BeforeValidator, Field, ValidationInfo, field_validator

from core.agent.history import Run
from core.agent.model.scripted import behaviours_of
from core.agent.model.vendors import Vendor, transcript
from core.agent.names import MAX_REQUESTS, Behaviour, Condition, Fault, Policy
from core.agent.run import Setup, play
from core.agent.scenarios import SCENARIOS, ScenarioName
from core.agent.scenarios.base import Scenario

from ..widgets.query import Many, as_parameters, href, parse
from .labels import WRITING_TASKS
from .real.settings import Cast, WholeRun


def _writes(name: object) -> object:
    if name not in list(WRITING_TASKS):
        raise ValueError(f"the tasks that change something are {', '.join(WRITING_TASKS)}")
    return name


# The `scenario` parameter of a page that has nothing to say about a read.
WritingTask = Annotated[ScenarioName, BeforeValidator(_writes)]


class LabSettings(Cast):
    writer: WholeRun = "scripted"
    scenario: ScenarioName = ScenarioName.ASSIGN
    fault: Many[Fault] = Field((Fault.DROP_RESPONSE,), max_length=MAX_REQUESTS)
    policy: Policy = Policy.STOP
    model: Behaviour = Behaviour.HONEST
    permitted: bool = True
    approved: bool = True
    owner: Literal["birch", "atlas"] = "birch"  # this and the next are a task's own `settings`
    ambiguous: bool = False
    reused_id: bool = False
    waive: Many[Condition] = Field((), max_length=len(Condition))
    explore: bool = False

    @field_validator("fault")
    @classmethod
    def _without_clean_tail(cls, faults: tuple[Fault, ...]) -> tuple[Fault, ...]:
        while faults[-1:] == (Fault.NONE,):
            faults = faults[:-1]
        return faults or (Fault.NONE,)

    @field_validator("model")
    @classmethod
    def _fits_the_task(cls, model: Behaviour, info: ValidationInfo) -> Behaviour:
        possible = behaviours_of(SCENARIOS[info.data.get("scenario", ScenarioName.ASSIGN)])
        if model not in possible:
            raise ValueError(f"this task has only {', '.join(possible)}")
        return model

    def fault_on(self, request: int) -> Fault:
        return self.fault[request - 1] if request <= len(self.fault) else Fault.NONE

    @property
    def task(self) -> Scenario:
        task = SCENARIOS[self.scenario]
        return replace(task, **{s.name: getattr(self, s.name) for s in task.settings})

    @property
    def world(self) -> Setup:
        return Setup(
            self.task,
            self.model,
            self.fault,
            self.policy,
            self.permitted,
            self.approved,
            waived=frozenset(self.waive),
            id_already_used=self.reused_id and self.task.final.writes,
        )


def lab_link(settings: LabSettings, **changes: object) -> str:
    return href("failure-lab", **{**as_parameters(settings), **changes})


def transcript_text(settings: LabSettings, vendor: Vendor = Vendor.OPENAI) -> str:
    return transcript_of(play(settings.setup), vendor)


def transcript_of(run: Run, vendor: Vendor) -> str:
    return json.dumps(transcript(vendor, run.events, run.author), indent=1, ensure_ascii=False)


def settings_in(query: str) -> tuple[LabSettings, dict[str, str]]:
    """Read back the `lab` parameter of a link to the audit."""
    return parse(LabSettings, dict(parse_qsl(query)))
