// Flips through frames that Python has already rendered.

import { follow } from "./clicks.js";
import { find, findAll, setHtml } from "./dom.js";
import { scrollToNewest } from "./fit.js";
import { store } from "./state.js";
import { following } from "./views.js";

/**
 * @typedef {object} Data
 * @property {string} html
 * @property {string} visit
 * @property {Array<[string, string]>} frames Each one's HTML and caption.
 * @property {number} start
 * @property {number} default The step that needs no parameter.
 * @property {[number, number] | null} span The steps of a talk's cue.
 * @property {string} replay Where Replay leads, if it must undo a decision.
 */

let position = { visit: "", step: 1, atEnd: false };
/** @type {{element: HTMLElement, visit: string, move: (direction: number, onRoute: boolean) => boolean} | null} */
let current = null;

/** The last page's stepper stays a moment after the next page has arrived. */
export function hasStepper() {
  return Boolean(current?.element.isConnected) && current?.visit === store.answer?.visit;
}

/** Returns whether there was a step to take. @param {number} direction @param {boolean} onRoute */
export function step(direction, onRoute) {
  return hasStepper() && Boolean(current?.move(direction, onRoute));
}

/** @param {HTMLElement} element @param {Data} data */
function stepper(element, data) {
  setHtml(element, data.html);
  const { visit } = data;
  const total = data.frames.length;
  const [back, next, replay] = findAll(element, ".transport button");

  /** @param {number} step */
  function show(step, { animate = false } = {}) {
    const [html, caption] = data.frames[step - 1];
    const focused = document.activeElement;
    position = { visit, step, atEnd: step === total && total > 1 };
    find(element, ".deck").classList.toggle("animate", animate);
    setHtml(find(element, ".frame"), html);
    for (const part of findAll(element, "[data-step]")) {
      part.hidden = Number(part.dataset.step) > step;
      part.classList.toggle("newest", Number(part.dataset.step) === step);
    }
    find(element, ".caption").textContent = caption;
    find(element, ".count").textContent = `${step} / ${total}`;
    back.ariaDisabled = String(step === 1);
    next.hidden = step === total;
    replay.hidden = !next.hidden;
    if (focused === next && next.hidden) replay.focus({ preventScroll: true });
    if (focused === replay && replay.hidden) next.focus({ preventScroll: true });
    scrollToNewest(element);
    store.stepTo(visit, step === data.default ? null : step);
  }

  /** @param {number} direction */
  function move(direction, onRoute = false) {
    const [first, last] = (onRoute && data.span) || [1, total];
    if (direction > 0 ? position.step >= last : position.step <= first) return false;
    show(position.step + direction, { animate: direction > 0 });
    return true;
  }

  back.onclick = () => move(-1);
  next.onclick = () => move(1);
  replay.onclick = () => (data.replay ? follow(data.replay, { scroll: false }) : show(1));

  // A new link says where to start. A changed control keeps the visitor's place.
  const kept = position.atEnd ? total : Math.min(position.step, total);
  current = { element, visit, move };
  show(position.visit === visit ? kept : data.start);

  let masked = store.masked;
  following(element, () => {
    if (!element.isConnected && current?.element === element) {
      current = null;
      store.stepTo(visit, null);
    } else if (masked !== store.masked) scrollToNewest(element);
    masked = store.masked;
  });
}

export const kinds = { stepper };
