// What the app does in the unseen frame that deck.js prints from.

import { findAll, isACopy, root } from "../widgets/js/dom.js";
import { fitSoon } from "../widgets/js/fit.js";
import { hrefOf, placeAt } from "../widgets/js/place.js";
import { store } from "../widgets/js/state.js";
import { step } from "../widgets/js/stepper.js";
import { stillPage, stillStyles } from "../widgets/js/still.js";
import { isDrawing, pageContent } from "../widgets/js/streamlit.js";

/**
 * @typedef {{html: string, scrolls: number[][]}} Slide
 * @typedef {typeof copy} Copy
 */

let lastLook = "";
/** The states of this cue so far. A story may lead round in a circle. @type {Set<string>} */
const passed = new Set();

const copy = {
  isOnline: () => store.online,

  /** Whether the cue is whole, and has not changed since this was last asked. */
  isAtRest() {
    const isBusy = store.waitingFor || store.moving || isDrawing();
    const isWhole = !isBusy && document.querySelector("[data-testid=cue]");
    const before = lastLook;
    lastLook = isWhole ? root.style.fontSize + pageContent()?.innerHTML : "";
    return Boolean(lastLook) && lastLook === before;
  },

  /** @param {string} href */
  open(href) {
    passed.clear();
    store.go(placeAt(new URL(href, location.href)), { scroll: true });
  },

  /** Reveals or steps, as a clicker does. Returns false at the cue's end. */
  press() {
    passed.add(hrefOf(store.place));
    lastLook = "";
    fitSoon();
    if (!store.masked) return step(1, true) && !passed.has(hrefOf(store.place));
    store.mask(false);
    return !document.querySelector("[data-no-answer]");
  },

  /** @returns {Slide} */
  slide() {
    const page = stillPage();
    const head = document.createElement("head");
    const styles = Object.assign(document.createElement("style"), { textContent: stillStyles() });
    for (const { href } of document.styleSheets) {
      if (href)
        head.append(Object.assign(document.createElement("link"), { rel: "stylesheet", href }));
    }
    head.append(styles);
    page.prepend(head);
    page.toggleAttribute("data-printed", true);
    page.style.setProperty("--shrunk", String(shareThatFits()));
    const scrolls = findAll(document, ".scroller").map((box) => [box.scrollLeft, box.scrollTop]);
    return { html: `<!doctype html>${page.outerHTML}`, scrolls };
  },
};

function shareThatFits() {
  const { scrollWidth, scrollHeight } = pageContent() ?? root;
  return Math.min(1, innerWidth / scrollWidth, innerHeight / scrollHeight);
}

if (isACopy) {
  // A frame's history is its tab's, so each new entry would use up a press of Back.
  history.pushState = history.replaceState;
  Object.assign(window, { copyOfTheApp: copy });
}
