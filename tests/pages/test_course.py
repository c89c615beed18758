"""What holds for every page."""

import re
from urllib.parse import urlsplit

import pytest

from pages.lessons.recap.bets import QUIZ
from pages.widgets.course import COURSE, DEEPER, LESSONS, SHORT_COURSE

each_lesson = pytest.mark.parametrize("lesson", COURSE, ids=lambda lesson: lesson.name)
HOSTILE = ["", "-1", "1e999", "9" * 30, "<script>", "%00", ",,", "٣", "²", "x" * 2000]


def parts_of(page):
    return set(re.findall(r'(?:data-testid="|class="card )([\w-]+)', page.html))


def with_each_tab(page, url):
    yield page
    for tab in re.findall(r'data-testid="tab" data-action="(\w+)"', page.html):
        yield page.follow(f"{url}?tab={tab}")


def foot(page, way):
    """Where its Before or its Next leads."""
    found = re.findall(rf'href="([^"]*)"\s+data-{way}>', page.html)
    return found[0].replace("&amp;", "&") if found else None


def test_the_short_course_is_one_path_with_its_minutes_counting_down(open_page):
    path = [
        "./",
        "./tool-call?step=1",
        "./agent-loop?step=1",
        "./softmax?story=done",
        "./failure-lab?scenario=train&step=1",
        "./your-call",
        "./recap",
        None,
    ]
    page = open_page("")
    for number, link in enumerate(path[1:-1], 1):
        page.follow(link)
        minutes = sum(stop.minutes for stop in SHORT_COURSE[number - 1 :])
        assert f"{number} of 6 · {minutes} min left" in page.text
        assert (foot(page, "before"), foot(page, "next")) == (path[number - 1], path[number + 1])


def test_no_minutes_are_left_after_the_quiz(open_page):
    answers = [f"{bet.id}:{bet.answer}" for bet in QUIZ]
    assert "6 of 6 · 5 min left" in open_page(f"recap?answers={','.join(answers[:-1])}").text
    assert "6 of 6 · Finished" in open_page(f"recap?answers={','.join(answers)}").text


@pytest.mark.parametrize("lesson", DEEPER, ids=lambda lesson: lesson.name)
def test_a_deeper_page_has_no_progress_and_leads_back_to_the_path(open_page, lesson):
    page = open_page(lesson.url)
    assert "min left" not in page.text
    assert foot(page, "next") in {stop.href for stop in SHORT_COURSE}
    assert foot(page, "before").startswith(f"./{COURSE[COURSE.index(lesson) - 1].url}")


def test_every_deeper_page_is_offered_on_the_way(open_page):
    offered = {link for stop in SHORT_COURSE[:-1] for link in open_page(stop.href).links}
    assert {f"./{lesson.url}" for lesson in DEEPER} <= offered


def test_a_stop_asks_its_own_question_only_in_its_own_state(open_page):
    assert "<h1>Why did it say “Done”?" in open_page("softmax?story=done&temperature=2").html
    assert "<h1>How do scores become a choice?" in open_page("softmax").html


@each_lesson
def test_no_link_on_any_tab_is_dead(open_page, lesson):
    page = open_page(lesson.url)
    links = {link for shown in with_each_tab(page, lesson.url) for link in shown.links}
    assert {urlsplit(link).path.removeprefix("./") for link in links} <= set(LESSONS)
    assert links
    # A grid's many links all have one form, so a spread of them is enough.
    spread = sorted(links)[:: len(links) // 40 + 1]
    notices = {link: page.follow(link).shown("notice") for link in spread}
    assert {link: texts for link, texts in notices.items() if "was ignored" in str(texts)} == {}


@pytest.mark.parametrize("lesson", LESSONS.values(), ids=lambda lesson: lesson.name)
def test_nonsense_in_every_parameter_still_gives_the_page(open_page, lesson):
    page = open_page(lesson.url)
    link = page.app.session_state["link"]
    names = [*type(link.settings).model_fields, *type(link.view).model_fields]
    # "٣" is a real step, so the instrument is what the first screen and step 3 have in common.
    instrument = parts_of(page) & parts_of(page.follow(f"{lesson.url}?step=3"))
    for value in HOSTILE:
        page.follow(f"{lesson.url}?" + "&".join(f"{name}={value}" for name in names))
        assert lesson.question in page.text
        assert "<script>" not in page.html
        assert instrument <= parts_of(page), value
