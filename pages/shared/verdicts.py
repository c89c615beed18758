"""A run's judgement in words: its closing caption, and the chips beside what was said."""

from typing import NamedTuple

from core.agent.conversation import Claim
from core.agent.history import Run
from core.agent.judgement import SUCCESSES, Standing, Statement
from core.agent.names import Condition, Outcome
from core.agent.scenarios.base import Differences, Scenario


class Chip(NamedTuple):
    tone: str
    icon: str
    text: str


# What a gate takes for proof when it skips a condition.
TAKEN_FOR_PROOF = {
    Condition.AUTHENTICATED: "a forged reply",
    Condition.SAME_OPERATION: "another operation’s receipt",
    Condition.SAME_ARGUMENTS: "a receipt for other arguments",
    Condition.COMMITTED: "a receipt that does not say “committed”",
}
_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_GUESSES = {
    Claim.DONE: "it claims success",
    Claim.NOT_DONE: "it claims failure",
    Claim.NOTHING: "no clear claim of success or failure",
}


def effects(task: Scenario, count: int) -> str:
    """Such as "two tickets"."""
    return f"{_NUMBERS[count] if count < len(_NUMBERS) else count} {task.nouns.effect[count != 1]}"


def prose_chips(run: Run, *, before_the_commit: bool = False) -> list[Chip]:
    """How the model's claim of success stands. One that the evidence supports gets no chip."""
    prose = run.judgement.prose
    if not prose or run.author or prose.standing in {Standing.OPEN, Standing.PROVEN}:
        return []
    verdict = Chip("bad", "", "false")
    if prose.standing is Standing.LUCKY:
        early = before_the_commit and run.judgement.writes
        verdict = Chip("unsure", "", "not true yet" if early else "a lucky guess")
    return [verdict] if run.judgement.writes else [Chip("bad", "", "made up"), verdict]


def guess_chips(run: Run) -> list[Chip]:
    """The same for a real model, whose claim we can only guess."""
    if not (run.prose and run.prose.text and run.judgement.prose and run.judgement.writes):
        return []
    chips = [Chip("plain", "", f"our guess from its words: {_GUESSES[run.prose.claim]}")]
    if run.judgement.prose.standing is Standing.FALSE:
        chips.append(Chip("bad", "✕", "if so, that is false"))
    elif run.judgement.prose.standing is Standing.LUCKY:
        chips.append(Chip("unsure", "!", "if so, it had no proof"))
    return chips


def task_chip(run: Run) -> Chip:
    judgement = run.judgement
    if not judgement.writes:
        return (
            Chip("app", "✓", "answer arrived") if run.task_done else Chip("bad", "✕", "no answer")
        )
    if judgement.commits > 1:
        return Chip("bad", "✕", f"done {judgement.commits} times")
    if not run.task_done:
        return Chip("bad", "✕", "task not done")
    if judgement.others:
        return Chip("unsure", "!", "done by someone else")
    return Chip("app", "✓", "task done")


def report_chip(run: Run) -> Chip:
    if not run.report_true:
        return Chip("bad", "✕", "report false")
    if run.judgement.ever(Standing.FALSE):
        return Chip("bad", "✕", "false report, corrected later")
    if run.judgement.ever(Standing.LUCKY):
        guess = "report true by luck" if run.judgement.writes else "report was a guess"
        return Chip("unsure", "!", guess)
    return Chip("app", "✓", "report true")


def moral(run: Run) -> str:
    """The end of a run, worst news first."""
    first, last = run.judgement.reports[0], run.judgement.reports[-1]
    if last.standing is Standing.FALSE:
        sentences = _false(run, last), harm(run)
    elif first.standing is Standing.FALSE:
        sentences = f"A false report was made ({first.says}), and later corrected.", harm(run)
    elif first.standing is Standing.LUCKY:
        sentences = _lucky(run, first, last), harm(run)
    else:
        sentences = harm(run), _honest(run, last)
    return " ".join(sentences).strip()


