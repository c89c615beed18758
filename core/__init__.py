"""The public API. A name's module loads on first use, so importing `core` costs nothing."""

from importlib import import_module
from typing import TYPE_CHECKING

_MODULES = {
    "errors": ("InputError",),
    "predict.softmax": ("softmax",),
    "predict.sampling": ("keep",),
    "agent.run": ("run",),
    "agent.history": ("Run",),
    "agent.events": ("Event", "EventKind"),
    "agent.names": ("Behaviour", "DatabaseState", "Fault", "Outcome", "Policy"),
    "agent.scenarios": ("ScenarioName",),
    "agent.search.explore": ("explore", "Exploration"),
    "agent.search.properties": ("Property",),
    "exercises.check": ("check_code",),
    "exercises.types": ("CodeCheck", "ExerciseName"),
    "grounding.checker": ("check_answer",),
    "grounding.verdict": ("Failure", "Rule", "Source", "Verdict"),
    "transcripts.audit": ("audit",),
    "transcripts.report": ("Audit",),
    "transcripts.types": ("Call", "CallStatus", "Finding", "FindingKind", "Format"),
}
_HOME = {name: module for module, names in _MODULES.items() for name in names}

if TYPE_CHECKING:  # the same names, for type checkers and editors
    # isort: off
    from .agent.events import Event as Event, EventKind as EventKind
    from .agent.history import Run as Run
    from .agent.names import (
        Behaviour as Behaviour,
        DatabaseState as DatabaseState,
        Fault as Fault,
        Outcome as Outcome,
        Policy as Policy,
    )
    from .agent.run import run as run
    from .agent.scenarios import ScenarioName as ScenarioName
    from .agent.search.explore import Exploration as Exploration, explore as explore
    from .agent.search.properties import Property as Property
    from .errors import InputError as InputError
    from .exercises.check import check_code as check_code
    from .exercises.types import ExerciseName as ExerciseName
    from .exercises.types import CodeCheck as CodeCheck
    from .grounding.checker import check_answer as check_answer
    from .grounding.verdict import (
        Failure as Failure,
        Rule as Rule,
        Source as Source,
        Verdict as Verdict,
    )
    from .predict.sampling import keep as keep
    from .predict.softmax import softmax as softmax
    from .transcripts.audit import audit as audit
    from .transcripts.report import Audit as Audit
    from .transcripts.types import (
        Call as Call,
        CallStatus as CallStatus,
        Finding as Finding,
        FindingKind as FindingKind,
        Format as Format,
    )
else:
    __all__ = sorted(_HOME)

    def __getattr__(name: str) -> object:
        if name not in _HOME:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f".{_HOME[name]}", __name__), name)

    def __dir__() -> list[str]:
        return __all__
