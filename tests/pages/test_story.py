"""The start page's story, without a browser."""

import html
import re

import pytest

from core import run
from pages.lessons.start.instrument import paths, story
from pages.lessons.start.text import SCRIPT

RELEASED_SCREENS = """asha note send reply cut choose done-lift done done-twin again-lift again
again-twin ask-lift ask ask-twin again-instead ask-instead name same-name words worlds map"""
NAMED_LAST = re.compile("receipt|operation id|invariant", re.IGNORECASE)


def words_of(markup):
    return html.unescape(re.sub("<[^>]*>", "", markup))


def played(screen):
    told = story()
    reel = told["reels"][list(SCRIPT).index(screen)]
    return " ".join(told["pieces"][place] for scene in reel for place in scene)


def test_every_path_has_at_most_15_screens_and_ends_on_the_worlds_and_the_map():
    assert {screen for path in paths() for screen in path} == set(SCRIPT)
    assert set(RELEASED_SCREENS.split()) <= set(SCRIPT)
    for path in paths():
        assert len(path) <= 15
        assert path[-2:] == ("worlds", "map")
        assert [story()["screens"][id]["number"] for id in path] == [*range(1, len(path) + 1)]


@pytest.mark.parametrize("screen", SCRIPT)
def test_a_screen_has_at_most_25_words(screen):
    assert 5 < len(words_of(story()["screens"][screen]["words"]).split()) <= 25


def test_the_terms_come_only_after_the_cure():
    for path in paths():
        for screen in path[: path.index("words")]:
            shown = story()["screens"][screen]
            assert not NAMED_LAST.search(shown["words"] + shown["choices"] + played(screen)), screen
            assert ("op-1" in played(screen)) == (screen in {"name", "same-name"})
    tappable = re.findall(r'class="term"[^>]*>([^<]*)', story()["screens"]["words"]["words"])
    assert tappable == ["operation id", "receipt", "invariant"]


@pytest.mark.parametrize("screen", ["cut", "choose"])
def test_the_curtain_has_nothing_behind_it_to_find(screen):
    assert "curtain down" in played(screen)
    assert not re.search('CHANGED|"effect"|₹300|to-ground|db-row', played(screen))


@pytest.mark.parametrize(
    ("screen", "fault", "policy"),
    [
        ("reply", "none", "stop"),
        ("ask-lift", "drop_response", "stop"),
        ("done", "drop_response", "trust_model"),
        ("done-twin", "drop_request", "trust_model"),
        ("again", "drop_response", "retry_new_id"),
        ("again-instead", "drop_response", "retry_new_id"),
        ("ask", "drop_response", "reconcile"),
        ("ask-instead", "drop_response", "reconcile"),
        ("same-name", "drop_response", "retry_same_id"),
    ],
)
def test_each_choice_shows_the_end_of_its_real_run(open_page, screen, fault, policy):
    page, real = open_page(f"?step={screen}"), run("train", faults=[fault], policy=policy)
    assert page.shown("outcome") + page.shown("database") == [real.outcome, real.database]
    assert page.stage.count('data-testid="effect"') == real.effects
    assert page.shown("paid") == [f"₹{300 * real.effects}"]
    assert bool(page.shown("harm")) == (not real.task_done)


@pytest.mark.parametrize("link", ["?ask=claim", "?bet=claim:nothing", "?reveal=0", "?step=worlds"])
def test_the_opening_bet_is_settled_by_the_four_worlds(open_page, link):
    assert "In all four worlds" in open_page(link).text


def test_an_unknown_screen_is_named_and_the_story_starts(open_page):
    page = open_page("?step=nowhere")
    assert "step=nowhere" in page.shown("notice")[0]
    assert "Asha asks" in page.text
