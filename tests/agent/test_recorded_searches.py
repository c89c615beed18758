from typing import get_args

import pytest

from core.agent.search.recorded import FOLDER, WAIVERS, recorded, setup_of, survey
from pages.lessons.every_failure.settings import Waive
from pages.shared.labels import WRITING_TASKS


@pytest.mark.parametrize("waive", WAIVERS)
@pytest.mark.parametrize("task", WRITING_TASKS)
def test_every_recorded_search_and_grid_equals_a_live_one(task, waive):
    advice = "The engine has changed. Run `make record ONLY=searches`."
    assert recorded(task)[waive] == survey(setup_of(task, waive)), advice


def test_exactly_what_the_page_offers_is_recorded():
    assert set(WAIVERS) == set(get_args(Waive))
    assert {file.name for file in FOLDER.iterdir()} == {f"{t}.json.gz" for t in WRITING_TASKS}
