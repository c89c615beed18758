"""The stage's size, and its frame rate on a slowed processor against one moving box."""

import gzip
import sys

from tests.browser.actions import messages_sent
from tests.tools.chromium import LAPTOP, SMALL_PHONE, chromium, new_visitor, settle
from tests.tools.server import ROOT, serve

from .report import judge

SLOWDOWN = 4
BASELINE = """<style>@keyframes slide { to { transform: translateX(300px) } }</style>
<div class="stage"><div style="width: 60px; height: 40px; background: teal"></div></div>
<script>onkeydown = () => document.querySelector(".stage div").animate(
  { transform: ["none", "translateX(300px)"] }, 1500)</script>"""
# The gaps between frames until nothing moves. The first is spent laying the new step out.
_WATCH = """() => {
  window.gaps = new Promise((done) => addEventListener("keydown", async () => {
    const frame = () => new Promise(requestAnimationFrame);
    const times = [await frame()];
    const moving = document.querySelector(".stage").getAnimations({ subtree: true });
    let over = false;
    Promise.allSettled(moving.map((each) => each.finished)).then(() => (over = true));
    while (!over) times.push(await frame());
    done(times.slice(1).map((time, index) => time - times[index]));
  }, { once: true, capture: true }));
}"""
SOURCES = (
    *("shared/stage/*.css", "shared/stage/*.svg", "widgets/js/stage.js", "widgets/css/staged.css"),
    *("lessons/start/*.css", "lessons/start/*.js"),
)
RUNS = {
    "story": ("", 12),
    "lab, a blind retry": ("failure-lab?scenario=train&policy=retry_new_id&step=1", 16),
}


def per_second(gaps):
    return 1000 * len(gaps) / sum(gaps)


def frames_a_second(page, presses):
    """The rate once a step is moving, and a line that also counts the wait before it moves."""
    page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
    waits, gaps = [], []
    for _ in range(presses):
        page.evaluate(_WATCH)
        page.keyboard.press("PageDown")
        step = page.evaluate("window.gaps")
        waits += step[:1]
        gaps += step[1:]
    rate, overall = per_second(gaps), per_second(waits + gaps)
    return (
        rate,
        f"{rate:.1f} a second; {overall:.1f} with first frames of up to {max(waits):.0f} ms",
    )


def kilobytes_added(browser, app):
    """The story's message as it arrives, and the sources, compressed as they are in the runtime."""
    page, frames = new_visitor(browser), []
    page.on("websocket", lambda socket: socket.on("framereceived", lambda got: frames.append(got)))
    page.goto(app.url)
    settle(page).context.close()
    (story,) = (frame for frame in frames if b'"kind": "story"' in frame)
    files = [path for pattern in SOURCES for path in (ROOT / "pages").glob(pattern)]
    return (len(story) + len(gzip.compress(b"".join(path.read_bytes() for path in files)))) / 1000


def main():
    with serve() as app, chromium() as browser:
        met = [judge("kB added to a first visit", kilobytes_added(browser, app), "<=", 60)]
        for screen, size in (("laptop", LAPTOP), ("phone", SMALL_PHONE)):
            page = new_visitor(browser, size)
            page.set_content(BASELINE)
            most, _ = frames_a_second(page, 4)
            page.context.close()
            for name, (link, presses) in RUNS.items():
                page = new_visitor(browser, size)
                sent = messages_sent(page)
                page.goto(f"{app.url}/{link}")
                quiet = len(settle(page) and sent)
                rate, detail = frames_a_second(page, presses)
                title = f"{name}, {screen}"
                # A display's 60 is never counted exactly.
                met.append(judge(f"frame rate: {title}", rate / most, ">=", 0.99, detail))
                met.append(judge(f"messages sent: {title}", len(sent) - quiet, "<=", 0))
                page.context.close()
    sys.exit(not all(met))


if __name__ == "__main__":
    main()
