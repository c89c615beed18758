import html
import re
from concurrent.futures import ThreadPoolExecutor
from threading import Event
from urllib.parse import parse_qsl, urlsplit

import pytest

from core.agent.names import Fault, Policy
from core.agent.run import play
from core.agent.search.explore import explore
from core.agent.search.grid import Ending, ending_of
from core.agent.search.properties import broken_by
from core.agent.search.recorded import Found
from core.serving import job
from core.serving.queue import QUEUE
from pages.lessons.every_failure import result
from pages.lessons.every_failure.bets import bets_for
from pages.lessons.every_failure.settings import SearchSettings, Trial
from pages.lessons.every_failure.tabs import per_thousand
from pages.shared.lab import LabSettings
from pages.widgets.query import parse
from tests.tools.until import until

SAME_ID, SIGNATURE = bets_for(SearchSettings())


def run_at(link):
    settings, problems = parse(LabSettings, dict(parse_qsl(urlsplit(html.unescape(link)).query)))
    assert not problems
    return play(settings.setup)


def counterexamples(page):
    return [run_at(link) for link in re.findall(r'"counterexample" href="(.*?)"', page.html)]


@pytest.mark.parametrize("state", ["", "waive=committed", "present=1&tab=second&second=queue"])
def test_every_cell_links_to_the_run_that_it_sums_up(open_page, state):
    page = open_page(f"every-failure?{state}")
    cells = re.findall(r'href="(\S*)" aria-label="(\w+):', page.html)
    assert len(set(cells)) == len(Fault) * len(Policy)
    assert [ending_of(run_at(link)) for link, _ in cells] == [word for _, word in cells]


def test_the_page_opens_on_a_policy_that_keeps_every_promise(open_page):
    assert open_page("every-failure").shown("search-result") == [
        "All 5 promises hold in all 2,447 runs."
    ]


@pytest.mark.parametrize("waive", ["authenticated", "same_operation", "committed"])
def test_a_removed_condition_gives_a_link_to_the_lie(open_page, waive):
    page = open_page(f"every-failure?policy=stop&waive={waive}")
    (run,) = counterexamples(page)
    assert broken_by(run) == ["no_false_confirmation"]
    assert (run.outcome, run.database) == ("CONFIRMED", "UNCHANGED")
    lab = open_page(next(link for link in page.links if "step=" in link))
    assert "CONFIRMED came before the evidence" in lab.text
    assert lab.shown("outcome") + lab.shown("report") == ["CONFIRMED"]


@pytest.mark.parametrize(
    ("policy", "first_found", "fault", "caption"),
    [
        ("read_back", "drop_response", "other_writer", "CONFIRMED, and that is false"),
        ("retry_new_id", "drop_response", "drop_response", "Now there are two tickets."),
    ],
)
def test_a_counterexample_shows_its_harm_and_opens_where_the_promise_breaks(
    open_page, policy, first_found, fault, caption
):
    assert list(explore("train", policy).violations.values()) == [(first_found,)]
    (link,) = (
        link for link in open_page(f"every-failure?policy={policy}").links if "step=" in link
    )
    assert f"fault={fault}&" in link
    assert caption in open_page(link).text


def test_a_second_ticket_from_someone_else_is_not_called_done():
    assert Trial().survey.grids[Fault.NONE][Fault.OTHER_WRITER][Policy.RETRY_SAME_ID] is Ending.BOTH


def test_the_same_id_survives_one_fault_and_not_two(open_page):
    single = Trial().survey.grids[Fault.NONE]
    assert Ending.TWICE not in {single[fault][Policy.RETRY_SAME_ID] for fault in Fault}
    (run,) = counterexamples(open_page(SAME_ID.href))
    assert (run.effects, SAME_ID.answer) == (2, "breaks")


def test_one_forged_receipt_fools_a_gate_that_skips_signatures():
    found = Trial(waive="authenticated").survey.searches[Policy.STOP]
    assert found.counterexamples["no_false_confirmation"] == (Fault.FORGED_RECEIPT,)
    assert SIGNATURE.answer == "1"


def test_the_loss_slider_moves_the_sentence(open_page):
    page = open_page("every-failure?policy=stop")
    assert "leaves 190 of 1,000 bookings UNKNOWN" in page.shown("cost")[0]
    page.set("loss", "50")
    assert "leaves 750 of 1,000" in page.shown("cost")[0]
    assert "gives 500 false reports" in page.shown("cost")[0]
    assert per_thousand(Policy.TRUST_MODEL, Trial(), 50).unknowns == 0
    assert per_thousand(Policy.RETRY_SAME_ID, Trial(), 50).false_reports == 0


