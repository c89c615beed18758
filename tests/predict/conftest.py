import pytest

from core.predict import files
from core.predict.live import LiveModel


@pytest.fixture(scope="session")
def live(model_files):
    return LiveModel()


@pytest.fixture(scope="session")
def tokenizer_file(model_files):
    return model_files[files.TOKENIZER]
