"""Loading and decoding against transformers: `python -m tests.benchmarks.model`."""

import argparse
import json
import os
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from statistics import median

from core.predict.live import LIVE
from core.predict.models import MAX_TOGETHER, SMALL
from core.predict.prompts import Prompt
from tests.tools.parity import ENVIRONMENT, ROOT, reference_python

from .model_worker import NEW_TOKENS, TEXT
from .report import judge

LOAD_RATIO, DECODE_RATIO, TOGETHER_RATIO = 3, 1, 3
REFERENCES = ("float32", "bfloat16")  # the arithmetic that we match, and transformers' default


def measure(python, contender, *, offline=True):
    command = [python, "-m", "tests.benchmarks.model_worker", contender, SMALL.name, SMALL.revision]
    settings = {"HF_HUB_OFFLINE": str(int(offline)), "HF_HUB_DISABLE_PROGRESS_BARS": "1"}
    # Compiling Python is not loading a model: both sides keep bytecode from their warm-up.
    settings |= {
        "PYTHONDONTWRITEBYTECODE": "",
        "PYTHONPYCACHEPREFIX": str(ENVIRONMENT / "bytecode"),
    }
    output = subprocess.check_output(command, cwd=ROOT, env=os.environ | settings)
    return json.loads(output.splitlines()[-1])


def medians(rounds):
    reference = reference_python()
    measure(sys.executable, "numpy", offline=False)  # warm-ups, so no round waits for a download
    measure(reference, "float32", offline=False)
    pythons = dict.fromkeys(("numpy", "widened"), sys.executable) | dict.fromkeys(
        REFERENCES, reference
    )
    runs = [{name: measure(pythons[name], name) for name in pythons} for _ in range(rounds)]
    return {
        name: {figure: median(run[name][figure] for run in runs) for figure in runs[0][name]}
        for name in pythons
    }


def tokens_per_second(prompts):
    """Of so many prompts at once, from the moment that the last has its first token."""

    def write(number):
        ticks, prompt = [], Prompt(f"{TEXT} family of {number}", limit=NEW_TOKENS)
        LIVE.generate(prompt, on_token=lambda _: ticks.append(time.perf_counter()))
        return ticks

    with ThreadPoolExecutor(prompts) as visitors:
        each = list(visitors.map(write, range(prompts)))
    start = max(ticks[0] for ticks in each)
    later = [tick for ticks in each for tick in ticks if tick > start]
    return len(later) / (max(later) - start)


def together():
    pairs = [(tokens_per_second(1), tokens_per_second(MAX_TOGETHER)) for _ in range(9)]
    one, all_of_them = map(median, zip(*pairs, strict=True))
    name, detail = f"{MAX_TOGETHER} at once, times one", f"{all_of_them:.1f}/{one:.1f} tokens/s"
    return judge(name, all_of_them / one, ">=", TOGETHER_RATIO, detail)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=3)
    figures = medians(parser.parse_args().rounds)
    for name, row in figures.items():
        print(
            f"{f'transformers, {name}' if name in REFERENCES else name:24}"
            f"loads in {row['load']:.2f} s ({row['imports']:.2f} s of it first imports), "
            f"{row['tokens_per_second']:.1f} tokens/s, peak {row['peak']:.0f} MB"
        )
    ours, speed = figures["numpy"], "tokens_per_second"
    met = [
        judge(
            f"loading, times as fast as {name}",
            figures[name]["load"] / ours["load"],
            ">=",
            LOAD_RATIO,
        )
        for name in REFERENCES
    ]
    same, rounder = (ours[speed] / figures[name][speed] for name in REFERENCES)
    met += [judge("decoding, times as fast as float32", same, ">=", DECODE_RATIO), together()]
    print(f"       decoding is {rounder:.2f} times as fast as bfloat16, which rounds more")
    sys.exit(0 if all(met) else 1)


if __name__ == "__main__":
    main()
