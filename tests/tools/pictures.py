"""Make the README's animation and screenshot from the running app."""

import io

from PIL import Image

from .chromium import chromium, new_visitor, settle
from .screenshots import picture
from .server import ROOT, serve

FOLDER = ROOT / "docs" / "pictures"
SIZE = (896, 504)
FRAME_MS, READING_MS = 80, 2200
CHOICES = ("Now let’s break it", "Cut the wire", "Book again", "Now book again")
# Presses a button and holds all that it sets moving. Returns how long that would have taken.
_PRESS_AND_HOLD = """(button) => {
  button.click();
  window.held = document.querySelector(".stage").getAnimations({ subtree: true });
  for (const animation of held) animation.pause();
  return Math.max(0, ...held.map((animation) => animation.effect.getComputedTiming().endTime));
}"""
_SEEK = "(time) => held.forEach((animation) => (animation.currentTime = time))"


def frame_of(page):
    frame = Image.open(io.BytesIO(page.screenshot())).convert("RGB")
    return frame.resize(SIZE, Image.Resampling.LANCZOS)


def cutting_the_wire(page):
    """Each frame, and how long it stays."""
    for label in CHOICES:
        length = page.get_by_role("button", name=label, exact=True).evaluate(_PRESS_AND_HOLD)
        for time in range(0, int(length) + FRAME_MS, FRAME_MS):
            page.evaluate(_SEEK, time)
            yield frame_of(page), FRAME_MS if time < length else READING_MS


def one_palette(frames):
    """So that what stands still is stored once. The default drops rare colours, such as red."""
    samples = frames[:: len(frames) // 8]
    strip = Image.new("RGB", (SIZE[0], SIZE[1] * len(samples)))
    for index, frame in enumerate(samples):
        strip.paste(frame, (0, index * SIZE[1]))
    palette = strip.quantize(255, method=Image.Quantize.MAXCOVERAGE, kmeans=2)
    return [frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames]


def main():
    FOLDER.mkdir(exist_ok=True)
    with serve() as server, chromium() as browser:
        page = new_visitor(browser)
        page.goto(f"{server.url}/?step=worlds")
        picture(settle(page)).save(FOLDER / "worlds.png", optimize=True)
        page.goto(f"{server.url}/?step=reply")
        *steps, end = cutting_the_wire(settle(page))
    # The ending comes first, so that a still preview shows the point.
    frames, durations = zip(end, *steps, strict=True)
    first, *rest = one_palette(frames)
    first.save(FOLDER / "story.gif", save_all=True, append_images=rest, duration=durations, loop=0)


if __name__ == "__main__":
    main()
