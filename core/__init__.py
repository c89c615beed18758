"""The public API. A name's module loads on first use, so importing `core` costs nothing."""

from importlib import import_module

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
    "grounding.checker": ("check_answer",),
    "grounding.verdict": ("Failure", "Rule", "Source", "Verdict"),
    "transcripts.audit": ("audit",),
    "transcripts.report": ("Audit",),
    "transcripts.types": ("Call", "CallStatus", "Finding", "FindingKind", "Format"),
}
_HOME = {name: module for module, names in _MODULES.items() for name in names}

__all__ = sorted(_HOME)


def __getattr__(name: str) -> object:
    if name not in _HOME:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f".{_HOME[name]}", __name__), name)


def __dir__() -> list[str]:
    return __all__
