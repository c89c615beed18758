"""A click on a message changes that message's fate, and nothing before it."""

import html
import re
from urllib.parse import parse_qsl, urlsplit

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from core.agent.events import Disturbed, Received, Sent
from core.agent.names import Condition, Fault, Policy
from pages.lessons.failure_lab.instrument import rendered
from pages.shared.lab import LabSettings
from pages.shared.labels import TASKS
from pages.shared.narration import steps_of
from pages.widgets.query import parse

FATES = {"lost": "Drop it", "delayed": "Delay it"}


def events_of(settings):
    return [moment.event for moment in steps_of(rendered(settings).run)]


def forks_on(settings):
    """As the diagram offers them: the step, the label, and the settings that the link names."""
    for step, row in re.findall(r'(?s)<li data-step="(\d+)"(.*?)</li>', rendered(settings).diagram):
        for link, label in re.findall(r'href="(.*?)"\s*>(.*?)</a>', row):
            query = dict(parse_qsl(urlsplit(html.unescape(link)).query))
            yield int(step), label, parse(LabSettings, query)[0]


def message_and_fate(events, step):
    event = events[step - 1]
    if isinstance(event, Received):
        return event.reply, "Deliver it"
    if isinstance(event, Disturbed):
        return event.message, FATES[event.kind]
    assert isinstance(event, Sent)
    mishaps = (e for e in events[step:] if isinstance(e, Disturbed) and e.message == event.request)
    return event.request, next((FATES[e.kind] for e in mishaps if e.kind in FATES), "Deliver it")


def check_forks(settings):
    events, forks = events_of(settings), list(forks_on(settings))
    assert len(forks) >= 2
    for step, label, forked in forks:
        after, (message, fate) = events_of(forked), message_and_fate(events, step)
        assert after[: step - 1] == events[: step - 1]
        assert message_and_fate(after, step) == (message, label)
        assert label != fate


@pytest.mark.parametrize("task", TASKS)
@pytest.mark.parametrize("fault", Fault)
def test_a_fork_of_a_single_fault_keeps_the_steps_before_it(task, fault):
    check_forks(LabSettings(scenario=task, fault=(fault,)))


@given(
    st.builds(
        LabSettings,
        scenario=st.sampled_from(list(TASKS)),
        fault=st.lists(st.sampled_from(Fault), min_size=1, max_size=3),
        policy=st.sampled_from(Policy),
        waive=st.lists(st.sampled_from(Condition), max_size=1),
        reused_id=st.booleans(),
    )
)
@example(LabSettings(fault=("queue", "drop_response", "reject"), policy="reconcile"))
def test_any_fork_keeps_the_steps_before_it(settings):
    check_forks(settings)


def test_a_lost_reply_can_be_delayed_or_delivered():
    labels = [label for _, label, _ in forks_on(LabSettings())]
    assert labels == ["Drop it", "Delay it", "Delay it", "Deliver it"]
