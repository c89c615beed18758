"""Contact sheets of every press of each talk, and of every page and screen of the story.

python -m tests.tools.slides [--dark] [10] [30] [50] [pages] [story]
"""

import argparse
from itertools import groupby

from PIL import Image, ImageDraw, ImageFont

from pages.classroom.routes import Place
from pages.classroom.talks import ROUTES
from pages.lessons.start.text import SCRIPT
from pages.widgets.course import LESSONS

from .chromium import LAPTOP, OLD_PROJECTOR, SMALL_PHONE, chromium, new_visitor, settle, walk
from .screenshots import picture
from .server import ROOT, serve

FOLDER = ROOT / "build" / "slides"
SHEET_WIDTH, SHEET_HEIGHT, NARROWEST_SLIDE = 1980, 1700, 650
LABEL_HEIGHT, GAP = 24, 8


def presses(page, server, route):
    cues = ROUTES[route]
    page.goto(f"{server.url}/{Place(route, cues, 1).href().removeprefix('./')}")
    for number, stops in groupby(walk(page, "PageDown")):
        for press, _ in enumerate(stops, 1):
            yield f"{number}.{press} {cues[number - 1].title}", picture(page)


def first_screens(page, server):
    for lesson in LESSONS.values():
        page.goto(f"{server.url}/{lesson.url}")
        yield f"/{lesson.url}", picture(settle(page))


def story_screens(page, server):
    for screen in SCRIPT:
        page.goto(f"{server.url}/?step={screen}")
        yield screen, picture(settle(page))


def sheets(slides):
    """Labelled slides of one size, as many to a sheet as stay readable."""
    width, height = slides[0][1].size
    size = (min(width, NARROWEST_SLIDE), height * min(width, NARROWEST_SLIDE) // width)
    across, down = size[0] + GAP, size[1] + LABEL_HEIGHT + GAP
    columns, font = SHEET_WIDTH // across, ImageFont.load_default(16)
    per_sheet = columns * max(SHEET_HEIGHT // down, 2)
    for first in range(0, len(slides), per_sheet):
        some = slides[first : first + per_sheet]
        sheet = Image.new("RGB", (columns * across, -(-len(some) // columns) * down), "#555")
        for index, (label, slide) in enumerate(some):
            left, top = index % columns * across, index // columns * down
            ImageDraw.Draw(sheet).text((left + GAP, top + 3), label, "white", font)
            sheet.paste(slide.resize(size, Image.Resampling.LANCZOS), (left, top + LABEL_HEIGHT))
        yield sheet


WALKS = {"pages": first_screens, "story": story_screens}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("only", nargs="*", help="a talk, pages or story; by default all")
    parser.add_argument("--dark", action="store_true")
    options = parser.parse_args()
    subjects, theme = [*ROUTES, *WALKS], "dark" if options.dark else "light"
    if unknown := set(options.only) - set(subjects):
        parser.error(f"There is no {unknown.pop()}. Choose from: {', '.join(subjects)}.")
    FOLDER.mkdir(parents=True, exist_ok=True)
    with serve() as server, chromium() as browser:
        for subject in options.only or subjects:
            is_talk = subject in ROUTES
            for size in (LAPTOP, OLD_PROJECTOR if is_talk else SMALL_PHONE):
                page = new_visitor(browser, size, theme, reduced_motion="reduce")
                slides = presses(page, server, subject) if is_talk else WALKS[subject](page, server)
                name = f"{subject}-{size[0]}x{size[1]}-{theme}"
                for outdated in FOLDER.glob(f"{name}-*.png"):
                    outdated.unlink()
                for number, sheet in enumerate(sheets(list(slides)), 1):
                    sheet.save(path := FOLDER / f"{name}-{number}.png")
                    print(path.relative_to(ROOT), flush=True)
                page.context.close()


if __name__ == "__main__":
    main()
