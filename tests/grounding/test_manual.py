import re
from pathlib import Path

from core.grounding.demo.pipeline import score
from core.grounding.demo.topics import DRIVING, RETURNS

DOCS = Path(__file__).parents[2] / "docs"
MANUAL = (DOCS / "grounding.md").read_text(encoding="utf-8")


def test_the_example_runs():
    names = {}
    exec(re.search(r"```python\n(.*?)```", MANUAL, re.DOTALL)[1], names)
    assert names["failure"].rule == "figure"


def test_the_retrieval_table_holds_what_is_computed():
    for title, topic in (("Driving laws", DRIVING), ("Returns policy", RETURNS)):
        naive, better = (score(topic, mode).shown for mode in ("naive", "better"))
        assert f"| {title} | {naive} | {better} |" in (DOCS / "benchmarks.md").read_text("utf-8")
