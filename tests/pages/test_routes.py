"""A link into a talk keeps its meaning, however the talk changes."""

import re
from typing import NamedTuple
from urllib.parse import parse_qsl, urlsplit

import pytest

from pages.classroom.cues import Talk
from pages.classroom.routes import NUMBERED, RETIRED, Place, Retired
from pages.classroom.talks import ROUTES, TALKS


class Released(NamedTuple):
    id: str
    numbers: dict[str, int | None]  # by route; None where it was only ever named by its id
    state: str
    until: str = ""

    def link(self, route, cue):
        return f"{self.state}{'&' if '?' in self.state else '?'}present=1&route={route}&cue={cue}"


# Cues whose links people hold. A row may join this table, and none may change or leave it.
RELEASED = (
    Released("claim", {"10": 1, "30": 1}, "?ask=claim&reveal=0"),
    Released("tokens", {"30": 2}, "tokens"),
    Released("hindi", {"30": 3}, "tokens?example=hindi&ask=hindi&reveal=0"),
    Released("attention", {"30": 4}, "attention"),
    Released("other-context", {"30": 5}, "attention?context=money"),
    Released(
        "softmax", {"10": 2, "30": 6}, "softmax?tokens=Sydney,Canberra,Perth&logits=2.2,1.6,-0.3"
    ),
    Released(
        "cooler",
        {"10": 3, "30": 7},
        "softmax?temperature=0.3&tokens=Sydney,Canberra,Perth&logits=2.2,1.6,-0.3"
        "&ask=cooler&reveal=0",
    ),
    Released("next-token", {"30": 8}, "generate"),
    Released("made-up", {"30": 9}, "generate?tab=answers"),
    Released("fact-in-prompt", {"30": 10}, "generate?tab=owner&owner=atlas&ask=new_owner&reveal=0"),
    Released("weather", {"10": 4, "30": 11}, "tool-call", "last"),
    Released(
        "tools-off",
        {"30": 12},
        "tool-call?scenario=email&tools=off&step=last&ask=tools_off&reveal=0",
    ),
    Released("booking", {"10": 5, "30": 13}, "agent-loop", "approval"),
    Released("approval", {"10": 6, "30": 14}, "agent-loop?approved=1&step=commit", "last"),
    Released("who-chooses", {"30": 15}, "agent-loop?sold_out=B&tab=kinds"),
    Released("checks", {"30": 16}, "failure-lab?model=wrong_target&fault=none&tab=checks"),
    Released("accepted", {"30": 17}, "failure-lab?fault=queue_then_fail&ask=accepted&reveal=0"),
    Released("lost-reply", {"10": 7, "30": 18}, "failure-lab?scenario=train&step=request", "lost"),
    Released("unknown", {"10": 8, "30": 19}, "failure-lab?scenario=train&ask=lost&reveal=0"),
    Released("twins", {"30": 20}, "failure-lab?scenario=train&tab=twins"),
    Released(
        "second-ticket",
        {"10": 9, "30": 21},
        "failure-lab?scenario=train&policy=retry_new_id&ask=blind_retry&reveal=0",
    ),
    Released(
        "same-id",
        {"10": 10, "30": 22},
        "failure-lab?scenario=train&policy=retry_same_id&ask=same_id&reveal=0",
    ),
    Released("lucky", {"30": 23}, "your-call?example=lucky&ask=lucky&reveal=0"),
    Released(
        "every-failure", {"30": 24}, "every-failure?policy=retry_same_id&ask=same_id&reveal=0"
    ),
    Released(
        "mcp",
        {"30": 25},
        "mcp?fault=drop_response&policy=retry_new_id&step=last&ask=mcp_reissue&reveal=0",
    ),
    Released("grounding", {"30": 26}, "grounding?reveal=0"),
    Released("audit", {"30": 27}, "audit"),
    Released(
        "invariant",
        {"10": 11, "30": 28},
        "failure-lab?scenario=train&policy=retry_same_id&tab=invariant",
    ),
    Released("search", {"10": None, "30": None}, "every-failure?policy=retry_same_id&tab=policies"),
    Released("story", {"10": None, "30": None}, "", "choose"),
    Released("told-done", {"10": None, "30": None}, "?step=done-lift", "done-twin"),
    Released("cure", {"10": None}, "?step=name", "words"),
    Released(
        "why-done", {"10": None, "30": None}, "softmax?story=done&booked=0&ask=no_ticket&reveal=0"
    ),
    Released("before", {"50": None}, "slide"),
    Released("goals", {"50": None}, "slide"),
    Released("story", {"50": None}, "", "choose"),
    Released("told-done", {"50": None}, "?step=done-lift", "done-twin"),
    Released("weather", {"50": None}, "tool-call", "last"),
    Released("predict-1", {"50": None}, "slide"),
    Released("exercise-1", {"50": None}, "tool-call?scenario=email&tools=off&step=last"),
    Released("booking", {"50": None}, "agent-loop", "approval"),
    Released("approval", {"50": None}, "agent-loop?approved=1&step=commit", "last"),
    Released("predict-2", {"50": None}, "slide"),
    Released("exercise-2", {"50": None}, "agent-loop?sold_out=B&approved=1&step=last"),
    Released("why-done", {"50": None}, "softmax?story=done&booked=0&ask=no_ticket&reveal=0"),
    Released("predict-3", {"50": None}, "slide"),
    Released("exercise-3", {"50": None}, "softmax?temperature=0.5"),
    Released("predict-4", {"50": None}, "slide"),
    Released("exercise-4", {"50": None}, "softmax?logits=102,101,100"),
    Released("lost-reply", {"50": None}, "failure-lab?scenario=train&step=request", "lost"),
    Released("unknown", {"50": None}, "failure-lab?scenario=train&ask=lost&reveal=0"),
    Released("predict-5", {"50": None}, "slide"),
    Released("exercise-5", {"50": None}, "failure-lab?scenario=train&fault=drop_request"),
    Released(
        "second-ticket",
        {"50": None},
        "failure-lab?scenario=train&policy=retry_new_id&ask=blind_retry&reveal=0",
    ),
    Released(
        "same-id",
        {"50": None},
        "failure-lab?scenario=train&policy=retry_same_id&ask=same_id&reveal=0",
    ),
    Released("predict-7", {"50": None}, "slide"),
    Released(
        "exercise-7",
        {"50": None},
        "failure-lab?scenario=train&fault=drop_response,reject,reject&policy=retry_same_id",
    ),
    Released("game", {"50": None}, "slide"),
    Released("after", {"50": None}, "slide"),
    Released("quiz", {"50": None}, "slide"),
)
each_route = pytest.mark.parametrize("route", ROUTES)


