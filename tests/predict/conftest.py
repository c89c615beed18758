import pytest

from core.predict.live import LiveModel
from core.predict.models import SMALL
from core.predict.serving import download


@pytest.fixture(scope="session")
def live():
    return LiveModel()


@pytest.fixture(scope="session")
def tokenizer_file():
    return download.from_hub(SMALL, download.TOKENIZER, lambda done, total: None)
