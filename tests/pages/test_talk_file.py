"""A talk file is a stranger's input."""

import json
import re

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from pages.classroom.cues import LIMITS, MAX_CUES, MAX_LINES, MAX_OPTIONS, Cue
from pages.classroom.talk_file import (
    MAX_MEGABYTES,
    Surroundings,
    TalkError,
    as_file,
    read_talk,
    talk_in,
)
from pages.classroom.talks import TALKS
from pages.lessons.links import mistake_in_link
from pages.widgets.course import COURSE
from tests.tools.server import ROOT

SAMPLE = (ROOT / "tests" / "scripts" / "talk-1.toml").read_text(encoding="utf-8")
POLL = 'poll = "Why?"\noptions = ["a", "b"]\n'


def with_second_cue(lines):
    return f'version = 1\n[[cue]]\nid = "hello"\ntext = "Hello"\n[[cue]]\n{lines}'.encode()


def test_a_file_of_version_1_opens_whole():
    talk = read_talk(SAMPLE.encode())
    text, link, poll = talk.cues
    assert (talk.title, [cue.id for cue in talk.cues]) == (
        "Lost replies",
        ["cue-1", "lost", "cue-3"],
    )
    assert (text.title, text.text) == ("Welcome", "Said is not done.\nAsha’s ticket costs ₹300.")
    assert text.notes == "Ask who has paid twice for something online."
    assert (link.url, link.parameters["scenario"]) == ("failure-lab", "train")
    assert link.steps == ("request", "lost")
    assert poll.as_poll.right.label == "It cannot tell"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-32"])
def test_a_file_saved_on_windows_is_the_same_talk(encoding):
    assert read_talk(SAMPLE.replace("\n", "\r\n").encode(encoding)) == read_talk(SAMPLE.encode())


@pytest.mark.parametrize("talk", TALKS.values(), ids=TALKS)
def test_a_talk_of_ours_downloads_and_uploads_unchanged(talk):
    assert read_talk(as_file(talk).encode()) == talk


@example("", "ÆA¹", "")  # valid UTF-8 that looks like a mess
@settings(max_examples=100, derandomize=True, deadline=None)
@given(st.text(max_size=60), st.text(max_size=60), st.text(max_size=60))
def test_whatever_the_editor_accepts_uploads_again(title, text, query):
    cues = [{"title": f"x{title}", "notes": text}, {"link": f"/softmax?{query}", "title": text}]
    talk = talk_in({"title": title, "cue": cues})
    assert read_talk(as_file(talk).encode()) == talk


def test_the_largest_talk_fits_its_file():
    def full(key, start=""):
        return (start + "𝄞" * LIMITS[key])[: LIMITS[key]]

    options = [full("option", str(number)) for number in range(MAX_OPTIONS)]
    cue = {key: full(key) for key in ("title", "poll", "notes")}
    cue |= {"options": options, "answer": options[0]}
    talk = talk_in({"cue": [cue] * MAX_CUES})
    assert read_talk(as_file(talk).encode()) == talk


@pytest.mark.parametrize(
    "link",
    [
        "https://example.org/softmax",
        "//example.org/softmax",
        "javascript:alert(1)",
        " JaVa\tScript:alert(1)",
        "data:text/html,hi",
        "\\\\example.org",
        "/\\example.org",
        "../admin",
        "/softmax/../../x",
        ".//example.org",
        "/room?code=BCDFG",
        "/teach",
        "http://ours.test.example.org/softmax",
        "http://ours.test//example.org",
    ],
)
def test_a_link_that_leaves_the_course_is_refused(link):
    with pytest.raises(TalkError, match=r"Cue 2: link (leads out of this app|names no page)"):
        read_talk(with_second_cue(f"link = {json.dumps(link)}"), Surroundings("http://ours.test/"))


