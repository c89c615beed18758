"""An error from the sandbox, as a sentence for a beginner."""

import builtins
import re

import pydantic_monty as monty

from .types import MAX_DEPTH, MAX_MEGABYTES, MAX_SECONDS, Asked, Case, Exercise, Mistake

BROKE_THE_SANDBOX = "Your code stopped the sandbox before it could be checked. Try a simpler way."
_STUDENTS_FILE = "<string>"
_LONGEST = 160
_WORDS = "committed|accepted|failed|stop|ask_status|resend_same_id|resend_new_id|not_found|refusal"
_WORDS += "|error|UNKNOWN|PENDING|REJECTED|CONFIRMED"
_PYTHONS_NAMES = "|".join(name for name in dir(builtins) if name.isalpha())

# The first pattern that fits is used, and may quote its groups.
_SYNTAX = (
    (r"token [“”‘’]", "it has a curly quote, and Python needs a straight one"),
    (r"token [\s\ufeff\u200b]", "it has an invisible character, so type it again"),
    (r"Expected `:`, found `=`", "to compare two values, write == and not ="),
    (r"Expected `:`, found newline", "a colon is missing at its end"),
    (r"Unexpected indentation", "it is indented more than the line before"),
    (r"Expected an indented block", "an indented line must follow a colon"),
    (r"unindent does not match", "its indentation matches no line above it"),
    (r"missing closing quote", "a quote is opened and never closed"),
    (r"unexpected EOF", "a bracket is opened, here or above, and never closed"),
    (r"Expected `([,)\]}])`", r"a comma or a closing bracket is missing, here or just above"),
    (
        r"Expected an? (expression|statement)",
        "something is missing or out of place, and a line that goes on needs brackets around it",
    ),
)
_RUNTIME = (
    (r"NameError: name '(?:true|false|none|null)'", "Python writes True, False and None"),
    (r"NameError: name 'math'", "write “import math” at the top"),
    (r"NameError: name '(exp|log)'", r"write math.\1, after “import math”"),
    (rf"NameError: name '({_WORDS})'", r'text needs quotes, as in "\1"'),
    (r"UnboundLocalError.*?'(\w+)'", r"\1 is used before it is given a value"),
    (rf"NameError: name '({_PYTHONS_NAMES})'", r"this sandbox does not have Python’s \1"),
    (r"NameError: name '(\w+)'", r"nothing is called \1 here, so check its spelling"),
    (r"'NoneType' object has no attribute '(\w+)'", r"it asks None for \1, so test for None first"),
    (r"'NoneType' object is not subscriptable", "it looks inside None, so test for None first"),
    (
        r"'(Expected|Receipt)' object has no attribute '(keys|items|values)'"
        r"|'(Expected|Receipt)'.* not (a container|iterable)",
        "the arguments are not dicts, so name each field, as in receipt.state",
    ),
    (r"'Expected' object has no attribute '(\w+)'", r"the first argument has no field called \1"),
    (r"'Receipt' object has no attribute '(\w+)'", r"a receipt has no field called \1"),
    (r"unsupported operand type.* for \^", "Python writes a power with ** and not ^"),
    (r"'(?:float|int)' object is not iterable", "it has one number where a list is needed"),
    (r"OverflowError", "a number grows too large to store"),
    (r"ZeroDivisionError", "it divides by zero"),
    (r"IndexError", "it asks for an item that the list does not have"),
    (r"KeyError: (.*)", r"the dict has no key \1"),
    (r"RecursionError", f"the recursion is more than {MAX_DEPTH} calls deep, and may never end"),
    (r"No module named '(\w+)", r"this sandbox has no \1, and plain Python with math is enough"),
    (r"cannot import name '(\w+)' from '(\w+)'", r"this sandbox’s \2 has no \1"),
    (
        r"PermissionError|not supported in this environment",
        "this sandbox has no files, network, clock or random numbers",
    ),
    (r"does not yet support (.*)", r"this sandbox’s Python does not have \1"),
)


def explain(error: monty.MontyError, source: str, exercise: Exercise, case: Case | None) -> Mistake:
    """`case` is the call that was under way, if one was."""
    text = str(error)
    if isinstance(error, monty.MontySyntaxError):
        said, _, place = text.rpartition(f" ({_STUDENTS_FILE}, line ")
        line = int(place[:-1]) if re.fullmatch(r"\d{1,6}\)", place) else None
        where = f"line {line}" if line else "your code"
        return Mistake(f"Python cannot read {where}: {_reworded(said or text, _SYNTAX)}.", line)
    line, calls = _line_of(error, source), [Asked(case, raised=True)] if case else []
    kind, place = text.partition(":")[0][:40], f"line {line}" if line else "your code"
    if ran_out_of_time(error):
        line = None  # it is only where the clock stopped
        what = f"your code takes longer than the limit of {MAX_SECONDS} second, "
        what += "so look for a loop that never ends"
    elif not isinstance(error, monty.MontyRuntimeError):
        return Mistake(BROKE_THE_SANDBOX)
    elif kind == "MemoryError":
        what = f"{place} needs more than the limit of {MAX_MEGABYTES} MB of memory"
    elif kind == "TypeError" and not line:
        count = len(exercise.parameters)
        return Mistake(
            f"{exercise.function} must be a function with {count} parameters. "
            f"Begin with “def {exercise.signature}:”."
        )
    else:
        what = f"{place} stops with {kind}: {_reworded(text, _RUNTIME)}".removesuffix(f": {kind}")
    sentence = f"given {exercise.in_words(case)}, {what}." if case else f"{what}."
    return Mistake(sentence[0].upper() + sentence[1:], line, *calls)


def ran_out_of_time(error: monty.MontyError) -> bool:
    if isinstance(error, monty.MontyCrashedError):
        return error.timed_out
    return str(error).startswith("TimeoutError: feed time limit")


def _line_of(error: monty.MontyError, source: str) -> int | None:
    frames = error.traceback() if isinstance(error, monty.MontyRuntimeError) else []
    line = next((f.line for f in reversed(frames) if f.filename == _STUDENTS_FILE), None)
    # For `x += 1` with no x, the sandbox names the statement before.
    if unset := re.match(r"(?:UnboundLocal|Name)Error.*?'(\w+)'", str(error)[:_LONGEST]):
        reads = re.compile(rf"^[^#]*\b{unset[1]}\b(?! *=[^=])")
        onward = list(enumerate(source.split("\n"), 1))[(line or 1) - 1 :]
        return next((number for number, text in onward if reads.search(text)), line)
    return line


def _reworded(text: str, wordings: tuple[tuple[str, str], ...]) -> str:
    text = text[:_LONGEST]
    for pattern, words in wordings:
        if found := re.search(pattern, text):
            return found.expand(words)
    return re.sub(r"^[\w.]+: ", "", text).rstrip(".")
