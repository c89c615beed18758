// The address follows the store: in this window, in Community Cloud's bar, and for a framed reload.

import { root } from "./dom.js";
import { placeAt } from "./place.js";
import { addressOf, store } from "./state.js";
import { objectIn, slot } from "./storage.js";
import { isOnCloud, onBackOrForward, tellTheHost } from "./streamlit.js";

const entry = new URL(location.href);
const isFramed = parent !== window;
// A page may embed several lessons. Cloud has one frame, whose first address changes.
const framed = slot("sessionStorage", isOnCloud() && parent === top ? "framed" : `framed ${entry}`);

/** A reload shows exactly what its address says, where a new visit may bring back saved work. */
export const isReload = Boolean(history.state?.written) && howItOpened(window) !== "navigate";

function writeAddress() {
  if (!store.answer) return;
  const url = addressOf(store.place);
  // Streamlit's own menu has already moved to another page.
  if (url.pathname !== location.pathname) return;
  if (url.href === location.href && history.state?.written) return;
  try {
    history.replaceState({ written: true }, "", url);
  } catch {
    // Browsers ration history writes. Share works regardless.
  }
  tellTheHost(url.search);
  if (isFramed && url.pathname === entry.pathname) {
    framed.write(JSON.stringify({ entry, latest: url }));
  }
}

/** A reloaded frame starts again from its first link. It gets back its place in that lesson. */
function placeLeftInFrame() {
  const { entry: first, latest } = objectIn(framed);
  const hasMoved = first === entry.href && typeof latest === "string" && latest !== entry.href;
  return isFramed && hasMoved && mayBeReloaded() && placeAt(new URL(latest, entry));
}

function mayBeReloaded() {
  try {
    return howItOpened(top ?? window) === "reload";
  } catch {
    return true; // another site's page cannot be asked
  }
}

/** @param {Window} tab */
function howItOpened(tab) {
  const [navigation] = tab.performance.getEntriesByType("navigation");
  return /** @type {PerformanceNavigationTiming | undefined} */ (navigation)?.type;
}

let leftInFrame = placeLeftInFrame();

store.subscribe(() => {
  if (store.answer && leftInFrame) {
    store.go(leftInFrame, { cause: "resume" });
    leftInFrame = false;
  }
  writeAddress();
});
onBackOrForward(() => store.returnTo(placeAt(new URL(location.href))));
root.toggleAttribute("data-cloud", isOnCloud());