@pytest.mark.parametrize(
    "link",
    [
        "softmax?logits=2,1",
        "./softmax/?logits=2&logits=1#top",
        "http://ours.test/softmax?logits=2%2C1&present=1&route=10&cue=3&embed=true&_visit=1",
    ],
)
def test_a_link_keeps_only_its_page_and_its_state(link):
    talk = read_talk(with_second_cue(f'link = "{link}"'), Surroundings("http://ours.test/"))
    assert talk.cues[1].link == "/softmax?logits=2,1"


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        ("", "it has nothing to show"),
        ('title = "Hi"\nnote = "x"', "“note” is not a key. The keys are id, title"),
        ("title = 3", "title should be text, in quotes"),
        (f'title = "{"x" * 81}"', "title is longer than 80 characters"),
        (f'text = "a"\nnotes = "{"x" * 1501}"', "notes is longer than 1,500 characters"),
        ('text = "' + "a\\n" * (MAX_LINES + 1) + '"', "text has more than 10 lines"),
        ('text = "a"\nlink = "/"', "only one of link, text and poll"),
        ('text = "a"\nuntil = "last"', "until needs a link"),
        ('text = "a"\nid = "hello"', "an earlier cue has the id hello"),
        ('text = "a"\nid = "A b"', "id should be up to 40"),
        ('link = "/mcp?step=8"\nuntil = 3', "until should be later"),
        ('link = ""', "link is empty"),
        ('title = "a"\noptions = ["a", "b"]', "it needs poll ="),
        ('poll = "Why?"\noptions = ["a"]', "needs 2 to 6 options, and this has 1"),
        ('poll = "Why?"\noptions = "a, b"', "options should be a list"),
        ('poll = "Why?"\noptions = ["a", " "]', "option 2 is empty"),
        ('poll = "Why?"\noptions = ["a", 2]', "option 2 should be text"),
        ('poll = "Why?"\noptions = ["a", "a "]', "two options are the same"),
        (POLL + 'answer = "c"', "the answer “c” is not one of the options"),
        (POLL + "answer = 1", "answer should be text"),
        ("text = “curly”", "line 6 is not valid TOML: Invalid value. It reads: text = “curly”"),
    ],
)
def test_a_mistake_names_its_cue_and_its_cause(lines, cause):
    with pytest.raises(TalkError, match=f"^Cue 2.*{re.escape(cause)}"):
        read_talk(with_second_cue(lines))


@pytest.mark.parametrize(
    ("file", "cause"),
    [
        (b"", "not a talk"),
        (b"version = 2", "version is not 1"),
        (b"version = 1", "no cues"),
        (b'version = 1\n[cue]\ntext = "a"', "start with the line [[cue]]"),
        (b'version = 1\n[[cues]]\ntext = "a"', "“cues” is not a key"),
        (b"version = 1\n" + b'[[cue]]\ntext = "a"\n' * 101, "101 cues, and the limit is 100"),
        (b"#" * (MAX_MEGABYTES * 10**6 + 1), "larger than 1 MB"),
        (b"a = " + b"[" * 5000, "nested too deeply"),
        (b"a" + b".a" * 900 + b" = 1", "nested too deeply"),
        (b"version = " + b"9" * 5000, "huge number"),
        (b"version = 0x" + b"f" * 5000, "version"),
        ("version =\u00a01 # é".encode(), "It reads: version =<U+00A0>1"),
        (b'{"version": 1}', "Line 1 is not valid TOML"),
    ],
    ids=lambda value: repr(value[:24]),
)
def test_a_file_that_is_no_talk_says_why(file, cause):
    with pytest.raises(TalkError, match=re.escape(cause)):
        read_talk(file)


def test_the_manuals_example_is_the_sample_and_its_limits_are_stated():
    manual = (ROOT / "docs" / "talks.md").read_text(encoding="utf-8")
    assert re.search(r"```toml\n(.*?)```", manual, re.DOTALL)[1] == SAMPLE
    assert f"{MAX_MEGABYTES} MB and {MAX_CUES} cues" in manual
    for key, limit in LIMITS.items():
        assert re.search(rf"^\| `{key}s?` \|.*\b{limit:,}\b", manual, re.MULTILINE), key


def verdict_on(page, talk):
    page.act("my-talk", f"r1 {json.dumps(talk)}")
    return next(view["verdict"] for view in page.views if view["kind"] == "talkEditor")


