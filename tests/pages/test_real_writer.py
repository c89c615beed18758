import pytest

from core.predict.live import LIVE
from core.predict.recorded import RECORDED


def frames(page):
    return str(next(view["frames"] for view in page.views if "frames" in view))


@pytest.mark.parametrize(
    ("city", "model"), [("Delhi", RECORDED), pytest.param("Mumbai", LIVE, marks=pytest.mark.model)]
)
def test_the_real_models_request_goes_through_the_executor(open_page, city, model):
    page = open_page(f"tool-call?writer=real&city={city}&step=last")
    assert page.shown("notice") == []
    assert model.origin in frames(page)
    assert "ANSWERED" in page.text
    assert city in page.text


def test_the_scripted_model_stands_in_when_the_live_one_is_off(open_page, monkeypatch):
    monkeypatch.setattr(LIVE, "enabled", False)
    page = open_page("tool-call?writer=real&city=Mumbai&step=last")
    assert "The live model is off" in page.text
    assert "The scripted model writes this request" in page.text
    assert LIVE.origin not in frames(page)
