// The way through the course: Before follows the path taken, and side trips return to it.

import { follow } from "../widgets/js/clicks.js";
import { find, on, setHtml } from "../widgets/js/dom.js";
import { hrefOf, OF_A_TALK, placeAt, without } from "../widgets/js/place.js";
import { store } from "../widgets/js/state.js";
import { slot } from "../widgets/js/storage.js";
import { onMenuChoice } from "../widgets/js/streamlit.js";
import { Trail } from "../widgets/js/trail.js";
import { following } from "../widgets/js/views.js";

/** @typedef {import("../widgets/js/trail.js").Signpost} Signpost */

const trail = new Trail(slot("sessionStorage", "did-it-happen:trail"));
/** @type {Signpost[]} */
let shortCourse = [];
/** The page that Before was just pressed for. @type {string | null} */
let goingBackTo = null;
/** The menu takes a page apart before the store hears of it, which would lose its step. */
let isLeaving = false;

/** @param {{here: Signpost, stops: Signpost[]}} header */
export function arriveAt({ here, stops }) {
  const intent = store.waitingFor;
  const byHistory = intent?.type === "go" && intent.cause === "return";
  trail.arrive(here, goingBackTo === here.page ? "before" : byHistory ? "history" : "onward");
  goingBackTo = null;
  isLeaving = false;
  shortCourse = stops;
}

/** The stop after the last one that was visited. The start page stands before the first. */
function whereTheCourseGoesOn() {
  const path = ["", ...shortCourse.map(({ page }) => page)];
  const left = trail.earlier.find(({ page }) => path.includes(page));
  return left && (shortCourse[path.indexOf(left.page)] ?? shortCourse.at(-1));
}

/** @param {HTMLElement} link @param {Signpost | undefined} signpost */
function point(link, signpost) {
  if (!signpost) return;
  link.setAttribute("href", signpost.href);
  find(link, "[data-name]").textContent = signpost.name;
  find(link, "[data-question]").textContent = signpost.question;
}

/** @type {import("../widgets/js/views.js").Kind} */
function onward(element, { html, page, deeper }) {
  let drawnFor = "";
  following(element, () => {
    const earlier = JSON.stringify(trail.earlier);
    // A foot that is about to be replaced keeps its links.
    if (earlier === drawnFor || (drawnFor && page !== store.place.page)) return;
    drawnFor = earlier;
    setHtml(element, html, { always: true });
    point(find(element, "[data-before]"), trail.earlier[0]);
    if (deeper) point(find(element, "[data-next]"), whereTheCourseGoesOn());
  });
}

store.subscribe(() => {
  if (isLeaving || store.waitingFor?.type === "go" || store.shown !== store.answer?.visit) return;
  const { page, parameters } = store.place;
  trail.leaveAt(page, hrefOf({ page, parameters: without(parameters, OF_A_TALK) }));
});

addEventListener("click", (event) => {
  const before = on(event, "[data-before]");
  // A click that is not taken over opens another tab.
  if (before instanceof HTMLAnchorElement && event.defaultPrevented) {
    goingBackTo = placeAt(new URL(before.href)).page;
  }
});

// The menu's own links cannot carry the state in which a stop opens.
onMenuChoice((url) => {
  const chosen = placeAt(url).page;
  isLeaving = chosen !== store.place.page;
  const stop = shortCourse.find(({ page }) => page === chosen);
  if (!stop?.href.includes("?")) return false;
  follow(stop.href);
  return true;
});

export const kinds = { onward };
