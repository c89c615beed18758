"""The stage is true to the engine at every step. The facts are read here from the run's events."""

import html
import re
from itertools import product
from urllib.parse import parse_qsl, urlsplit

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core import Behaviour, Fault, Policy, run
from core.agent.events import Committed, Disturbed, Reported
from core.agent.model.scripted import behaviours_of
from core.agent.names import Condition
from core.agent.run import play
from core.agent.scenarios import SCENARIOS
from pages.lessons.failure_lab.instrument import rendered
from pages.shared.lab import LabSettings
from pages.shared.labels import TASKS, WRITING_TASKS
from pages.shared.narration import is_a_step
from pages.shared.stage.scenes import reels_of
from pages.widgets.query import parse
from tests.tools.server import ROOT

DRAWINGS = (ROOT / "pages/shared/stage/drawings.svg").read_text(encoding="utf-8")
SYMBOLS = set(re.findall(r'<symbol id="([\w-]+)"', DRAWINGS))
PAID = {"train": ("tickets", "fare"), "refund": ("refunds", "amount")}


def at_rest(frame):
    return " ".join(frame.reel[-1])


def read(scene, testid):
    return re.findall(rf'data-testid="{testid}"\s*>([^<]*)', scene)


def steps_with_their_past(played):
    for number, moment in enumerate(played.moments(), 1):
        if is_a_step(moment.event, played):
            yield moment, played.events[:number]


def check(settings):
    played, frames = play(settings.setup), rendered.__wrapped__(settings).frames
    for (moment, past), frame in zip(steps_with_their_past(played), frames, strict=True):
        scene = at_rest(frame)
        commits = [event for event in past if isinstance(event, Committed)]
        assert read(scene, "outcome") == [moment.outcome]
        assert read(scene, "database") == [moment.database]
        assert len(read(scene, "effect")) == len(commits)
        assert f"{moment.outcome}." in frame.spoken
        assert moment.database in frame.spoken
        if settings.scenario in PAID and all(commit.ours for commit in commits):
            table, column = PAID[settings.scenario]
            paid = sum(row[column] for row in moment.rows.tables[table].records())
            assert read(scene, "paid") == [f"₹{paid}"]
        if len(commits) > 1:
            assert "Duplicate" in scene
        if read(scene, "harm"):
            assert not re.search(r'class="placed (label outcome|told) app', scene)
        assert set(re.findall(r'href="#([\w-]+)"', "".join(map("".join, frame.reel)))) <= SYMBOLS
    harmed = not played.report_true or played.judgement.rows_harmed
    assert bool(read(scene, "harm")) == ("user-dismayed" in scene) == harmed


@pytest.mark.parametrize("policy", Policy)
@pytest.mark.parametrize("task", TASKS)
def test_every_task_under_every_fault_and_policy(task, policy):
    for fault in Fault:
        check(LabSettings(scenario=task, fault=(fault,), policy=policy))


@pytest.mark.parametrize("task", TASKS)
def test_every_behaviour_of_the_model(task):
    policies = (Policy.STOP, Policy.TRUST_MODEL)
    for model, policy in product(behaviours_of(SCENARIOS[task]), policies):
        check(LabSettings(scenario=task, model=model, fault=(Fault.NONE,), policy=policy))


ANY_RUN = st.builds(
    LabSettings,
    scenario=st.sampled_from(list(TASKS)),
    fault=st.lists(st.sampled_from(Fault), min_size=1, max_size=3),
    policy=st.sampled_from(Policy),
    waive=st.lists(st.sampled_from(Condition), max_size=2),
    reused_id=st.booleans(),
)


@given(ANY_RUN)
def test_any_run(settings):
    check(settings)


@pytest.mark.parametrize("task", WRITING_TASKS)
def test_a_face_shows_only_what_that_party_knows(task):
    def faces(fault):
        played = run(task, faults=[fault], policy="trust_model")
        seen = played.application_view()
        pairs = zip(played.events, reels_of(played), strict=True)
        scenes = [reel[-1] for event, reel in pairs if event in seen]
        return [(s.application, s.model, s.over or s.user) for s in scenes], scenes[-1].user

    (lost_request, stranded), (lost_reply, lucky) = faces("drop_request"), faces("drop_response")
    assert lost_request == lost_reply
    assert (stranded, lucky) == ("dismayed", "happy")


@pytest.mark.parametrize(
    ("fault", "kind", "mark", "end", "gate"),
    [
        ("drop_request", "lost", "lost", "ground", "shut"),
        ("drop_response", "lost", "lost", "ground", "shut"),
        ("delay_response", "delayed", "delayed", "hook", "shut"),
        ("duplicate_request", "duplicated", "copy", "middle", "shut"),
        ("forged_receipt", "reply", "forged", "gate", "barred"),
        ("wrong_receipt", "reply", "not ours", "gate", "barred"),
        ("none", "reply", "", "gate", "open"),
    ],
)
def test_what_becomes_of_a_message(fault, kind, mark, end, gate):
    played = run("train", faults=[fault])
    scene = reels_of(played)[[event.kind for event in played.events].index(kind)][-1]
    assert (scene.message.mark, scene.message.end, scene.gate) == (mark, end, gate)


def test_a_wrong_booking_shows_its_own_train_and_fare():
    settings = LabSettings(scenario="train", model=Behaviour.MISREADS, fault=(Fault.NONE,))
    scene = at_rest(rendered(settings).frames[-1])
    assert (read(scene, "outcome"), read(scene, "paid")) == (["CONFIRMED"], ["₹320"])
    assert "Wrong train" in scene
    assert "Train F" in scene


def taps(settings):
    for step, frame in enumerate(rendered(settings).frames, 1):
        for link, verb in re.findall(r'href="(\./[^"]*)"\s*aria-label="(\w+)', at_rest(frame)):
            query = dict(parse_qsl(urlsplit(html.unescape(link)).query))
            yield step, verb, parse(LabSettings, query)[0], int(query["step"])


def steps(settings):
    return [moment.event for moment, _ in steps_with_their_past(play(settings.setup))]


@given(ANY_RUN)
def test_a_cut_lands_on_that_messages_loss_and_changes_nothing_before_it(settings):
    for step, verb, tapped, lands in taps(settings):
        before, after = steps(settings), steps(tapped)
        lost = isinstance(after[lands - 1], Disturbed) and after[lands - 1].kind == "lost"
        assert lost == (verb == "Cut")
        assert after[: lands - 1] == before[: lands - 1]
        assert not any(isinstance(event, Reported) for event in before[:step])


def test_both_messages_of_a_smooth_run_can_be_cut():
    found = taps(LabSettings(fault=(Fault.NONE,)))
    assert [tapped.fault[0] for _, _, tapped, _ in found] == [
        "drop_request",
        "drop_response",
        "drop_response",
    ]
