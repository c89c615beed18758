"""What every registered task must do, in the engine and on each page that offers it."""

import html
import re

import pytest

from core import explore, run
from core.agent.events import Checked
from core.agent.model.scripted import behaviours_of
from core.agent.scenarios import SCENARIOS
from pages.shared.labels import WRITING_TASKS

each_task = pytest.mark.parametrize("name", SCENARIOS)
each_write = pytest.mark.parametrize("name", WRITING_TASKS)
STOPPED_BY = {
    "unknown_tool": "scope",
    "broken_json": "syntax",
    "wrong_type": "schema",
    "invents_target": "exists",
    "wrong_target": "relationship",
    "stale_context": "relationship",
}


def assert_speaks_only_of(name, text):
    """No blank is left unfilled, and no word of the default task has strayed in."""
    strays = words_of(SCENARIOS["train"].nouns) - words_of(SCENARIOS[name].nouns)
    assert re.findall(r"\{\w+\}", text) == []
    assert strays & set(re.findall(r"\w+", text.lower())) == set()


def words_of(nouns):
    return {nouns.user.lower(), nouns.target, *nouns.action, *nouns.verb, *nouns.effect}


@each_task
def test_with_no_fault_it_gets_done(name):
    done, writes = run(name), name in WRITING_TASKS
    assert (done.outcome, done.database) == (
        ("CONFIRMED", "CHANGED") if writes else ("ANSWERED", "UNCHANGED")
    )
    assert (done.task_done, done.report_true, done.effects) == (True, True, int(writes))


@each_task
def test_each_mistake_of_its_model_stops_at_the_check_named_for_it(name):
    for model in STOPPED_BY.keys() & behaviours_of(SCENARIOS[name]):
        stopped = run(name, model=model)
        assert stopped.every(Checked)[-1].inspection.stopped_at == STOPPED_BY[model]
        assert (stopped.outcome, stopped.database) == ("REJECTED", "UNCHANGED")


@each_write
def test_a_lost_reply_is_unknown_and_only_a_blind_retry_does_it_twice(name):
    def after(policy):
        result = run(name, faults=["drop_response"], policy=policy)
        return result.outcome, result.effects, result.task_done

    assert after("stop") == ("UNKNOWN", 1, True)
    assert after("reconcile") == after("retry_same_id") == ("CONFIRMED", 1, True)
    assert after("read_back") == ("CONFIRMED", 1, True)
    assert after("retry_new_id") == ("CONFIRMED", 2, False)
    assert run(name, faults=["drop_request"], policy="read_back").outcome == "UNKNOWN"


@each_write
def test_it_changes_nothing_without_permission_or_an_approval_that_it_needs(name):
    assert run(name, permitted=False).database == "UNCHANGED"
    assert run(name, approved=False).effects == (not SCENARIOS[name].final.needs_approval)


@each_task
def test_the_search_passes_the_gate_and_catches_a_shortcut(name):
    assert explore(name, "stop").violations == {}
    caught = {"no_false_rejection": ("drop_response",)} if name in WRITING_TASKS else {}
    assert explore(name, "assume_failed").violations == caught


@each_task
def test_the_lab_offers_it_with_the_switches_that_it_can_use(open_page, name):
    task, lab = SCENARIOS[name], open_page(f"failure-lab?scenario={name}&explore=1")
    assert lab.shown("notice") == []
    assert re.search(rf'value="{name}">\s*{task.title}', lab.html)
    assert lab.value("scenario") == name
    database = "CHANGED" if task.final.writes else "UNCHANGED"
    assert lab.shown("outcome") + lab.shown("database") == ["UNKNOWN", database]
    own = {setting.name for setting in task.settings}
    asks = {"approved"} if task.final.needs_approval else set()
    common = {"scenario", "policy", "explore", "model", "permitted", "fault1", "fault2", "fault3"}
    common.add("writer")
    assert set(re.findall(r'<(?:select|input)[^>]*name="(\w+)"', lab.html)) == common | own | asks
    assert "{a_" not in lab.text
    for check in re.findall(r'href="(\S*tab=checks\S*)"', lab.follow(f"{lab_of(name)}checks").html):
        assert lab.follow(html.unescape(check)).shown("outcome") == ["REJECTED"]
    for tab in ("twins", "real", "transcript"):
        assert len(lab.follow(lab_of(name) + tab).panel) > 100


def lab_of(name):
    return f"failure-lab?scenario={name}&tab="


@each_write
def test_the_game_tells_each_ending_in_its_words(open_page, name):
    task, game = SCENARIOS[name], open_page(f"your-call?scenario={name}&tab=proofs")
    assert task.nouns.wish in game.text
    assert all(f"scenario={name}" in link or name == "train" for link in choices_on(game))
    costs = []
    for choices in ("done", "failed", "unknown", "new-done", ",,,done", ",,,failed", ",,,unknown"):
        number = 4 if "," in choices else 2  # the request is lost, or the reply
        played = choices if number == 4 else f",{choices}"
        game.follow(f"your-call?scenario={name}&round={number}&choices={played}&tab=proofs")
        costs += game.shown("cost")
        assert task.price == 0 or number == 4 or f"₹{task.price}" in game.text
        assert_speaks_only_of(name, without_the_menu(game.text))
    assert len(set(costs)) == 7
    assert "2" in costs[3]
    game.follow(f"your-call?scenario={name}&round=end&choices=,new-done")
    assert f"Extra {task.nouns.effect[1]} ✕ 1" in game.text


def choices_on(game):
    return [link for link in game.links if "choices=" in link or "bet=" in link]


def without_the_menu(text):
    return re.sub("|".join(WRITING_TASKS.values()), "", text)


@each_write
def test_the_grid_and_its_search_are_about_it(open_page, name):
    nouns = SCENARIOS[name].nouns
    page = open_page(f"every-failure?scenario={name}&policy=assume_failed")
    assert page.shown("search-result") == ["In 17 runs, this policy breaks 1 of the 5 promises."]
    assert f"190 of 1,000 {nouns.action[1]} UNKNOWN" in page.text
    assert f"Never {nouns.verb[1]} twice" in page.text
    assert_speaks_only_of(name, page.text)
    runs = [link for link in page.links if link.startswith("./failure-lab")]
    assert {re.search(r"scenario=(\w+)", link)[1] for link in runs} == {name}
    blind = next(link for link in runs if "drop_response&policy=retry_new_id" in link)
    assert f"there are two {nouns.effect[1]}" in page.follow(blind).text
