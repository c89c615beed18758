// Small helpers for the page's elements.

import { COPY } from "./storage.js";

export const root = document.documentElement;

/** Whether the app runs unseen here, to be printed. A copy must leave no trace. */
export const isACopy = window.name === COPY;

/** @type {WeakMap<Element, string>} */
const shownHtml = new WeakMap();

/** An element that the template is known to have. @param {ParentNode} parent @param {string} selector */
export function find(parent, selector) {
  return /** @type {HTMLElement} */ (parent.querySelector(selector));
}

/** @param {ParentNode} parent @param {string} selector */
export function findAll(parent, selector) {
  return /** @type {HTMLElement[]} */ ([...parent.querySelectorAll(selector)]);
}

/** @param {ParentNode} parent @param {string} selector */
export function inputs(parent, selector) {
  return /** @type {HTMLInputElement[]} */ (findAll(parent, selector));
}

/** @param {Event} event @param {string} selector @returns {HTMLElement | null} */
export function on({ target }, selector) {
  return target instanceof Element ? target.closest(selector) : null;
}

/**
 * Returns whether anything changed. Unchanged HTML keeps its open sections, and a keyboard user
 * stays where they were when the control under them is redrawn.
 * @param {HTMLElement} element
 * @param {string} html
 */
export function setHtml(element, html, { always = false } = {}) {
  if (!always && shownHtml.get(element) === html) return false;
  shownHtml.set(element, html);
  const controls = () => findAll(element, "a, button:not(.term), input, select, summary");
  const position = controls().indexOf(/** @type {HTMLElement} */ (document.activeElement));
  element.innerHTML = html;
  const same = controls().slice(0, position + 1);
  same.at(-1)?.focus({ preventScroll: true });
  return true;
}

/** What waits for the mouse to come up, or null if it is not down. @type {Array<() => void> | null} */
let held = null;

/**
 * Pressing a button ends the typing in a field. If that redrew or moved the button before the
 * mouse came up, the click would be lost.
 * @param {() => void} redraw
 */
export function betweenClicks(redraw) {
  if (held) held.push(redraw);
  else redraw();
}

function release() {
  const waiting = held ?? [];
  held = null;
  for (const redraw of waiting) redraw();
}

addEventListener("mousedown", (event) => {
  if (!event.button && on(event, "a, button, summary, .tick")) held ??= [];
});
for (const end of ["mouseup", "dragstart", "contextmenu", "blur"]) {
  addEventListener(end, () => held && setTimeout(release));
}
