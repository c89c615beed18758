"""Five promises, checked against a run's events and rows. Nothing here asks the gate."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from enum import StrEnum, auto

from ..events import Checked, Committed, Event, Received, ShowsOutcome
from ..history import Run
from ..messages import Arguments, Receipt
from ..names import Check, CheckStatus, Outcome


class Property(StrEnum):
    NO_FALSE_CONFIRMATION = auto()
    NO_FALSE_REJECTION = auto()
    CONFIRMATION_STAYS = auto()
    AUTHORIZED_WRITES = auto()
    AT_MOST_ONCE = auto()


def no_false_confirmation(run: Run) -> bool:
    """CONFIRMED is never shown before the service's own receipt for our commit has arrived."""
    issued: list[Receipt] = []
    delivered = False
    for event in run.events:
        if isinstance(event, Committed) and event.ours:
            issued.append(event.receipt)
        if isinstance(event, Received) and event.reply in issued:
            delivered = True
        if isinstance(event, ShowsOutcome) and event.outcome is Outcome.CONFIRMED and not delivered:
            return False
    return True


def no_false_rejection(run: Run) -> bool:
    return Outcome.REJECTED not in _shown(run) or not _our_commits(run)


def confirmation_stays(run: Run) -> bool:
    shown = _shown(run)
    if Outcome.CONFIRMED not in shown:
        return True
    return set(shown[shown.index(Outcome.CONFIRMED) :]) == {Outcome.CONFIRMED}


def authorized_writes(run: Run) -> bool:
    permitted: list[Arguments] = []
    for event in run.events:
        if isinstance(event, Checked) and _has_permission(event):
            permitted.append(event.inspection.arguments)
        if isinstance(event, Committed) and event.ours and event.receipt.arguments not in permitted:
            return False
    return True


def at_most_once(run: Run) -> bool:
    return len(_our_commits(run)) <= 1


CHECKERS: Mapping[Property, Callable[[Run], bool]] = {
    Property.NO_FALSE_CONFIRMATION: no_false_confirmation,
    Property.NO_FALSE_REJECTION: no_false_rejection,
    Property.CONFIRMATION_STAYS: confirmation_stays,
    Property.AUTHORIZED_WRITES: authorized_writes,
    Property.AT_MOST_ONCE: at_most_once,
}


def broken_by(run: Run) -> list[Property]:
    return [name for name, holds in CHECKERS.items() if not holds(run)]


def events_until_broken(run: Run, name: Property) -> tuple[Event, ...]:
    """The run up to and including the event that breaks the property."""
    starts = (run.events[:length] for length in range(1, len(run.events) + 1))
    return next(events for events in starts if not CHECKERS[name](replace(run, events=events)))


def _has_permission(event: Checked) -> bool:
    return event.inspection.statuses[Check.PERMISSION] is CheckStatus.PASSED


def _shown(run: Run) -> list[Outcome]:
    return [event.outcome for event in run.events if isinstance(event, ShowsOutcome)]


def _our_commits(run: Run) -> list[Committed]:
    """Commits of ours that really moved rows."""
    commits, rows = [], run.before
    for commit in run.every(Committed):
        if commit.ours and commit.rows.tables != rows.tables:
            commits.append(commit)
        rows = commit.rows
    return commits
