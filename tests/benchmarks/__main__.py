"""Run the benchmarks, each in a process of its own: all of them, or those named."""

import subprocess
import sys

NAMES = [
    "interaction",
    "stage",
    "first_visit",
    "explore",
    "grounding",
    "audit",
    "model",
    "model_server",
    "download",
    "classroom",
    "write_it",
    "small_host",
    "soak",
]

chosen = sys.argv[1:] or NAMES
if unknown := set(chosen) - set(NAMES):
    sys.exit(f"Unknown benchmark {unknown.pop()}. Choose from: {', '.join(NAMES)}.")
missed = []
for name in chosen:
    print(f"\n== {name}", flush=True)
    if subprocess.run([sys.executable, "-m", f"{__package__}.{name}"], check=False).returncode:
        missed.append(name)
sys.exit(f"\nMissed a target: {', '.join(missed)}" if missed else 0)
