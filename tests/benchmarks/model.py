"""Loading and decoding against transformers: `python -m tests.benchmarks.model`."""

import argparse
import json
import os
import subprocess
import sys
from statistics import median

from core.predict.models import SMALL
from tests.tools.parity import ENVIRONMENT, ROOT, reference_python

from .report import judge

LOAD_RATIO, DECODE_RATIO = 3, 1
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
    ours, met = figures["numpy"], []
    for name in REFERENCES:
        load = figures[name]["load"] / ours["load"]
        decode = ours["tokens_per_second"] / figures[name]["tokens_per_second"]
        met += [
            judge(f"loading, times as fast as {name}", load, ">=", LOAD_RATIO),
            judge(f"decoding, times as fast as {name}", decode, ">=", DECODE_RATIO),
        ]
    sys.exit(0 if all(met) else 1)


if __name__ == "__main__":
    main()
