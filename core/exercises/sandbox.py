"""Tabulate a student's function in a process of its own, with no files, network or clock."""

import math
import sys
from dataclasses import dataclass, field
from pathlib import Path
from threading import BoundedSemaphore
from typing import Any

import pydantic_monty as monty
from pydantic import BaseModel, ValidationError

from .plain_words import BROKE_THE_SANDBOX, explain, ran_out_of_time
from .types import (
    MAX_DEPTH,
    MAX_MEGABYTES,
    MAX_PRINTED_CHARACTERS,
    MAX_SECONDS,
    Asked,
    Case,
    Exercise,
    Mistake,
    Printed,
    Value,
)

UNAVAILABLE = "The sandbox could not start on this server, so your code was not run. Try again."
_HARNESS = Path(__file__).with_name("harness.py").read_text(encoding="utf-8")
_NEXT_CALL = "\x1e"  # as in the harness
_REPEATED_CALLS = 400  # at least, in the hunt for hidden state
_MAX_BYTES = 2_000_000  # of all that leaves the sandbox, in case the harness is bypassed
_GRACE_SECONDS, _WALL_SECONDS = 0.25, 30
_FIRST_TRY_SECONDS = 0.1
# Slow code starts again in a lane of its own, so endless loops hold up only each other.
_quick_lane, _slow_lane = BoundedSemaphore(2), BoundedSemaphore(2)


class SandboxUnavailable(RuntimeError):
    """The host's fault, and not the student's. The message is fit to show a visitor."""


class _Table(BaseModel, strict=True):
    answers: list[tuple[Value] | tuple[()]]
    varies: int | None


@dataclass
class Submission:
    """One visit to the sandbox tries every case. Tracing an error to its line takes another."""

    exercise: Exercise
    source: str
    _answers: dict[Case, tuple[Value] | tuple[()]] = field(default_factory=dict)
    _output: dict[str, monty.CollectString] = field(default_factory=dict)  # by entry point

    def tabulate(self) -> None:
        cases, exercise = self.exercise.cases, self.exercise
        rounds = math.ceil(_REPEATED_CALLS / (2 * len(cases)))
        arguments = _sendable(tuple(cases)), rounds, MAX_PRINTED_CHARACTERS + 1
        try:
            table = self._in_sandbox("tabulate", *arguments)
        except monty.MontyError as error:
            called = self._output["tabulate"].output.count(_NEXT_CALL)
            # A process that was killed may not have said how far it got.
            known = 0 < called <= len(cases) and isinstance(error, monty.MontyRuntimeError)
            case = cases[called - 1] if known else None
            raise explain(error, self.source, exercise, case) from None
        if table == "null":
            raise Mistake(
                f"There is no function called {exercise.function}. "
                f"Begin with “def {exercise.signature}:”."
            )
        try:
            parsed = _Table.model_validate_json(table[:_MAX_BYTES])
            self._answers = dict(zip(cases, parsed.answers, strict=True))
            varying = None if parsed.varies is None else cases[parsed.varies]
        except (ValidationError, ValueError, TypeError, LookupError):
            raise Mistake(BROKE_THE_SANDBOX) from None
        if varying:
            raise self._hidden_state(varying)

    def answer(self, case: Case) -> Value:
        """An error counts only once a judge asks for its case, which may be never."""
        if found := self._answers[case]:
            return found[0]
        try:
            self._in_sandbox("call_once", _sendable(case))
        except monty.MontyError as error:
            raise explain(error, self.source, self.exercise, case) from None
        raise self._hidden_state(case)

    def printed(self, first: tuple[Asked, ...]) -> tuple[Printed, ...]:
        """What the code printed outside any call, then in these calls, then in the others."""
        if not self._output:
            return ()
        outside, *inside = self._output["tabulate"].output.split(_NEXT_CALL)
        texts = dict(zip(self.exercise.cases, inside, strict=False))
        order = dict.fromkeys([*(call.case for call in first), *texts])
        parts = [("", outside), *((self.exercise.in_words(c), texts.get(c, "")) for c in order)]
        shown: list[Printed] = []
        room = MAX_PRINTED_CHARACTERS
        for given, text in parts:
            if len(text) > room:
                cut = f"{text[:room]}\n… Only {MAX_PRINTED_CHARACTERS:,} characters are shown."
                return (*shown, Printed(given, cut.lstrip("\n")))
            if text:
                shown.append(Printed(given, text))
                room -= len(text)
        return tuple(shown)

    def _hidden_state(self, case: Case) -> Mistake:
        return Mistake(
            f"Given {self.exercise.in_words(case)}, your function does not always give the same "
            "answer: it has hidden state, such as a counter or a list that it changes. "
            "The answer must depend only on the arguments."
        )

    def _in_sandbox(self, entry: str, *arguments: object) -> Any:
        try:
            with _quick_lane:
                return self._call(entry, arguments, _FIRST_TRY_SECONDS)
        except monty.MontyError as error:
            if not ran_out_of_time(error):
                raise
        with _slow_lane:
            return self._call(entry, arguments, MAX_SECONDS)

    def _call(self, entry: str, arguments: tuple[object, ...], seconds: float) -> Any:
        self._output[entry] = monty.CollectString(_MAX_BYTES)
        try:
            # A new process each time, so nothing of one student's code is there for the next.
            with _pool() as pool, _session(pool, seconds) as session:
                return session.feed_run(
                    f"{_HARNESS}\n{entry}(*arguments)",
                    inputs={"arguments": [self.source, self.exercise.function, *arguments]},
                    print_callback=self._output[entry],
                )
        except (OSError, RuntimeError) as error:
            raise SandboxUnavailable(UNAVAILABLE) from error


def _pool() -> monty.Monty:
    return monty.Monty(
        min_processes=0,
        # By processor time, a busy server cannot fail sound code. Only Linux offers that clock.
        execution_clock="cpu" if sys.platform == "linux" else "wall",
        feed_duration_limit_grace=_GRACE_SECONDS,
        request_timeout=_WALL_SECONDS,
    )


def _session(pool: monty.Monty, seconds: float) -> monty.MontySession:
    return pool.checkout(
        limits={
            "max_feed_duration_secs": seconds,
            "max_memory": MAX_MEGABYTES * 10**6,
            "max_recursion_depth": MAX_DEPTH,
        },
        # Nothing answers a call to the host, so each of these raises.
        os_policy={"datetime": "call_host", "sleep": "call_host", "random_start": "call_host"},
    )


def _sendable(value: Any) -> Any:
    if hasattr(value, "_asdict"):
        return value._asdict()
    return [_sendable(item) for item in value] if isinstance(value, tuple) else value
