import pytest

from core.predict import files
from core.predict.live import LiveModel
from core.predict.models import SMALL


@pytest.fixture(scope="session")
def live():
    return LiveModel()


@pytest.fixture(scope="session")
def tokenizer_file():
    return files.download(SMALL, files.TOKENIZER, lambda done, total: None)
