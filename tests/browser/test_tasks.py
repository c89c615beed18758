from playwright.sync_api import expect

from .actions import choose, expect_seen, follow


def test_the_game_goes_on_with_another_task_and_its_own_words(visit):
    page = visit("your-call?round=2&choices=done")
    follow(page, "Refund an order")
    expect(page.get_by_test_id("news")).to_contain_text("You sent the refund as op-1")
    follow(page, "Resend as new")
    follow(page, "Report done")
    expect_seen(page, '[data-testid="cost"]', "The shop pays out ₹900 in 2 refunds")
    expect(page.get_by_test_id("score")).to_have_text("3")


def test_the_search_of_another_task_leads_to_its_harm_in_the_lab(visit):
    page = visit("every-failure?policy=assume_failed")
    choose(page, "Task", "Refund an order")
    expect(page.get_by_text("Never refunds twice")).to_be_visible()
    follow(page, "twice: The reply is lost")
    expect_seen(page, '[data-testid="paid"]', "₹900")
