// The two ends of every page: its header comes first, and the server's answer last.

import { showOwnTalk } from "../classroom/own-talk.js";
import { reportFrom } from "../classroom/projector.js";
import { speakToRoom } from "../classroom/room.js";
import { placeLinkedTo } from "../widgets/js/clicks.js";
import { find, root, setHtml } from "../widgets/js/dom.js";
import { work } from "../widgets/js/progress.js";
import { store } from "../widgets/js/state.js";
import { setFavicon } from "../widgets/js/streamlit.js";
import { setTalk } from "../widgets/js/talk.js";
import { arriveAt } from "./onward.js";

const SETTLING_MS = 150;
let ledOnFrom = "";

/** @type {import("../widgets/js/views.js").Kind} */
function header(element, data) {
  const isArrival = element.dataset.visit !== data.visit;
  element.dataset.visit = data.visit;
  setHtml(element, data.html);
  setTalk(data);
  document.title = data.title;
  setFavicon(find(element, ".brand svg").outerHTML);
  root.toggleAttribute("data-start-page", !data.here.page);
  if (isArrival) arriveAt(data);
  if (data.placed && isArrival) work.placeBet(data.placed);
  store.show(data.visit, data.masked);
  speakToRoom(element, data);
  const isOutdated = showOwnTalk(data, isArrival);
  reportFrom(data);
  if (data.belongs_at && !isOutdated && ledOnFrom !== data.visit) {
    ledOnFrom = data.visit;
    store.go(placeLinkedTo(data.belongs_at));
  }
}

/** @type {import("../widgets/js/views.js").Kind} */
function answer(_element, data) {
  // The views that came with it are drawn first, in whatever order Streamlit mounts them.
  setTimeout(() => {
    const before = store.answer;
    store.hear(data);
    if (store.answer === data) scrollToNamedTab(data, before);
  });
}

/**
 * A link that names a tab or a fold is about that part, which is below the first screen. A fold
 * that is opened by hand is brought up too, since it stands at the foot of its tab.
 * @param {import("../widgets/js/store.js").Answer} now
 * @param {import("../widgets/js/store.js").Answer | null} before
 */
function scrollToNamedTab({ visit, place }, before) {
  const { tab, bet, ask, step } = place.parameters;
  const alreadyOpen = place.page === before?.place.page && tab === before.place.parameters.tab;
  const isArrival = visit !== before?.visit;
  if (!tab || alreadyOpen || (isArrival && (bet || ask || step))) return;
  // The views above it must have their height first.
  setTimeout(() => {
    const fold = document.querySelector('.view .fold [aria-expanded="true"]');
    (fold ?? (isArrival ? document.querySelector(".view .tabs") : null))?.scrollIntoView();
  }, SETTLING_MS);
}

export const kinds = { header, answer };