def parameters_of(link):
    return dict(parse_qsl(urlsplit(link).query))


def view_of(page, kind):
    (view,) = (view for view in page.views if view["kind"] == kind)
    return view


def neighbours(page):
    links = view_of(page, "header")["route"]
    return [link and parameters_of(link)["cue"] for link in (links["previous"], links["next"])]


@each_route
def test_every_cue_has_an_id_of_its_own_and_its_link_holds_it(route):
    cues = ROUTES[route]
    ids = [cue.id for cue in cues]
    assert len({*ids, *RETIRED[route]}) == len(ids) + len(RETIRED[route])
    assert all(re.fullmatch("[a-z][a-z0-9-]*", id) for id in ids)
    links = [Place(route, cues, number).href() for number in range(1, len(cues) + 1)]
    assert [parameters_of(link)["cue"] for link in links] == ids


@each_route
def test_the_released_numbers_keep_their_meanings(route):
    numbered = {cue.numbers[route]: cue.id for cue in RELEASED if cue.numbers.get(route)}
    assert dict(enumerate(NUMBERED.get(route, ()), 1)) == numbered


@each_route
def test_a_released_link_opens_its_state_and_keeps_its_steps(open_page, route):
    page = open_page("")
    for cue in (cue for cue in RELEASED if route in cue.numbers):
        page.follow(cue.link(route, cue.numbers[route] or cue.id))
        assert page.shown("notice") == [], f"Name the heir of {cue.id} in RETIRED."
        assert page.parameters["cue"] == cue.id
        steps = parameters_of(cue.state).get("step", ""), cue.until
        assert page.app.session_state["link"].cue_steps == steps, cue.id


@each_route
def test_every_retired_cue_has_an_heir_in_its_route(route):
    assert {cue.heir for cue in RETIRED[route].values()} <= {cue.id for cue in ROUTES[route]}


def test_a_link_with_no_cue_is_the_first_released_one(open_page):
    page = open_page("?ask=claim&reveal=0&present=1&route=10")
    assert (page.parameters["cue"], page.shown("notice")) == ("claim", [])


@pytest.mark.parametrize("named", ["7", "lost-reply"])
def test_a_retired_cue_steps_as_it_did_and_goes_on_at_its_heir(open_page, monkeypatch, named):
    first, second, heir, last = [cue for cue in ROUTES["30"] if cue.id != "lost-reply"][:4]
    monkeypatch.setitem(TALKS, "10", Talk("Shorter", (first, second, heir, last)))
    monkeypatch.setitem(RETIRED, "10", {"lost-reply": Retired(heir.id, ("request", "lost"))})
    lab = "failure-lab?scenario=train&step="
    page = open_page(f"{lab}lost")
    lost = view_of(page, "stepper")["start"]
    page.follow(f"{lab}request&present=1&route=10&cue={named}")
    assert page.shown("notice") == []
    assert view_of(page, "stepper")["span"] == [view_of(page, "stepper")["start"], lost]
    assert page.shown("cue") == ["3 / 4"]
    assert neighbours(page) == [second.id, heir.id]


@pytest.mark.parametrize("named", ["nonsense", "0", "12", "tokens"])
def test_a_cue_that_the_talk_never_had_gets_a_notice(open_page, named):
    page = open_page(f"tokens?present=1&route=10&cue={named}")
    assert f"cue={named} was ignored: this talk has no such cue" in page.text
    assert page.shown("cue") == [f"1 / {len(ROUTES['10'])}"]