@pytest.mark.parametrize(
    ("tab", "text"),
    [("second", "False reports through the gate: 0"), ("scope", "All 4,096 schedules")],
)
def test_each_tab_gives_its_result(open_page, tab, text):
    assert text in open_page(f"every-failure?policy=stop&tab={tab}").text


def test_a_talk_sets_the_gates_search_beside_one_that_catches_a_lie(open_page):
    slide = "every-failure?tab=policies&present=1&route=10&cue=search&policy="
    page = open_page(f"{slide}retry_same_id")
    runs = [explore("train", policy).runs for policy in ("retry_same_id", "trust_model")]
    assert page.shown("runs") == [f"{count:,}" for count in runs]
    never, caught = "✓ Never said “done” falsely", "✕ Caught saying “done” falsely"
    assert page.shown("search-result") == [never, caught]
    assert "Database: UNCHANGED" in page.text
    assert page.follow(f"{slide}stop&waive=authenticated").shown("search-result") == [caught] * 2
    assert page.shown("counterexample") == ["A forged receipt.", "The request is lost."]


def test_a_talks_grid_ends_with_what_the_search_found(open_page):
    slide = "every-failure?present=1&route=30&cue=every-failure&policy="
    text = open_page(f"{slide}retry_same_id").text
    assert "The reply is lost ✓ done ×2 twice ! lucky" in text
    assert "1,502 runs The reply is lost, then the service forgets its ids ×2 twice" in text
    assert "17 runs No run breaks a promise." in open_page(f"{slide}stop").text


class FakeSearch:
    """Counts runs until it may finish."""

    def __init__(self):
        self.policies, self.may_finish = [], Event()

    def __call__(self, setup, progress):
        self.policies.append(setup.policy)
        until(lambda: progress(0.5) or self.may_finish.is_set())
        return Found(7, {})


@pytest.fixture
def fake(monkeypatch):
    monkeypatch.setattr(result, "_LATEST", {})
    monkeypatch.setattr(result, "find", found := FakeSearch())
    yield found
    found.may_finish.set()


def test_no_visit_starts_a_search_and_the_page_says_that_it_is_recorded(open_page, fake):
    page = open_page("every-failure?tab=policies")
    assert "all 5 hold in 2,447 runs" in page.text
    assert page.shown("search-origin") == ["Recorded from the real engine. The task is invented."]
    assert fake.policies == []


def test_running_it_again_agrees_with_the_recording_until_the_policy_changes(open_page):
    page = open_page("every-failure?policy=trust_model").act("promises", "again")
    assert ": the same as the recording." in page.text
    page.app.run()
    assert "Run here just now" in page.shown("search-origin")[0]
    assert "Recorded" in page.set("policy", "stop").shown("search-origin")[0]


def test_a_live_result_that_differs_is_shown_and_not_called_the_same(open_page, fake):
    fake.may_finish.set()
    drawn = open_page("every-failure").act("promises", "again").text
    assert "All 5 promises hold in all 7 runs." in drawn
    assert "the same as the recording" not in drawn


def test_a_full_queue_leaves_the_recording_and_says_so(open_page, monkeypatch):
    monkeypatch.setattr(QUEUE, "places", 0)
    drawn = open_page("every-failure").act("promises", "again").text
    assert "queue is full" in drawn
    assert "All 5 promises hold in all 2,447 runs." in drawn


def test_a_search_that_was_dropped_before_its_page_could_watch_starts_again(open_page):
    monkeypatch = pytest.MonkeyPatch()

    def at_first_with_no_grace(setup, start=result.live_search):
        monkeypatch.setattr(job, "FIRST_GRACE_SECONDS", -1)
        (search := start(setup)).ends_within(60)
        monkeypatch.undo()
        return search

    page = open_page("every-failure?policy=stop")
    monkeypatch.setattr(result, "live_search", at_first_with_no_grace)
    assert "Run here just now" in page.act("promises", "again").text


def test_a_crowd_shares_a_search_and_a_later_press_runs_another(fake):
    with ThreadPoolExecutor(20) as crowd:
        (search,) = set(crowd.map(result.live_search, [Trial().setup()] * 20))
    with search.watched():
        fake.may_finish.set()
        assert search.future.result(60).runs == 7
    assert result.live_search(Trial().setup()).future.result(60).runs == 7
    assert fake.policies == [Policy.STOP] * 2


def test_a_search_lasts_while_anyone_watches_and_no_longer(fake, monkeypatch):
    search = result.live_search(Trial().setup())
    with search.watched():
        monkeypatch.setattr(job, "GRACE_SECONDS", 0)
        with search.watched():
            pass
        runs = search.runs
        until(lambda: search.runs > runs + 2)
    until(lambda: search.was_abandoned)
    assert QUEUE.in_line == 0
