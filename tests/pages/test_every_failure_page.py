import html
import re
from concurrent.futures import ThreadPoolExecutor
from threading import Event
from urllib.parse import parse_qsl, urlsplit

import pytest

from core.agent.names import Fault, Policy
from core.agent.run import play
from core.agent.search.explore import Exploration, explore
from core.agent.search.grid import Ending, ending_of
from core.agent.search.properties import broken_by
from pages.lessons.every_failure import instrument
from pages.lessons.every_failure.bets import bets_for
from pages.lessons.every_failure.instrument import endings
from pages.lessons.every_failure.settings import SearchSettings, Trial
from pages.lessons.every_failure.tabs import per_thousand
from pages.shared.lab import LabSettings
from pages.widgets.query import parse

SAME_ID, SIGNATURE = bets_for(SearchSettings())


def run_at(link):
    settings, problems = parse(LabSettings, dict(parse_qsl(urlsplit(html.unescape(link)).query)))
    assert not problems
    return play(settings.setup)


def counterexamples(page):
    return [run_at(link) for link in re.findall(r'"counterexample" href="(.*?)"', page.html)]


@pytest.mark.parametrize("waive", ["none", "committed"])
def test_every_cell_links_to_the_run_that_it_sums_up(open_page, waive):
    page = open_page(f"every-failure?policy=stop&waive={waive}")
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
    assert endings(Trial(), Fault.NONE)[Fault.OTHER_WRITER, Policy.RETRY_SAME_ID] is Ending.BOTH


def test_the_same_id_survives_one_fault_and_not_two(open_page):
    single = endings(Trial(), Fault.NONE)
    assert Ending.TWICE not in {single[fault, Policy.RETRY_SAME_ID] for fault in Fault}
    (run,) = counterexamples(open_page(SAME_ID.href))
    assert (run.effects, SAME_ID.answer) == (2, "breaks")


def test_one_forged_receipt_fools_a_gate_that_skips_signatures():
    found = instrument.shared_search(Policy.STOP, Trial(waive="authenticated")).future.result()
    assert found.violations["no_false_confirmation"] == (Fault.FORGED_RECEIPT,)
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


def searched(*policies, waive="none"):
    for policy in policies:
        instrument.shared_search(policy, Trial(waive=waive)).future.result()


def test_a_talk_sets_the_gates_search_beside_one_that_catches_a_lie(open_page):
    slide = "every-failure?tab=policies&present=1&route=10&cue=search&policy="
    searched(Policy.RETRY_SAME_ID)
    searched(Policy.STOP, waive="authenticated")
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
    searched(Policy.RETRY_SAME_ID, Policy.STOP)
    text = open_page(f"{slide}retry_same_id").text
    assert "The reply is lost ✓ done ×2 twice ! lucky" in text
    assert "1,502 runs The reply is lost, then the service forgets its ids ×2 twice" in text
    assert "17 runs No run breaks a promise." in open_page(f"{slide}stop").text


class FakeSearch:
    def __init__(self):
        self.policies, self.may_finish = [], Event()

    def __call__(self, setup, progress):
        self.policies.append(setup.policy)
        progress(0.5)
        assert self.may_finish.wait(60)
        return Exploration(7, {})


@pytest.fixture
def fake(monkeypatch):
    monkeypatch.setattr(instrument, "_SEARCHES", {})
    monkeypatch.setattr(instrument, "search", found := FakeSearch())
    return found


def test_the_first_screen_asks_for_one_search_and_a_tab_for_the_rest(open_page, fake):
    fake.may_finish.set()
    open_page("every-failure")
    assert fake.policies == [Policy.RECONCILE]
    assert open_page("every-failure?tab=policies").text.count("all 5 hold in 7 runs") == 8
    assert sorted(fake.policies) == sorted(Policy)


def test_a_search_runs_once_for_a_crowd_and_outlives_whoever_began_it(fake):
    def ask_and_leave(_):
        return instrument.shared_search(Policy.STOP, Trial()).finishes_within(0.01)

    with ThreadPoolExecutor(20) as crowd:
        assert not any(crowd.map(ask_and_leave, range(20)))
    fake.may_finish.set()
    assert instrument.shared_search(Policy.STOP, Trial()).future.result(60).runs == 7
    assert fake.policies == [Policy.STOP]


def test_a_search_that_failed_is_tried_again(fake, monkeypatch):
    monkeypatch.setattr(instrument, "search", lambda *_: 1 / 0)
    assert instrument.shared_search(Policy.STOP, Trial()).future.exception(60)
    monkeypatch.setattr(instrument, "search", fake)
    fake.may_finish.set()
    assert instrument.shared_search(Policy.STOP, Trial()).future.result(60).runs == 7
