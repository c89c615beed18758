// The projector view: the largest type at which the page needs no scrolling.

import { findAll, root } from "./dom.js";
import { pageContent } from "./streamlit.js";

const LARGEST_ROWS = 30; // lines of text per screen height, at the largest type
const SMALLEST_ROWS = 52;
const SMALLEST_ROWS_IN_A_TALK = 40; // as --least in base.css
const PHONE_WIDTH = 760;
let fitRequest = 0;
/** @type {HTMLElement | undefined} */
let watchedPage;
const resizes = new ResizeObserver(() => fitSoon());

/** @param {ParentNode} within */
export function scrollToNewest(within) {
  for (const scroller of findAll(within, ".deck .scroller")) {
    scroller.scrollTop = scroller.scrollHeight;
  }
}

export function fitSoon() {
  cancelAnimationFrame(fitRequest);
  fitRequest = requestAnimationFrame(fit);
}

function fit() {
  const page = pageContent();
  if (!page || !("present" in root.dataset) || innerWidth < PHONE_WIDTH) {
    root.style.fontSize = "";
    return;
  }
  if (page !== watchedPage) resizes.observe(page);
  watchedPage = page;
  const height = Math.min(innerHeight, (innerWidth * 9) / 16);
  const fitsAt = (/** @type {number} */ rows) => {
    root.style.fontSize = `${height / rows}px`;
    return page.scrollHeight <= innerHeight && page.scrollWidth <= innerWidth;
  };
  // Each try lays the whole page out, so halve the range instead of walking it.
  let fewest = LARGEST_ROWS;
  let most = "talk" in root.dataset ? SMALLEST_ROWS_IN_A_TALK : SMALLEST_ROWS;
  while (fewest < most) {
    const rows = Math.floor((fewest + most) / 2);
    if (fitsAt(rows)) most = rows;
    else fewest = rows + 1;
  }
  fitsAt(fewest);
  scrollToNewest(page);
}

addEventListener("resize", fitSoon);
