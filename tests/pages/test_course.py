"""What holds for every page."""

import re
from urllib.parse import urlsplit

import pytest

from pages.widgets.course import COURSE, LESSONS

each_lesson = pytest.mark.parametrize("lesson", COURSE, ids=lambda lesson: lesson.name)
HOSTILE = ["", "-1", "1e999", "9" * 30, "<script>", "%00", ",,", "٣", "²", "x" * 2000]


def parts_of(page):
    return set(re.findall(r'(?:data-testid="|class="card )([\w-]+)', page.html))


def with_each_tab(page, url):
    yield page
    for tab in re.findall(r'data-testid="tab" data-action="(\w+)"', page.html):
        yield page.follow(f"{url}?tab={tab}")


@each_lesson
def test_it_links_to_the_page_before_and_the_page_after(open_page, lesson):
    here = COURSE.index(lesson)
    neighbours = {*COURSE[max(here - 1, 0) : here + 2]} - {lesson}
    assert {f"./{other.url}" for other in neighbours} <= {*open_page(lesson.url).links}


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
