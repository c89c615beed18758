"""Does ten times the input take about ten times as long? Quadratic work would take a hundred.

Run with `python -m tests.benchmarks.grounding`. Only ratios within one run are judged.
"""

import sys
import time
from contextlib import suppress

from core.errors import InputError
from core.grounding.checker import Source, check_answer
from core.grounding.demo.topics import TOPICS
from core.grounding.verdict import MAX_ANSWER_CHARACTERS

USUAL_CHARACTERS = 4_000  # a news article
WORST_RATIO = 20
PROSE = " ".join(source.text for topic in TOPICS.values() for source in topic.sources)
RUNS = ["7", "1,", "11,", ",000", "1.", "1:", "1-", "1/", "1 ", "1, 000 ", "a1", "a-", "1x", "७"]
RUNS += [".", ",", "-", "$", "(", "[1,", " ", "\n", "!?", "a.", "a@", "1. ", "page 1, "]
RUNS += ["one ", "zero ", "point one ", "million ", "a hundred and ", "summary of "]
RUNS += ["for an hour ", "a.1Aa", "2 cars ", "1-2, "]


def seconds(text):
    """The best of three, in processor time, with the text as both the answer and its source."""
    times = []
    for _ in range(3):
        start = time.process_time()
        with suppress(InputError):
            check_answer(f"{text} 5 ft", ["A"], [Source("A", 1, text)])
        times.append(time.process_time() - start)
    return min(times)


def main():
    ratios = []
    print(f"{'input':18}{'1x ms':>9}{'10x ms':>9}{'ratio':>7}")
    for name, piece in [("prose", PROSE), *((repr(run), run) for run in RUNS)]:
        usual = piece * (USUAL_CHARACTERS // len(piece))
        small, large = seconds(usual), seconds(usual * 10)
        ratios.append(large / small)
        print(f"{name:18}{small * 1000:9.1f}{large * 1000:9.1f}{ratios[-1]:7.1f}")
    print(f"Past the limit: refused in {seconds('7' * 2 * MAX_ANSWER_CHARACTERS) * 1000:.3f} ms")
    print(f"Worst ratio: {max(ratios):.1f} (allowed: {WORST_RATIO})")
    return int(max(ratios) > WORST_RATIO)


if __name__ == "__main__":
    sys.exit(main())
