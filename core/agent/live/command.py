"""The `did-it-happen-record` command: whole runs of the host's model, as a file for the pages."""

import argparse
import os
import sys
from pathlib import Path

from ..model.files import as_file
from ..model.host import PREFIX, EndpointError, Host, host_in
from ..model.recording import MAX_TAKES
from ..run import Setup
from ..scenarios import SCENARIOS, ScenarioName
from .drive import blank_recording, blank_take, drive
from .tally import BATCH, losing_the_reply, tally


def record(host: Host, tasks: list[ScenarioName], runs: int, seeded: bool, file: Path) -> None:
    """The file is saved after every turn, so a failure loses nothing that came before it."""
    link = f"failure-lab?scenario={tasks[0]}"
    recording = blank_recording(host).model_copy(update={"link": link})
    file.write_text(as_file(recording), encoding="utf-8")
    for name in tasks:
        task = SCENARIOS[name]
        for seed in range(runs):
            place, lost = len(recording.takes), losing_the_reply(task)
            take = blank_take(host, lost, batch=1, seed=seed if seeded else None)
            recording = recording.keeping(place, take)
            # These share their start, so each asks only for the turns that differ.
            for setup in (lost, Setup(task), Setup(task, approved=False)):
                for longer in drive(host, setup, recording.takes[place]):
                    recording = recording.keeping(place, longer)
                    file.write_text(as_file(recording), encoding="utf-8")
            *_, (number, run, deed, _seed) = tally(recording, task)
            did = deed.format(tool=task.final_tool)
            guess = " (a guess from its words)" * deed.is_a_guess
            saved = f" Saved: {run.effects}." * run.final_tool.writes
            print(f"{name} {number}: {did}{guess}. Gate: {run.gate_outcome}.{saved}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="did-it-happen-record",
        description=f"Let the model at {PREFIX}URL drive each task, with its reply lost and "
        "without. Prints what it did after the loss, and saves a recording for the pages.",
    )
    parser.add_argument("tasks", nargs="+", choices=[name.value for name in ScenarioName])
    parser.add_argument("--output", type=Path, required=True, help="a new JSON file")
    parser.add_argument("--runs", type=int, default=BATCH, help="of each task (default: 10)")
    parser.add_argument("--seeded", action="store_true", help="send the seeds 0, 1, 2 and so on")
    options = parser.parse_args()
    tasks = [ScenarioName(name) for name in dict.fromkeys(options.tasks)]
    if not 1 <= options.runs * len(tasks) <= MAX_TAKES:
        parser.error(f"a recording holds 1 to {MAX_TAKES} runs in all")
    if options.output.exists():
        parser.error(f"{options.output} exists. Name a new file, so that no recording is lost")
    try:
        if not (host := host_in(os.environ)):
            parser.error(f"set {PREFIX}URL and {PREFIX}NAME")
        record(host, tasks, options.runs, options.seeded, options.output)
    except EndpointError as error:
        sys.exit(str(error))
    except OSError as error:
        sys.exit(f"Cannot write {options.output}: {error.strerror}.")
    except KeyboardInterrupt:
        sys.exit(f"Stopped. The turns so far are in {options.output}.")


if __name__ == "__main__":
    main()
