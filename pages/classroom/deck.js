// Prints a talk, one press of the clicker to a page. A copy of the app walks through it unseen.
//
// Each slide is a frame of a projector's size, since the styles depend on the window's size.

import { find, findAll } from "../widgets/js/dom.js";
import { openPaper } from "../widgets/js/paper.js";
import { store } from "../widgets/js/state.js";
import { COPY } from "../widgets/js/storage.js";
import { LIGHT_THEME } from "../widgets/js/streamlit.js";

/**
 * @typedef {{href: string, title: string, notes: string}} Cue
 * @typedef {import("./copy.js").Copy} Copy
 * @typedef {import("./copy.js").Slide} Slide
 */

// In pixels: a 16:9 slide, and A4 on its side.
const SLIDE_PAGE = [1280, 720];
const NOTES_PAGE = [1122, 793];
const PREVIEW_MARGIN = 16;
const MOST_PAGES = 300; // each takes about 9 MB
const LOOK_MS = 30;
const MOST_LOOKS = 1500; // about a minute
const NOTES_TYPE = ["20px", "17px", "15px", "13px", "11px", "9px"];

/** @param {{title: string, cues: Cue[]}} talk @param {boolean} withNotes */
export async function printTalk({ title, cues }, withNotes) {
  const sheets = openPaper(title);
  const paper = /** @type {HTMLElement} */ (sheets.parentElement);
  const [status, button] = [find(paper, "[role=status]"), find(paper, "[data-print]")];
  const advice = status.textContent;
  button.toggleAttribute("disabled", true);
  layOut(sheets, withNotes ? NOTES_PAGE : SLIDE_PAGE);
  const frame = paper.appendChild(frameOfACopy(cues[0].href));
  let place = "";
  try {
    for (const [index, cue] of cues.entries()) {
      place = `slide ${index + 1}, “${cue.title}”`;
      status.textContent = `Slide ${index + 1} of ${cues.length}…`;
      await addCue(sheets, frame, cue, withNotes && `${index + 1}. ${cue.title}`);
    }
    const pages = sheets.childElementCount;
    status.textContent = `${pages} ${pages === 1 ? "page" : "pages"}. ${advice}`;
    button.toggleAttribute("disabled", false);
  } catch (error) {
    const { message } = /** @type {Error} */ (error);
    status.textContent = `Stopped at ${place}. ${message}`;
    status.className = "stopped";
  } finally {
    frame.remove();
  }
}

/** @param {HTMLElement} sheets @param {number[]} size */
function layOut(sheets, [width, height]) {
  const shown = Math.min(1, (sheets.clientWidth - 2 * PREVIEW_MARGIN) / width);
  sheets.classList.add("talk-sheets");
  sheets.style.cssText = `--width: ${width}px; --height: ${height}px; --shown: ${shown}`;
  // No selector can limit this rule, so it comes and goes with the preview.
  const rule = document.createElement("style");
  rule.textContent = `@page { size: ${width}px ${height}px; margin: 0 }`;
  sheets.before(rule);
}

/** @param {string} href */
function frameOfACopy(href) {
  const address = new URL(href, location.href);
  address.search += `&${new URLSearchParams(LIGHT_THEME)}`;
  const traits = { name: COPY, className: "working-copy", inert: true, src: address.href };
  return Object.assign(document.createElement("iframe"), traits);
}

/**
 * @param {HTMLElement} sheets
 * @param {HTMLIFrameElement} frame
 * @param {Cue} cue
 * @param {string | false} heading Of the notes, if they are printed.
 */
async function addCue(sheets, frame, cue, heading) {
  const copy = await atRest(frame);
  const added = [];
  copy.open(cue.href);
  do {
    await atRest(frame);
    if (sheets.childElementCount === MOST_PAGES) {
      throw new Error(`A talk may have ${MOST_PAGES} pages at most. Print it in parts.`);
    }
    const sheet = sheets.appendChild(document.createElement("section"));
    sheet.className = "talk-sheet";
    added.push(sheet);
    await addSlide(sheet, copy.slide(), cue.title);
  } while (copy.press());
  if (!heading) return;
  for (const [index, sheet] of added.entries()) {
    const part = added.length > 1 ? ` (${index + 1} of ${added.length})` : "";
    addNotes(sheet, heading + part, cue.notes);
  }
}

/** Patience is counted in looks, since a tab in the background draws nothing. @param {HTMLIFrameElement} frame */
async function atRest(frame) {
  for (let looks = 0; looks < MOST_LOOKS; looks += 1) {
    await new Promise((go) => setTimeout(() => requestAnimationFrame(go), LOOK_MS));
    if (!frame.isConnected) throw new Error("The preview was closed.");
    /** @type {Copy | undefined} */
    const copy = /** @type {any} */ (frame.contentDocument?.defaultView)?.copyOfTheApp;
    // A frame that could not load shows the browser's own page, which is closed to scripts.
    if (!frame.contentDocument || !(copy ? copy.isOnline() : store.online)) {
      throw new Error("The connection was lost. Close this, and print again when it is back.");
    }
    if (copy?.isAtRest()) return copy;
  }
  throw new Error("It did not finish loading. Close this, and check that the slide opens.");
}

/** @param {HTMLElement} sheet @param {Slide} slide @param {string} title */
async function addSlide(sheet, { html, scrolls }, title) {
  const frame = Object.assign(document.createElement("iframe"), { title, srcdoc: html });
  frame.sandbox.add("allow-same-origin");
  frame.tabIndex = -1;
  await new Promise((loaded) => {
    frame.onload = loaded;
    sheet.append(frame);
  });
  const page = /** @type {Document} */ (frame.contentDocument);
  await page.fonts.ready;
  for (const [index, box] of findAll(page, ".scroller").entries()) {
    [box.scrollLeft, box.scrollTop] = scrolls[index];
  }
}

/** @param {HTMLElement} sheet @param {string} heading @param {string} text */
function addNotes(sheet, heading, text) {
  sheet.classList.add("with-notes");
  const foot = sheet.appendChild(document.createElement("footer"));
  foot.appendChild(document.createElement("h2")).textContent = heading;
  const notes = foot.appendChild(document.createElement("p"));
  notes.textContent = text;
  if (shrinkToFit(notes)) return;
  notes.textContent = text.replace(/\s*\n\s*/g, " / ");
  shrinkToFit(notes);
}

/** The largest type that fits, in columns if its lines are short. @param {HTMLElement} notes */
function shrinkToFit(notes) {
  return NOTES_TYPE.some((fontSize) =>
    ["auto", "2", "3"].some((columnCount) => {
      Object.assign(notes.style, { fontSize, columnCount });
      return notes.scrollHeight <= notes.clientHeight && notes.scrollWidth <= notes.clientWidth;
    }),
  );
}
