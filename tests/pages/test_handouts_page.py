"""The teacher's material is held to the app."""

import pytest

from pages.classroom.rooms import ABANDONED_MINUTES, MAX_HOURS, MAX_ROOMS, MAX_SEATS
from pages.lessons.teach.exercises import EXERCISES, PLAN
from pages.widgets.course import SHORT_COURSE


@pytest.mark.parametrize("exercise", EXERCISES, ids=lambda exercise: exercise.title)
def test_the_answer_key_is_what_the_exercise_shows(open_page, exercise):
    page = open_page(exercise.href)
    assert page.shown("notice") == []
    assert page.parameters["reveal"] == "0"
    # A page's prose names every status, so a status must be on a tile.
    tiles = page.shown("outcome") + page.shown("database")
    assert all(words in (tiles if words.isupper() else page.text) for words in exercise.shows)


def test_the_plan_is_the_short_course_in_fifty_minutes():
    assert [part.href for part in PLAN] == ["./", *(stop.href for stop in SHORT_COURSE)]
    assert sum(part.minutes for part in PLAN) == 50


def test_the_limits_of_a_room_are_stated(open_page):
    text = open_page("teach?tab=checklist").text
    for limit in (
        f"{MAX_SEATS} people in a room",
        f"{MAX_HOURS} hours for a room",
        f"{MAX_ROOMS} rooms on a server",
        f"after {ABANDONED_MINUTES} minutes",
    ):
        assert limit in text
