import pytest

from core.predict.live import LiveModel
from core.predict.serving import download


@pytest.fixture(scope="session")
def live(model_files):
    return LiveModel()


@pytest.fixture(scope="session")
def tokenizer_file(model_files):
    return model_files[download.TOKENIZER]