def test_the_page_checks_each_links_settings_and_passes_our_own(open_page):
    page = open_page("teach")
    for talk in TALKS.values():
        assert verdict_on(page, talk.as_data())["problem"] == ""
    for lesson in COURSE:
        fields = type(open_page(lesson.url).app.session_state["link"].settings).model_fields
        for name in [*fields, "nonsense"][:1]:
            link = f"/{lesson.url}?{name}={'x' * 801}"
            cause = "longer than 800" if fields else "no such setting"
            assert cause in verdict_on(page, {"cue": [{"link": link}]})["by_cue"]["1"], lesson


def test_the_server_keeps_no_notes_and_no_other_visitor_gets_the_talk(open_page):
    page = open_page("teach")
    verdict_on(page, {"cue": [{"text": "Hello all", "notes": "A secret"}]})
    assert "A secret" not in repr(page.app.session_state)
    link = "slide?present=1&route=mine&cue=cue-1"
    assert "Hello all" in page.follow(link).text
    assert "Hello all" not in open_page(link).text


def talk_message(revision, *cues):
    return f"talk:{revision} {json.dumps({'cue': cues})}"


def test_a_talk_runs_without_its_unfinished_cues_and_says_so_at_its_start(open_page):
    link, unfinished = "slide?present=1&route=mine&cue=", {"poll": ""}
    cues = [{"id": "a", "text": "Hello all"}, unfinished, {"id": "b", "text": "Goodbye"}]
    page = open_page(f"{link}a").act("header", talk_message("r1", *cues))
    assert "left out. Cue 2: the poll has no question" in page.text
    assert "Hello all" in page.text
    assert (page.follow(f"{link}b").shown("notice"), page.shown("cue")) == ([], ["2 / 2"])
    assert (
        "cannot start" in open_page(f"{link}a").act("header", talk_message("r1", unfinished)).text
    )
    assert "is damaged" in open_page(f"{link}a").act("header", "talk:r1 [[[").text


def test_a_deleted_cue_leads_on_to_the_one_after_it(open_page):
    a, b, c = ({"id": id, "text": id} for id in "abc")
    page = open_page("slide?present=1&route=mine&cue=b").act("header", talk_message("r1", a, b, c))
    header = page.act("header", talk_message("r2", a, c)).views[0]
    assert (header["belongs_at"], page.shown("notice")) == (
        "./slide?present=1&route=mine&cue=c",
        [],
    )


@pytest.mark.parametrize("answers", [("a", "a"), ("a", ""), ("", "a")])
def test_a_poll_that_is_asked_twice_keeps_its_answer_for_the_second_time(answers):
    polls = [{"poll": "Why?", "options": ["a", "b"], "answer": answer} for answer in answers]
    talk = talk_in({"cue": polls})
    first, second = map(talk.poll_at, talk.cues)
    assert (first.answer, second.right.label) == ("", "a")
    assert first.id != second.id  # or a late vote would count in the second


def test_the_lab_steps_from_its_start_if_a_cue_names_only_its_end(open_page):
    page = open_page("teach")
    (link,) = verdict_on(page, {"cue": [{"link": "/failure-lab", "until": 5}]})["links"]
    assert next(view["span"] for view in page.follow(link).views if "span" in view) == [1, 5]
    (link,) = verdict_on(page.follow("teach"), {"cue": [{"link": "/mcp", "until": "lsat"}]})[
        "links"
    ]
    assert "This cue takes no steps" in page.follow(link).text


@pytest.mark.parametrize("lesson", COURSE, ids=lambda lesson: lesson.name)
def test_a_links_tab_and_bet_are_checked_as_its_page_would(open_page, lesson):
    page = open_page(lesson.url)
    tabs = re.findall(r'data-testid="tab" data-action="(\w+)"', page.html)
    bets = set(re.findall(r"bet=(\w+):", " ".join(page.links)))
    for query in (*(f"tab={tab}" for tab in tabs), *(f"ask={bet}" for bet in bets)):
        assert mistake_in_link(Cue(link=f"/{lesson.url}?{query}")) == ""
    for query in ("tab=nope", "ask=nope"):
        assert f"{query} will not work" in mistake_in_link(Cue(link=f"/{lesson.url}?{query}"))
