"""The project keeps the shape that docs/architecture.md describes, and its recipes work."""

import dataclasses
import importlib
import json
import re
import shutil
import subprocess
import sys

from pages.widgets.markup import View, macro
from tests.tools.server import ROOT

PAGES = ROOT / "pages"
TRY_RECIPES = """
import json
from core.agent.search import recorded
from tests.pages.conftest import Opened
page = Opened("coin?flips=3&bet=three_heads:6")
texts = [page.text]
for link in (
    "failure-lab?scenario=pizza&policy=retry_new_id",
    "your-call?scenario=pizza&round=2&choices=,new-done",
    "every-failure?scenario=pizza&policy=stop",
):
    texts.append(page.follow(link).text)
recorded.WAIVERS = ["none"]  # the others would take three times as long again
recorded.record("pizza")
texts.append(page.follow(link).text)
print(json.dumps(texts))
"""


def doc(name):
    return (ROOT / "docs" / name).read_text(encoding="utf-8")


def test_a_lesson_has_only_the_files_in_the_key():
    key = doc("architecture.md").split("### A lesson's files")[1].split("\n## ")[0]
    named = re.findall(r"`([\w.]+)`", " ".join(re.findall(r"^\|.*?\|", key, re.MULTILINE)))
    assert {path.name for path in PAGES.glob("lessons/[a-z]*/*.*")} == {*named, "__init__.py"}


def test_streamlits_internals_are_named_in_one_file_per_language():
    internal = re.compile(
        r"streamlit\.(runtime|proto|elements|web)|from streamlit import"
        r"|st-key|\bst[A-Z]\w+|data-(test-|stale|baseweb)|/~/\+/"
    )
    naming = {
        path.relative_to(ROOT).as_posix()
        for path in (*PAGES.rglob("*"), *ROOT.glob("web/*"), ROOT / "serve.py")
        if path.suffix in {".py", ".js", ".css", ".html"}
        and internal.search(path.read_text(encoding="utf-8"))
    }
    assert naming == {
        "pages/widgets/internals.py",
        "pages/widgets/js/streamlit.js",
        "pages/widgets/css/streamlit.css",
        # The server's, which do their work before any page has run.
        "web/internals.py",
        "web/loading.js",
    }


def views():
    for path in PAGES.glob("*/**/*.py"):
        importlib.import_module(".".join(path.relative_to(ROOT).with_suffix("").parts))
    return View.__subclasses__()


def test_a_view_has_the_fields_of_its_macro():
    assert views()
    for view in views():
        fields = tuple(field.name for field in dataclasses.fields(view))
        assert fields == macro(*view.drawn_by).arguments, view


def test_a_large_macro_has_a_view_unless_it_is_a_part_for_templates():
    sources = {
        path.relative_to(PAGES).as_posix(): path.read_text(encoding="utf-8")
        for path in PAGES.rglob("*.html")
    }
    parts = set(re.findall(r"(?<!macro )\b(\w+)\(", "\n".join(sources.values())))
    large = {
        (template, name)
        for template, source in sources.items()
        for name in re.findall(r"\smacro (\w+)\(", source)
        if len(macro(template, name).arguments) > 3 and name not in parts
    }
    assert ("lessons/tool_call/view.html", "under_the_hood") in large
    assert large <= {view.drawn_by for view in views()}


def test_the_recipes_give_a_task_a_bet_and_a_page(tmp_path):
    for part in ("core", "pages", "tests"):
        shutil.copytree(ROOT / part, tmp_path / part)
    shutil.copy(ROOT / "app.py", tmp_path)
    recipes = doc("extending.md")
    for path, text in re.findall(r"```\w+\n{?# (\S+).*?\n(.*?)```", recipes, re.DOTALL):
        (tmp_path / path).parent.mkdir(exist_ok=True)
        (tmp_path / path).write_text(text, encoding="utf-8")
    for path, before, pattern in (
        ("core/agent/scenarios/__init__.py", "ASSIGN =", r"`(PIZZA = .*?)`"),
        ("pages/widgets/course.py", 'Lesson("tokens"', r"`(Lesson\(.*?)`"),
    ):
        line = re.search(pattern, recipes)[1] + "," * before.startswith("Lesson")
        source = (tmp_path / path).read_text(encoding="utf-8")
        if line not in source:  # someone may be following the recipe in this very checkout
            (tmp_path / path).write_text(source.replace(before, f"{line}\n    {before}"), "utf-8")

    printed = subprocess.check_output([sys.executable, "-c", TRY_RECIPES], cwd=tmp_path)
    coin, lab, game, unrecorded, search = json.loads(printed.splitlines()[-1])
    assert "once in 8" in coin
    assert "It does not add two" in coin
    assert "there are two pizzas" in lab
    assert game.count("Pizza ₹400 12 inches") == 2
    assert "make record ONLY=searches" in unrecorded
    assert "Never delivers twice" in search
