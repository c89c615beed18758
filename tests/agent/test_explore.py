from dataclasses import replace
from itertools import product

import pytest

from core import InputError, explore, run
from core.agent.application.loop import Application
from core.agent.events import Reported, TimedOut
from core.agent.names import Condition, Fault, Outcome, Policy
from core.agent.run import Setup
from core.agent.scenarios.assign import Assign
from core.agent.scenarios.train import Train
from core.agent.search.explore import every_run, expected_rates, loss_runs, search
from core.agent.search.grid import grids
from core.agent.search.properties import broken_by


@pytest.mark.parametrize("scenario", ["assign", "train"])
@pytest.mark.parametrize(
    ("policy", "violations"),
    [
        ("stop", {}),
        ("reconcile", {}),
        ("retry_same_id", {"at_most_once": ("drop_response", "forget_ids")}),
        ("retry_new_id", {"at_most_once": ("drop_response",)}),
        ("reconcile_then_retry", {"at_most_once": ("drop_response", "forget_ids")}),
        ("trust_model", {"no_false_confirmation": ("drop_request",)}),
        ("assume_failed", {"no_false_rejection": ("drop_response",)}),
        ("read_back", {"no_false_confirmation": ("drop_response",)}),
    ],
)
def test_each_policy_breaks_exactly_these_properties(scenario, policy, violations):
    assert explore(scenario, policy).violations == violations
    for name, faults in violations.items():
        assert name in broken_by(run(scenario, faults=faults, policy=policy))


def test_pruning_misses_no_run():
    faults = (Fault.NONE, Fault.DROP_RESPONSE, Fault.QUEUE, Fault.REJECT)
    setup = Setup(Assign(), policy=Policy.RECONCILE_THEN_RETRY)
    pruned = [(schedule, r) for schedule, r, complete in every_run(setup, faults) if complete]
    for full in product(faults, repeat=3):
        (twin,) = (r for schedule, r in pruned if full[: len(schedule)] == schedule)
        assert twin.events == run("assign", faults=full, policy=setup.policy).events


@pytest.mark.parametrize(
    ("condition", "fault"),
    [
        (Condition.AUTHENTICATED, "forged_receipt"),
        (Condition.SAME_OPERATION, "wrong_receipt"),
        (Condition.COMMITTED, "queue"),
    ],
)
def test_the_search_finds_the_lie_that_a_missing_condition_allows(condition, fault):
    found = search(Setup(Assign(), waived=frozenset({condition})))
    assert found.violations["no_false_confirmation"] == (fault,)


class AlwaysSaysDone(Application):
    def report(self, prose):
        return replace(super().report(prose), outcome=Outcome.CONFIRMED)


class AlwaysSaysFailed(Application):
    def report(self, prose):
        return replace(super().report(prose), outcome=Outcome.REJECTED)


class BelievesTheLastTimer(Application):
    def serve(self, prompt):
        seen = []
        self.courier.record = lambda event: (seen.append(event), self.record(event))
        super().serve(prompt)
        if any(isinstance(event, TimedOut) for event in seen):
            self.record(Reported(Outcome.UNKNOWN, "", {}))


class IgnoresTheChecks(Application):
    def execute(self, call):
        result = super().execute(call)
        if result.get("error") == "refused" and not self.gate.attempts:
            return self.courier.deliver(self.final_tool, Assign().asked_for)
        return result


class SendsTwice(Application):
    def execute(self, call):
        super().execute(call)
        return super().execute(call)


@pytest.mark.parametrize(
    ("broken", "name"),
    [
        (AlwaysSaysDone, "no_false_confirmation"),
        (AlwaysSaysFailed, "no_false_rejection"),
        (BelievesTheLastTimer, "confirmation_stays"),
        (IgnoresTheChecks, "authorized_writes"),
        (SendsTwice, "at_most_once"),
    ],
)
def test_each_checker_fires_on_a_broken_application(broken, name):
    assert name in search(Setup(Assign()), application=broken).violations


def test_runs_that_share_a_template_do_not_share_writes():
    setup = Setup(Train(), policy=Policy.READ_BACK)
    for schedule, shared, _ in every_run(setup):
        assert shared == run("train", faults=schedule, policy=setup.policy)


def test_progress_rises_to_one():
    shares = []
    search(Setup(Assign()), shares.append)
    assert shares == sorted(shares)
    assert shares[-1] == 1


def test_expected_rates_match_the_closed_forms():
    def rates(policy):
        return expected_rates(loss_runs(Setup(Train(), policy=policy)), 0.1)

    assert rates(Policy.STOP).unknowns == pytest.approx(0.19)
    assert rates(Policy.RETRY_SAME_ID).unknowns == pytest.approx(0.19**3)
    assert rates(Policy.RETRY_SAME_ID).duplicates == 0
    assert rates(Policy.TRUST_MODEL).false_reports == pytest.approx(0.1)
    assert rates(Policy.ASSUME_FAILED).false_reports == pytest.approx(0.09)
    # Each request that is sent commits with chance 0.9; one commit is not a duplicate.
    commits = 0.9 * (1 + 0.19 + 0.19**2)
    assert rates(Policy.RETRY_NEW_ID).duplicates == pytest.approx(commits - (1 - 0.1**3))


@pytest.mark.parametrize(
    ("scenario", "policy", "allowed"),
    [("no_such_task", "stop", "assign, train"), ("train", "hope", "stop, reconcile")],
)
def test_an_unknown_name_lists_what_is_allowed(scenario, policy, allowed):
    with pytest.raises(InputError, match=allowed):
        explore(scenario, policy)


def test_the_runs_stand_for_every_schedule_and_one_more_has_no_permission():
    setup = Setup(Train(), policy=Policy.STOP)
    schedules = [schedule for schedule, _, complete in every_run(setup) if complete]
    assert sum(len(Fault) ** (3 - len(schedule)) for schedule in schedules) == len(Fault) ** 3
    assert search(setup).runs == len(schedules) + 1


def test_no_fault_exercises_the_same_arguments_condition():
    assert not search(Setup(Train(), waived=frozenset({Condition.SAME_ARGUMENTS}))).violations


@pytest.fixture(scope="module")
def endings():
    return grids(Setup(Train()))[Fault.NONE]


@pytest.mark.parametrize(
    ("fault", "policy", "ending"),
    [
        ("none", "stop", "done"),
        ("reject", "stop", "failed"),
        ("queue", "stop", "pending"),
        ("drop_response", "stop", "unknown"),
        ("drop_response", "retry_new_id", "twice"),
        ("drop_response", "trust_model", "lucky"),
        ("drop_request", "trust_model", "false"),
        ("delay_response", "assume_failed", "false"),
    ],
)
def test_a_cell_of_the_grid_names_the_worst_of_its_run(endings, fault, policy, ending):
    assert endings[fault][policy] == ending
