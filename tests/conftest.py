import gc
import hashlib
import os
import pickle
import pkgutil
import sys
from functools import lru_cache
from importlib import import_module

import pytest
from filelock import FileLock
from hypothesis import settings

from core.agent.game.rounds import play_round
from core.agent.run import play
from core.agent.search import recorded
from core.agent.search.explore import search
from core.predict.models import SMALL
from core.predict.serving import download
from tests.tools.endpoint import stand_in

settings.register_profile(
    "seeded", derandomize=True, max_examples=100, deadline=None, database=None
)
settings.load_profile("seeded")
# Python's default has the collector walk the imported libraries again and again.
gc.set_threshold(50_000, 20, 100)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """In CI a skipped test is a failed one."""
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome = "failed"
        report.longrepr = f"Nothing may be skipped in CI: {report.longrepr}"
    return report


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        for fixture, mark in (("browser", "browser"), ("model_files", "model")):
            if fixture in item.fixturenames:
                item.add_marker(mark)
    # Together at the end, so that each worker starts its browser and its servers once.
    items.sort(key=lambda item: "browser" in item.fixturenames)


def pytest_collection_finish(session):
    if hasattr(session.config, "workerinput"):
        _import_the_product(session.config.rootpath)
    gc.freeze()


def _import_the_product(root):
    """Hypothesis draws on the constants of loaded modules, which must not vary with the worker."""
    for package in ("core", "pages"):
        for module in pkgutil.walk_packages([str(root / package)], f"{package}."):
            is_a_page = package == "pages" and module.name.count(".") == 1
            if not is_a_page:
                import_module(module.name)


@pytest.fixture(scope="session")
def shared_folder(request, tmp_path_factory):
    """One folder for all the workers of this run."""
    own = tmp_path_factory.getbasetemp()
    return own.parent if hasattr(request.config, "workerinput") else own


@pytest.fixture(scope="session")
def model_files(shared_folder):
    """The model's files by name. One worker downloads them while the others wait."""
    with FileLock(shared_folder / "model.lock"):
        names = download.TOKENIZER, download.WEIGHTS
        return {
            name: download.from_hub(SMALL, name, lambda *_: None, timeout=300) for name in names
        }


@pytest.fixture(autouse=True)
def _model_is_downloaded(request):
    if request.node.get_closest_marker("model"):
        request.getfixturevalue("model_files")


@pytest.fixture
def rounds_play_once(monkeypatch):
    """For sweeps of the game: a report changes nothing in a run, so three plays share each one."""
    monkeypatch.setattr(sys.modules[play_round.__module__], "play", lru_cache(play))


@pytest.fixture(scope="session", autouse=True)
def search_once(shared_folder):
    """A search is pure and takes seconds, so the tests share each one's result."""

    def shared(setup, *progress):
        name = hashlib.sha256(repr(setup).encode()).hexdigest()
        with FileLock(shared_folder / f"{name}.lock"):
            if not (result := shared_folder / name).exists():
                result.write_bytes(pickle.dumps(search(setup, *progress)))
            return pickle.loads(result.read_bytes())

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(sys.modules[search.__module__], "search", shared)
        patch.setattr(recorded, "search", shared)
        yield


@pytest.fixture
def endpoint():
    with stand_in() as running:
        yield running
