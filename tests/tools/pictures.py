"""Make the README's animation and screenshot from the running app."""

from PIL import Image

from .chromium import chromium, new_visitor, settle
from .screenshots import picture
from .server import ROOT, serve

FOLDER = ROOT / "docs" / "pictures"
SIZE = (960, 540)
STEP_MS, END_MS = 1500, 4000


def lost_response(page):
    step, total = map(int, page.get_by_test_id("step").inner_text().split("/"))
    frames = []
    for _ in range(step, total + 1):
        frame = picture(page).convert("RGB").resize(SIZE, Image.Resampling.LANCZOS)
        # The default palette drops rare colours, such as the red of "lost".
        frames.append(frame.quantize(method=Image.Quantize.FASTOCTREE))
        page.keyboard.press("PageDown")
        settle(page)
    return frames


def main():
    FOLDER.mkdir(exist_ok=True)
    with serve() as server, chromium() as browser:
        page = new_visitor(browser)
        page.goto(server.url)
        picture(settle(page)).save(FOLDER / "start.png", optimize=True)
        page.goto(f"{server.url}/failure-lab?scenario=train&step=checks&present=1")
        *steps, end = lost_response(settle(page))
    # The ending comes first, so that a still preview shows the point.
    durations = [END_MS, *[STEP_MS] * len(steps)]
    end.save(
        FOLDER / "lost-response.gif", save_all=True, append_images=steps, duration=durations, loop=0
    )


if __name__ == "__main__":
    main()
