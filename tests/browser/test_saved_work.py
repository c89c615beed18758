"""A student's work stays, and every choice has a way back."""

import json

import pytest
from playwright.sync_api import expect

from tests.tools.chromium import PHONE, new_visitor, settle
from tests.tools.server import ROOT

from .actions import (
    expect_step,
    expect_tiles,
    follow,
    messages_sent,
    open_from_menu,
    open_tab,
    press,
)

SAMPLE = (ROOT / "tests" / "scripts" / "saved-work-1.json").read_text(encoding="utf-8")
QUIZ_SAMPLE = (ROOT / "tests" / "scripts" / "saved-quiz-1.json").read_text(encoding="utf-8")
FORBID_STORAGE = """for (const name of ["localStorage", "sessionStorage"]) {
  Object.defineProperty(window, name, { get() { throw new DOMException("", "SecurityError"); } });
}"""


@pytest.fixture
def come_back(visit, server):
    """Open a link in a browser that has this saved."""

    def with_saved(text, link):
        page = visit("room")
        page.evaluate("(text) => localStorage.setItem('did-it-happen:work', text)", text)
        return go(page, server, link)

    return with_saved


def go(page, server, link):
    page.goto(f"{server.url}/{link}")
    return settle(page)


def expect_round(page, number, score):
    expect(page.get_by_test_id("round")).to_have_text(f"Round {number} of 8")
    expect(page.get_by_test_id("score")).to_have_text(str(score))
    expect(page.get_by_test_id("score")).to_be_visible()


def test_bets_survive_a_reload_and_never_reach_the_server(visit, server):
    page = visit("softmax")
    for choice in ("They move closer together", "Nothing changes"):
        follow(page, choice)
    sent = messages_sent(page)
    go(page, server, "recap?tab=bets")
    expect(page.get_by_text("You won 0 of the 1 that you placed.")).to_be_visible()
    expect(page.get_by_text("You bet “They move closer together”.")).to_be_visible()
    expect(page.get_by_test_id("saved-work")).to_contain_text("never leave this browser unless")
    assert sent
    assert not any(b"add_five" in message for message in sent)


def test_the_guided_path_goes_on_after_a_reload(visit, server):
    page = visit("failure-lab")
    page.locator(".bet a").first.click()
    go(settle(page), server, "failure-lab")
    expect(page.get_by_text("Guided path: bet 2 of 5")).to_be_visible()


def test_the_game_and_the_quiz_survive_a_detour_through_the_menu(visit):
    page = visit("your-call")
    for choice in ("Report done", "Next round"):
        follow(page, choice)
    open_from_menu(page, "Short course", "Recap")
    for choice in ("The application", "Next question"):
        follow(page, choice)
    open_from_menu(page, "Short course", "Your call")
    expect_round(page, 2, 3)
    open_from_menu(page, "Short course", "Recap")
    expect(page.get_by_text("What decides its next step?")).to_be_visible()
    expect(page.get_by_test_id("quiz").get_by_role("img", name="right")).to_have_count(1)


def test_a_quiz_saved_as_letters_opens_unchanged_and_goes_on(come_back, server):
    page = come_back(SAMPLE, "recap")
    quiz = page.get_by_test_id("quiz")
    expect(quiz.get_by_role("img", name="right")).to_have_count(2)
    saved = json.loads(page.evaluate("localStorage.getItem('did-it-happen:work')"))
    assert saved["pages"] == json.loads(SAMPLE)["pages"]
    follow(page, "The model, from that result")
    go(page, server, "recap")
    expect(quiz.get_by_role("img", name="right")).to_have_count(3)


def test_a_finished_quiz_saved_as_letters_keeps_its_answers(come_back):
    page = come_back(SAMPLE.replace('"b,c"', '"b,c,a,a,c,a,b,c"'), "recap")
    expect(page.get_by_text("You got 7 of 8.")).to_be_visible()
    expect(page.get_by_test_id("review").nth(3)).to_contain_text("You chose “Yes”. Team Cedar")


def test_a_quiz_saved_by_id_opens_where_it_was_left(come_back):
    page = come_back(QUIZ_SAMPLE, "recap")
    expect(page.get_by_text("you chose “A list of steps, fixed at the start”")).to_be_visible()


def test_the_start_page_leads_back_to_the_place_that_was_left(visit, server):
    page = visit("tool-call")
    press(page, "Next →")
    follow(go(page, server, ""), "Continue: Tool call")
    expect_step(page, "2 / 5")


def test_a_link_wins_over_saved_work_and_erases_none(come_back, server):
    page = come_back(SAMPLE, "your-call?choices=failed")
    expect_round(page, 1, 0)
    expect_round(go(page, server, "your-call?round=1"), 1, 0)
    expect_round(go(page, server, "your-call"), 2, 3)
    expect(go(page, server, "recap?tab=bets").get_by_text("You won 1 of the 1")).to_be_visible()


def test_start_over_erases_everything_and_can_be_undone(come_back, server):
    page = come_back(SAMPLE, "your-call")
    press(page, "Start over")
    expect_round(page, 1, 0)
    press(page, "Undo")
    expect_round(page, 2, 3)
    press(page, "Start over")
    expect(go(page, server, "").get_by_role("link", name="Continue")).to_have_count(0)
    expect(go(page, server, "recap?tab=bets").get_by_text("placed no bets yet")).to_be_visible()
    expect(page.get_by_test_id("quiz")).to_contain_text("Who sends the request")


