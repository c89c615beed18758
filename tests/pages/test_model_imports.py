"""Each check has a fresh process, since other tests have imported the model already."""

import json
import subprocess
import sys

from pages.widgets.course import LESSONS
from tests.tools.server import ROOT

WITH_A_MODEL = {"tokens", "attention", "generate"}
LIBRARIES = {"tokenizers", "safetensors", "huggingface_hub", "pandas"}
PLAIN_MATHS = {"core.predict.softmax", "core.predict.sampling"}
SCRIPT = """
import gc, json, sys
gc.disable()  # this process is short, and mostly imports
from tests.pages.conftest import Opened
for link in sys.argv[1:]:
    assert Opened(link).views
print(json.dumps(list(sys.modules)))
"""


def imported_by(links):
    command = [sys.executable, "-c", SCRIPT, *links]
    return set(json.loads(subprocess.check_output(command, cwd=ROOT).splitlines()[-1]))


def test_pages_that_need_no_model_import_none_of_it():
    imported = imported_by(LESSONS.keys() - WITH_A_MODEL)
    assert {name for name in imported if name.startswith("core.predict.")} == PLAIN_MATHS
    assert not imported & LIBRARIES


def test_the_models_pages_open_without_its_libraries():
    imported = imported_by(WITH_A_MODEL)
    assert "core.predict.recorded" in imported
    assert not imported & LIBRARIES
