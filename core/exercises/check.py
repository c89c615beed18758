"""Check a student's source against one exercise."""

from dataclasses import replace

from ..errors import InputError, choose
from . import gate, recovery, softmax
from .sandbox import Submission
from .slips import refuse_slips
from .types import MAX_SOURCE_CHARACTERS, CodeCheck, ExerciseName, Mistake

EXERCISES = {
    ExerciseName.GATE: gate.EXERCISE,
    ExerciseName.RECOVERY: recovery.EXERCISE,
    ExerciseName.SOFTMAX: softmax.EXERCISE,
}


def check_code(exercise: ExerciseName | str, source: str) -> CodeCheck:
    """Run `source` in a sandbox and judge its function. A mistake in it is a failed result."""
    chosen = EXERCISES[choose(ExerciseName, exercise, "exercise")]
    if not isinstance(source, str):
        raise InputError(f"The source must be text, not {type(source).__name__}.")
    if len(source) > MAX_SOURCE_CHARACTERS:
        raise InputError(
            f"The code has {len(source):,} characters, and the limit is {MAX_SOURCE_CHARACTERS:,}."
        )
    # This drops a byte-order mark, and any half of a surrogate pair, which could not be sent.
    submission = Submission(chosen, source.encode(errors="replace").decode("utf-8-sig"))
    try:
        refuse_slips(submission.source)
        submission.tabulate()
        check = chosen.judge(submission.answer)
    except Mistake as mistake:
        check = mistake.check
    return replace(check, printed=submission.printed(check.calls))
