"""Compare the NumPy model with transformers: `python -m tests.tools.parity [--save]`."""

import argparse
import json
import subprocess
import sys
import tempfile
import venv
from pathlib import Path

import numpy as np

from core.predict import examples
from core.predict.demos import inside
from core.predict.live import LiveModel
from core.predict.models import LARGER, SMALL
from core.predict.prompts import Prompt

ROOT = Path(__file__).parents[2]
ENVIRONMENT = ROOT / ".venv-parity"  # transformers needs an older tokenizers than the app does
PACKAGES = ["torch==2.13.0", "transformers==5.27.1"]
SAVED = ROOT / "tests/predict/reference.npz"
TOLERANCES = {"ids": 0, "logits": 1e-3, "attention": 1e-4}
CASES = {
    "one_token": Prompt("Hello"),
    "fact": Prompt(examples.TEXTS["france"]),
    "mixed": Prompt("नमस्ते 👩‍💻  47 / 12\n\tit's"),
    "chat": examples.WEATHER,
    "long": Prompt("Train B leaves Mumbai at 09:15 and reaches Pune by noon. " * 12),
}


def reference_python():
    python = ENVIRONMENT / "bin/python"
    if not python.exists():
        venv.create(ENVIRONMENT, with_pip=True)
    subprocess.run([python, "-m", "pip", "install", "--quiet", *PACKAGES], check=True)
    return python


def reference_values(python, card):
    cases = json.dumps({case: [prompt.text, prompt.turns] for case, prompt in CASES.items()})
    script = Path(__file__).with_name("parity_reference.py")
    with tempfile.TemporaryDirectory() as folder:
        output = Path(folder) / "values.npz"
        subprocess.run([python, script, card.name, card.revision, cases, output], check=True)
        with np.load(output) as values:
            return dict(values)


def our_values(model, case):
    weights, tokenizer = model.load()
    ids = tokenizer.encode_prompt(CASES[case])
    logits, trace = inside.traced(weights, ids)
    return {"ids": np.array(ids), "logits": logits, "attention": np.stack(trace.attention)}


def excerpt(kind, values):
    """Small enough to commit: every 32nd logit, and where the last token looks in every head."""
    if kind == "attention":
        return values[:, :, -1, :: max(1, values.shape[-1] // 8)]
    return values[::32] if kind == "logits" else values


def agrees(card, reference):
    model, passed = LiveModel(card), True
    for case in CASES:
        for kind, ours in our_values(model, case).items():
            theirs = reference[f"{case}.{kind}"]
            gap = np.abs(ours - theirs).max() if ours.shape == theirs.shape else np.inf
            close = gap <= TOLERANCES[kind]
            passed &= close
            print(f"{card.label}  {case:10}{kind:10}{gap:8.1e}  {'ok' if close else 'TOO FAR'}")
    return passed


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--save", action="store_true", help="renew the values the tests use")
    parser.add_argument("--larger", action="store_true", help="check the 360M model too")
    options = parser.parse_args()
    python = reference_python()
    reference = reference_values(python, SMALL)
    if options.save:
        excerpts = {key: excerpt(key.split(".")[1], values) for key, values in reference.items()}
        np.savez_compressed(SAVED, **excerpts)
    passed = agrees(SMALL, reference)
    if options.larger:
        passed &= agrees(LARGER, reference_values(python, LARGER))
    sys.exit(0 if passed else 1)


if __name__ == "__main__":
    main()
