"""Play a run until it needs a turn, ask the model for that one, and play it again."""

from collections.abc import Iterator
from dataclasses import replace

from ..conversation import Prose
from ..model.host import Host
from ..model.recording import Question, Recording, Replay, Take
from ..model.vendors import turn_in
from ..run import Setup, play, prompt_of


def blank_recording(host: Host) -> Recording:
    return Recording(recording_version=1, model=host.name, temperature=host.temperature, takes=())


def blank_take(host: Host, setup: Setup, *, batch: int = 0, seed: int | None = None) -> Take:
    question = Question.of(prompt_of(setup))
    return Take(question=question, seed=seed, batch=batch, rounds=host.rounds)


def drive(host: Host, setup: Setup, take: Take) -> Iterator[Take]:
    """Yield the take after each new turn, until the run ends or waits for an approval."""
    # Imported here: the client is large, and a replay has no need of it.
    from ..model.endpoint import ask

    while True:
        setup = replace(setup, replay=Replay(host.name, take.rounds, take.turns))
        if (run := play(setup)).awaits is None:
            return
        history = [turn for e in run.events if (turn := turn_in(e)) and not isinstance(turn, Prose)]
        take = take.adding(ask(host, prompt_of(setup), history, take.seed))
        yield take
