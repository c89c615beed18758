"""The manual is held to the app."""

import re
import shutil

import pytest

from core.exercises.types import (
    MAX_DEPTH,
    MAX_MEGABYTES,
    MAX_PRINTED_CHARACTERS,
    MAX_SECONDS,
    MAX_SOURCE_CHARACTERS,
)
from pages.widgets.course import LESSONS
from tests.tools.server import ROOT


def doc(name):
    return (ROOT / "docs" / name).read_text(encoding="utf-8")


def test_the_api_example_runs():
    example = re.search(r"```python\n(.*?)```", doc("api.md"), re.DOTALL)[1]
    assert "assert" in example
    exec(example, {})


def test_the_script_that_lists_records_reads_the_sample(tmp_path, monkeypatch, capsys):
    (tmp_path / "records").mkdir()
    shutil.copy(ROOT / "tests" / "browser" / "record-1.html", tmp_path / "records")
    (tmp_path / "records" / "stray.html").write_text("<p>Hello</p>")
    monkeypatch.chdir(tmp_path)
    exec(re.findall(r"```python\n(.*?)```", doc("teaching.md"), re.DOTALL)[1], {})
    assert capsys.readouterr().out == "Asha Rao 2 3\nstray.html is not a record\n"


def test_the_limits_of_the_sandbox_are_stated():
    for row in (
        f"| Source | {MAX_SOURCE_CHARACTERS:,} characters",
        f"| Time, for all cases together | {MAX_SECONDS} second",
        f"| Memory | {MAX_MEGABYTES} MB",
        f"| Recursion | {MAX_DEPTH} calls",
        f"| `print` | {MAX_PRINTED_CHARACTERS:,} characters",
    ):
        assert row in doc("exercises.md")


def test_a_host_on_community_cloud_is_told_when_to_reboot():
    assert re.search("Reboot .* push.* secrets", doc("deploying.md"))


@pytest.mark.parametrize("lesson", LESSONS.values(), ids=lambda lesson: lesson.name)
def test_a_pages_link_parameters_are_the_documented_ones(open_page, lesson):
    """Released links keep working, so a name can join this table and never leave it."""
    row = re.search(rf"^\| `/{lesson.url}` \|(.*)", doc("links.md"), re.MULTILINE)[1]
    settings = open_page(lesson.url).app.session_state["link"].settings
    assert set(re.findall(r"`(\w+)=", row)) == set(type(settings).model_fields)


def test_every_file_that_the_docs_link_to_exists():
    for path in [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]:
        targets = re.findall(r"\]\((?!http|#)([^)#]+)", path.read_text(encoding="utf-8"))
        assert [target for target in targets if not (path.parent / target).exists()] == []