@pytest.mark.parametrize("saved", ['{"version":1,"bets":[{', '{"pages":{"recap":{"answers":"?"}}}'])
def test_damaged_storage_leaves_a_working_page_that_saves_again(come_back, server, saved):
    page = come_back(saved, "recap")
    follow(page, "The application")
    expect(go(page, server, "recap").get_by_test_id("quiz")).to_contain_text("Right: The app")


def test_saved_text_stays_text(come_back):
    page = come_back(SAMPLE.replace("Nothing changes", "<s>x</s>"), "recap?tab=bets")
    expect(page.get_by_text("You bet “<s>x</s>”.")).to_be_visible()


def test_forbidden_storage_leaves_a_working_page_that_says_so(browser, server):
    page = new_visitor(browser)
    page.context.add_init_script(FORBID_STORAGE)
    follow(go(page, server, "softmax"), "Nothing changes")
    expect(page.get_by_text("Your first bet: Nothing changes (right).")).to_be_visible()
    expect(page.get_by_text("does not let the course save your work")).to_be_visible()
    page.context.close()


@pytest.mark.parametrize(
    ("link", "choice", "testid"),
    [
        ("failure-lab", "Ask for the status", "outcome"),
        ("softmax", "The capital of Australia", "probability"),
        ("your-call", "Report done", "score"),
        ("recap", "Nobody: it is booked", "quiz"),
    ],
)
def test_back_undoes_a_choice_and_forward_makes_it_again(visit, link, choice, testid):
    page = visit(link)
    shown = page.get_by_test_id(testid).first
    before = shown.text_content()
    follow(page, choice)
    after = shown.text_content()
    assert after != before
    page.go_back()
    expect(shown).to_have_text(before)
    page.reload()
    settle(page)
    expect(shown).to_have_text(before)
    page.go_forward()
    expect(shown).to_have_text(after)


def test_going_back_out_of_the_game_keeps_it(visit):
    page = visit("failure-lab")
    for choice in ("Next: Your call", "Report done"):
        follow(page, choice)
    for _ in range(2):
        page.go_back()
        settle(page)
    follow(page, "Next: Your call")
    expect_round(page, 1, 3)


def test_drags_and_steps_add_no_history(visit):
    page = visit("softmax")
    length = page.evaluate("history.length")
    for temperature in ("2", "3"):
        page.get_by_role("slider", name="Temperature").fill(temperature)
        page.wait_for_url(f"**temperature={temperature}")
    open_from_menu(page, "Short course", "Tool call")
    for _ in range(3):
        page.keyboard.press("PageDown")
    assert page.evaluate("history.length") == length + 1


@pytest.mark.parametrize(
    ("link", "choice", "result"),
    [
        ("your-call", "Ask for the status", "choices=ask"),
        ("your-call?choices=done", "Next round", "round=2&choices=done"),
        ("recap?answers=a&explained=1", "Next question", "answers=likely:true"),
    ],
)
def test_a_double_tap_makes_one_choice(visit, link, choice, result):
    page = visit(link, PHONE, has_touch=True)
    target = page.get_by_role("link", name=choice)
    target.scroll_into_view_if_needed()
    # The second tap comes as soon as another choice is under the finger, as on a fast network.
    page.evaluate(
        """(first) => new Promise((done) => {
          const { x, y, width, height } = first.getBoundingClientRect();
          const at = { clientX: x + width / 2, clientY: y + height / 2 };
          const tap = (on) => on.dispatchEvent(
            new MouseEvent("click", { ...at, detail: 1, bubbles: true, cancelable: true }));
          const [card, started] = [first.closest(".view"), performance.now()];
          tap(first);
          const again = () => {
            if (first.isConnected && performance.now() - started < 300) return setTimeout(again, 5);
            done(tap(first.isConnected ? first : card.querySelector("a.button[href]")));
          };
          again();
        })""",
        target.element_handle(),
    )
    assert settle(page).url.endswith(f"?{result}")


@pytest.mark.parametrize(
    "link", ["agent-loop?step=last", "tool-call?scenario=email&tools=approval&step=last"]
)
def test_replay_asks_for_the_approval_again(visit, link):
    page = visit(link)
    follow(page, "Approve")
    for _ in range(4):
        page.keyboard.press("PageDown")
    press(page, "↺ Replay")
    for _ in range(12):
        page.keyboard.press("PageDown")
    expect(page.get_by_role("link", name="Decline")).to_be_visible()
    expect_tiles(page, "NOT_ATTEMPTED", "UNCHANGED")


def test_corrected_tools_survive_a_tab_and_a_bet(visit):
    page = visit("audit?writes=")
    findings = page.get_by_test_id("finding").all_inner_texts()
    assert "Possible duplicate" not in findings
    open_tab(page, "What you can bring")
    page.locator(".bet a").first.click()
    settle(page).get_by_text("Example", exact=True).click()
    page.wait_for_url("**/audit?writes=*")
    expect(page.get_by_test_id("finding")).to_have_text(findings)


def test_with_the_model_off_an_unrecorded_token_is_marked_and_blanks_nothing(visit, offline_server):
    page = visit("generate", on=offline_server)
    press(page, "␣located")
    shares = page.get_by_test_id("probability").all_inner_texts()
    expect(page.get_by_test_id("unrecorded")).to_be_visible()
    assert page.get_by_title("Not recorded").count() < len(shares) - 1
    page.get_by_title("Not recorded").first.click()
    expect(page.get_by_test_id("notice")).to_contain_text("The live model is off")
    expect(settle(page).get_by_test_id("probability")).to_have_text(shares)
    press(page, "Next token →")
    expect(page.get_by_test_id("stop")).to_contain_text("2 of at most")
