// The two ends of every page: its header comes first, and the server's answer last.

import { speakToRoom } from "../classroom/room.js";
import { setHtml } from "../widgets/js/dom.js";
import { work } from "../widgets/js/progress.js";
import { store } from "../widgets/js/state.js";
import { setTalk } from "../widgets/js/talk.js";

const SETTLING_MS = 150;

/** @type {import("../widgets/js/views.js").Kind} */
function header(element, data) {
  const isArrival = element.dataset.visit !== data.visit;
  element.dataset.visit = data.visit;
  setHtml(element, data.html);
  setTalk(data);
  document.title = data.title;
  if (data.placed && isArrival) work.placeBet(data.placed);
  store.show(data.visit, data.masked);
  speakToRoom(element, data);
}

/** @type {import("../widgets/js/views.js").Kind} */
function answer(_element, data) {
  // The views that came with it are drawn first, in whatever order Streamlit mounts them.
  setTimeout(() => {
    const before = store.answer;
    store.hear(data);
    if (store.answer === data && data.visit !== before?.visit) {
      scrollToNamedTab(data.place, before?.place);
    }
  });
}

/**
 * A link that names a tab is about that tab, which is below the first screen.
 * @param {import("../widgets/js/place.js").Place} place
 * @param {import("../widgets/js/place.js").Place} [before]
 */
function scrollToNamedTab({ page, parameters: { tab, bet, ask, step } }, before) {
  const alreadyOpen = page === before?.page && tab === before.parameters.tab;
  if (!tab || alreadyOpen || bet || ask || step) return;
  // The views above it must have their height first.
  setTimeout(() => document.querySelector(".view .tabs")?.scrollIntoView(), SETTLING_MS);
}

export const kinds = { header, answer };
