"""Picture pages on a laptop and a phone, light and dark.

python -m tests.tools.screenshots build/shots "softmax?temperature=0.5" failure-lab
"""

import argparse
import io
import re
from pathlib import Path

from PIL import Image

from .chromium import LAPTOP, PHONE, chromium, new_visitor, resize, settle
from .server import serve


def picture(page, *, whole=False):
    size = page.viewport_size
    if whole:
        # Streamlit scrolls an inner box, which a full-page screenshot would cut.
        height = page.get_by_test_id("stMainBlockContainer").evaluate("box => box.scrollHeight")
        resize(page, (size["width"], max(height, size["height"])))
    image = Image.open(io.BytesIO(page.screenshot(animations="disabled")))
    page.set_viewport_size(size)
    return image


def side_by_side(images):
    size = sum(image.width + 10 for image in images), max(image.height for image in images)
    sheet, left = Image.new("RGB", size, "gray"), 0
    for image in images:
        sheet.paste(image, (left, 0))
        left += image.width + 10
    return sheet


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("links", nargs="+")
    parser.add_argument("--whole", action="store_true", help="the page from top to bottom")
    parser.add_argument("--swap", action="store_true", help="a dark laptop and a light phone")
    options = parser.parse_args()
    options.folder.mkdir(parents=True, exist_ok=True)
    themes = ("dark", "light") if options.swap else ("light", "dark")
    with serve() as server, chromium() as browser:
        pages = [new_visitor(browser, *look) for look in zip((LAPTOP, PHONE), themes, strict=True)]
        for page in pages:
            page.on("pageerror", lambda error: print("Script error:", error))
        try:
            for link in options.links:
                for page in pages:
                    page.goto(f"{server.url}/{link}")
                images = [picture(settle(page), whole=options.whole) for page in pages]
                path = options.folder / f"{re.sub(r'[^a-z0-9]+', '-', link)[:80] or 'start'}.png"
                side_by_side(images).save(path)
                print(path)
        finally:
            if "Traceback" in (log := server.log.read_text()):
                print(log)


if __name__ == "__main__":
    main()
