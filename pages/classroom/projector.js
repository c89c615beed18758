// The window that shows a talk tells the speaker's view where it is, and takes presses from it.
// Nothing passes through the server, so the two stay in step without a connection.

import { isACopy, on, setHtml } from "../widgets/js/dom.js";
import { randomId, store } from "../widgets/js/state.js";
import { outsideTheFrame } from "../widgets/js/streamlit.js";
import { press } from "../widgets/js/talk.js";

export const CHANNEL = "did-it-happen:talk";

/**
 * @typedef {object} Report
 * @property {string} from
 * @property {number} touched When this window was last used.
 * @property {{route: string, id: string, next: string, count: string} | null} cue
 * @property {boolean} hasRoom
 * @property {boolean} masked
 * @property {boolean} paused
 * @property {boolean} online
 * @property {string} step
 * @property {string} caption
 * @property {string} trouble What the projector's own notice says.
 * @property {string} votes HTML.
 */

const channel = new BroadcastChannel(CHANNEL);
const id = randomId();
let touched = Date.now();
/** @type {Report["cue"]} */
let cue = null;
/** @type {{element: HTMLElement, votes: string} | null} */
let latestTally = null;
let hasRoom = false;
let isWatched = false;

/** @param {string} selector */
const wordsOf = (selector) => document.querySelector(selector)?.textContent.trim() ?? "";

function report() {
  if (!isWatched || isACopy) return;
  /** @type {Report} */
  const now = {
    from: id,
    touched,
    cue,
    hasRoom,
    masked: store.masked,
    paused: Boolean(store.place.parameters.paused),
    online: store.online,
    step: wordsOf("[data-testid=step]"),
    caption: wordsOf(".caption, [data-testid=narration]"),
    trouble: wordsOf("[data-testid=lost-room] strong"),
    votes: latestTally?.element.isConnected ? latestTally.votes : "",
  };
  channel.postMessage({ report: now });
}

/** @param {{cue: Report["cue"], speaker: string | null}} header */
export function reportFrom(header) {
  cue = header.cue;
  hasRoom = Boolean(header.speaker);
  report();
}

/** @type {import("../widgets/js/views.js").Kind} */
function tally(element, { html, votes }) {
  setHtml(element, html);
  latestTally = { element, votes };
  report();
}

channel.onmessage = ({ data }) => {
  if (data.report) return;
  isWatched = true;
  if (data.to === id) press(data.press);
  report();
};
store.subscribe(report);
addEventListener("pagehide", () => reportFrom({ cue: null, speaker: null }));
for (const use of ["keydown", "pointerdown"]) {
  addEventListener(use, () => (touched = Date.now()), true);
}
addEventListener("click", (event) => {
  if (!on(event, "[data-speakers-view]")) return;
  // With no opener, the new window gets no copy of this tab's power over its room.
  const address = outsideTheFrame(new URL("./speaker", location.href).href);
  open(address, "_blank", "popup,noopener,width=1000,height=700");
});

export const kinds = { tally };