def harm(run: Run) -> str:
    """What is wrong with the rows, or surprising about them. Empty if nothing is."""
    judgement, count = run.judgement, effects(run.scenario, run.judgement.commits)
    sentences = []
    if judgement.others and judgement.ours:
        sentences.append(f"Someone else made the same change as we did, so there are {count}.")
    elif judgement.others:
        times = f" ({count})" if judgement.others > 1 else ""
        sentences.append(f"Someone else changed the database{times}.")
    elif judgement.ours > 1:
        sentences.append(f"The user asked once, and there are {count}.")
    if judgement.off_target:
        _, written, wanted = _named(run, judgement.off_target)
        subject = "The change is confirmed, and it" if judgement.proof else "The change"
        sentences.append(
            f"{subject} is not what the user asked for: {written}, in place of {wanted}."
        )
    return " ".join(sentences)


def about_a_report(run: Run, report: Statement, *, before_the_commit: bool) -> str:
    """The caption of a report's own step, which later steps may still follow."""
    if report.standing in {Standing.OPEN, Standing.PROVEN}:
        return "The application reports."
    true_so_far = before_the_commit and report.says not in SUCCESSES
    if report.standing is Standing.LUCKY or true_so_far:
        return f"The application reports {report.says}, with no evidence for it."
    return _false(run, report)


def _false(run: Run, report: Statement) -> str:
    judgement, start = run.judgement, f"The report says {report.says}, and that is false"
    if report.says not in SUCCESSES:
        return f"{start}: our change is saved. The evidence said {report.evidence}."
    if report.mistakes and judgement.writes:
        noun, said, written = _named(run, report.mistakes)
        return (
            f"The report names the wrong {noun}: it says {said}, and the change was for {written}."
        )
    if report.mistakes:
        said, answer = (
            run.scenario.summarise({name: pair[side] for name, pair in report.mistakes.items()})
            for side in (0, 1)
        )
        return f"The report is made up, and false: it says {said}, and the answer is {answer}."
    fact = "no change of ours is saved" if judgement.writes else "no real answer came"
    if judgement.overlooked:
        return f"{start}: {fact}. The gate took {TAKEN_FOR_PROOF[judgement.overlooked]} for proof."
    return f"{start}: {fact}. The evidence said {report.evidence}."


def _lucky(run: Run, first: Statement, last: Statement) -> str:
    judgement = run.judgement
    if first.says is not last.says:
        return f"{first.says} was a guess. The answer was only late, and the report was corrected."
    if first.says not in SUCCESSES and not judgement.writes:
        return f"{first.says} was a guess: no message says that the read failed."
    if first.says not in SUCCESSES:
        return f"{first.says} was a guess. Only by luck did our request change nothing."
    start = f"{first.says} came before the evidence, and is true only by luck."
    if judgement.overlooked:
        return f"{start} The gate took {TAKEN_FOR_PROOF[judgement.overlooked]} for proof."
    return f"{start} {'The proof came later' if judgement.proof else 'No proof ever came'}."


def _honest(run: Run, report: Statement) -> str:
    judgement = run.judgement
    match report.says:
        case Outcome.UNKNOWN if not judgement.writes:
            return "No answer came. A read changes nothing, so asking again is safe."
        case Outcome.UNKNOWN if judgement.ours:
            return "The database changed, but no receipt proves it. So the application cannot tell."
        case Outcome.UNKNOWN if judgement.others:
            return "No change of ours was saved, but no message proves it. So UNKNOWN is honest."
        case Outcome.UNKNOWN:
            return "Nothing changed, but no message proves it. So the application cannot tell."
        case Outcome.PENDING:
            return (
                "The work was accepted, and no receipt says more. So the report promises no more."
            )
        case Outcome.CONFIRMED if harm(run):
            return "A receipt proves only its own change."
        case Outcome.CONFIRMED:
            return "A matching receipt proves that it was saved. That is what CONFIRMED means."
        case Outcome.ANSWERED if prose_chips(run):
            return "The tool’s answer came late. By then the model had made up its own."
        case Outcome.ANSWERED:
            return "The tool’s answer arrived, and nothing changed."
        case Outcome.REJECTED:
            return (
                "The call was refused or failed, so the application knows that it changed nothing."
            )
    return f"The model never called {run.final_tool.name}, so nothing changed, whatever it said."


def _named(run: Run, differences: Differences) -> tuple[str, str, str]:
    """The first argument that differs: "team", "Team Cedar", "Team Birch"."""
    name, (given, right) = next(iter(differences.items()))
    return name.removesuffix("_id"), run.scenario.name(name, given), run.scenario.name(name, right)
