"""What a visitor types or uploads works, and stays text."""

import json
from pathlib import Path

from playwright.sync_api import expect

from core.transcripts.example import EXAMPLE
from tests.tools.chromium import settle

from .actions import follow

# Each would leave an element on the page if it were read as HTML or as Markdown.
SHORT = "<s>x</s>![](x.png)"
MARKUP = f'"><img src=x onerror="document.title=1">{SHORT} **b** $x$ :red[r] {{{{7*7}}}}'


def expect_no_markup(page):
    expect(page.locator("img[src^=x], s, .katex")).to_have_count(0)


def upload(page, content, name="run.json"):
    file = {"name": name, "mimeType": "application/json", "buffer": content}
    page.locator("input[type=file]").set_input_files(file)


def test_the_verdict_follows_typing_with_no_enter(visit):
    page = visit("grounding")
    field = page.get_by_role("textbox", name="The model’s reply")
    field.clear()
    field.press_sequentially("Stay 15")
    expect(page.get_by_test_id("reply")).to_have_text("Stay 15")
    page.keyboard.type(" feet away.")
    expect(page.get_by_test_id("reply")).to_have_text("Stay 15 feet away.")
    expect(field).to_be_focused()
    assert settle(page).url.endswith("/grounding")
    page.get_by_role("button", name="Undo my edits").click()
    expect(page.get_by_test_id("verdict")).to_have_text("REFUSED")


def test_a_new_attempt_wins_only_on_the_visitors_word(visit):
    page = visit("grounding")
    page.get_by_role("textbox", name="Your answer").fill("Delivery takes 7 days.")
    page.get_by_role("button", name="My answer is false").click()
    expect(page.get_by_test_id("judgement")).to_contain_text("as you say, you fooled it")


def test_markup_in_every_grounding_field_stays_text(visit):
    page = visit("grounding?explore=1&challenge=planted")
    fields = {"Its id": SHORT, "Cited ids": f"{SHORT}, {MARKUP}"}
    for name in ("The model’s reply", "The question", "Its text", "Your question", "Your answer"):
        fields[name] = f"hydrant 15 feet {MARKUP}"
    for name, text in fields.items():
        page.get_by_role("textbox", name=name).fill(text)
        page.keyboard.press("Enter")
        settle(page)
    expect(page.get_by_test_id("draft")).to_contain_text("<img src=x onerror=")
    expect(page.get_by_test_id("passage").first).to_contain_text(f"{SHORT} page 12 cited")
    expect_no_markup(page)
    page.get_by_role("textbox", name="Its page").fill("<s>")
    expect(page.get_by_test_id("notice")).to_contain_text("must be a whole number")
    expect_no_markup(page)


def test_an_upload_is_audited_followed_downloaded_and_forgotten(visit):
    page = visit("audit?source=upload")
    upload(page, EXAMPLE.encode("utf-16"))
    expect(page.get_by_test_id("finding")).to_have_text(["Possible duplicate", "Unsupported claim"])
    follow(page, "Message 5")
    expect(page.get_by_test_id("message")).to_contain_text("No reply within 5 seconds")
    with page.expect_download() as saved:
        page.get_by_role("button", name="Download the report").click()
    assert json.loads(Path(saved.value.path()).read_bytes())["counts"]["unknown"] == 1
    page.get_by_role("button", name="Forget mine").click()
    expect(page.get_by_test_id("finding")).to_have_count(0)
    expect(page.get_by_text("run.json")).to_have_count(0)
    upload(page, b"%PDF-1.7")
    expect(page.get_by_test_id("notice")).to_contain_text("The file is a PDF")


def test_markup_in_every_field_of_a_transcript_stays_text(visit):
    tool = f"book_{MARKUP}"
    call = {"id": MARKUP, "type": "function", "function": {"name": tool, "arguments": MARKUP}}
    messages = [
        {"role": "system", "content": MARKUP},
        {"role": "user", "content": MARKUP},
        {"role": "assistant", "content": MARKUP, "tool_calls": [call, call]},
        {"role": "tool", "tool_call_id": MARKUP, "content": f"Error: {MARKUP}"},
        {"role": "tool", "tool_call_id": SHORT, "content": MARKUP},
        {"role": "assistant", "content": f"I have booked {SHORT}"},
    ]
    records = [{"session_id": MARKUP, "messages": messages}, {MARKUP: 1}]
    page = visit("audit?source=upload")
    upload(page, "\n".join(map(json.dumps, records)).encode(), f"{SHORT.replace('/', '')}.json")
    expect(page.get_by_test_id("step")).to_have_text("8 / 8")
    for _ in range(8):
        expect(page.get_by_test_id("message")).to_contain_text(SHORT)
        expect_no_markup(page)
        page.keyboard.press("PageUp")
    expect(page.get_by_role("group", name="Tools that write")).to_contain_text("<img src=x")
    expect_no_markup(page)
