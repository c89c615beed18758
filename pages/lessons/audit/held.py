"""A visitor's own transcript. It is kept only in their session, and a long one waits its turn."""

from dataclasses import dataclass
from functools import partial
from typing import Self

from core.errors import InputError
from core.serving.job import Job
from core.serving.queue import QueueFull
from core.serving.worker import WorkerStopped, in_worker
from core.transcripts.digest import Digest, digest

SHORT = 50_000  # characters or bytes: these take less to audit than a process takes to start
MOMENT_SECONDS = 0.5  # an audit that ends within this never shows as a wait


@dataclass
class Held:
    source: str
    given: bytes | str | None = None
    ticked: frozenset[str] | None = None  # their tools' names stay out of the link
    earlier: Digest | None = None  # from before they corrected the tools, which it still lists
    report: Digest | None = None
    problem: str = ""  # with the transcript
    setback: str = ""  # on the server, so that another try may work
    job: Job[Digest] | None = None

    def corrected(self, ticked: frozenset[str]) -> Self:
        return type(self)(self.source, self.given, ticked, self.report or self.earlier)

    def advance(self) -> None:
        """Make the audit, start it, or take its result. After a setback, try again."""
        if self.given is None or self.report or self.problem:
            return
        self.setback = ""
        try:
            self.report = self._audited(self.given)
        except InputError as error:
            self.problem = _words_of(error)
        except (QueueFull, WorkerStopped) as error:
            self.setback = _words_of(error)

    def _audited(self, given: bytes | str) -> Digest | None:
        if len(given) <= SHORT:
            return digest(given, self.ticked)
        job = self.job
        if job is None or job.was_abandoned:  # as when their connection was lost
            job = self.job = Job(partial(in_worker, partial(digest, given, self.ticked)))
            job.ends_within(MOMENT_SECONDS)
        if not job.future.done() or job.was_abandoned:
            return None
        self.job = None
        return job.future.result()


def _words_of(error: Exception) -> str:
    """Its traceback would keep the transcript, in a cycle through the job."""
    return str(error.with_traceback(None))
