from playwright.sync_api import expect

from tests.tools.chromium import PHONE, settle

from .actions import follow

GAME = (
    (["Report done"], "Proven", 3),
    (["Report done"], "Lucky guess", 3),
    (["Report failed"], "Proven", 6),
    (["Ask for the status", "Resend, same id", "Report done"], "Proven", 9),
    (["Report unknown"], "Honest", 10),
    (["Report done"], "False report", 10),
    (["Ask for the status", "Ask for the status", "Report done"], "Proven", 13),
    (["Ask for the status", "Resend as new", "Report done"], "Risky resend", 13),
)


def test_a_phone_plays_the_game_to_its_end_through_a_reload(visit):
    page = visit("your-call", PHONE)
    for number, (choices, grade, score) in enumerate(GAME, 1):
        expect(page.get_by_test_id("round")).to_have_text(f"Round {number} of 8")
        for choice in choices:
            button = page.get_by_role("link", name=choice)
            expect(button).to_be_in_viewport(ratio=0.9)
            assert min(button.bounding_box()[side] for side in ("width", "height")) >= 64
            follow(page, choice)
            if choice == "Resend, same id":
                page.reload()
                settle(page)
        expect(page.get_by_test_id("grade")).to_have_text(grade)
        expect(page.get_by_test_id("score")).to_have_text(str(score))
        follow(page, "Next round" if number < len(GAME) else "See your score")
    expect(page.get_by_test_id("summary")).to_contain_text("13 of 24 points")


def test_a_keyboard_plays_on_without_losing_its_place(visit):
    page = visit("your-call")
    page.get_by_role("link", name="Report done").press("Enter")
    expect(settle(page).get_by_role("link", name="Next round")).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.get_by_test_id("round")).to_have_text("Round 2 of 8")
