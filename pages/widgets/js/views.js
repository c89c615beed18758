// Draws what Python sends. A module brings a kind of view to life by exporting it in `kinds`.

import { betweenClicks, setHtml } from "./dom.js";
import { fitSoon } from "./fit.js";
import { senders, store } from "./state.js";

/**
 * Runs again whenever Python sends new data. `data.key` names the view to the store.
 * @typedef {(element: HTMLElement, data: any) => void} Kind
 *
 * @typedef {object} Component
 * @property {HTMLElement} parentElement
 * @property {Uint8Array} data
 * @property {(name: string, value: object) => void} setTriggerValue
 */

/** @type {WeakMap<HTMLElement, () => void>} */
const followers = new WeakMap();
/** @type {Map<string, HTMLElement>} */
const onPage = new Map();

/** Run this now, and after each change in the store while the view is on the page. @param {HTMLElement} element @param {() => void} follow */
export function following(element, follow) {
  followers.set(element, follow);
  follow();
}

export function refreshViews() {
  for (const element of onPage.values()) followers.get(element)?.();
}

/** @param {string} key */
export function viewNamed(key) {
  return onPage.get(key);
}

/** @param {Record<string, Kind>} known */
export function drawViews(known) {
  /** @param {Component} component */
  function mount({ parentElement, data: bytes, setTriggerValue }) {
    const data = JSON.parse(new TextDecoder().decode(bytes));
    const element = viewIn(parentElement, data.key);
    const send = (/** @type {object} */ message) => setTriggerValue("action", message);
    onPage.set(data.key, element);
    senders.set(data.key, send);
    betweenClicks(() => {
      if (data.kind === "static") setHtml(element, data.html);
      else known[data.kind](element, data);
      fitSoon();
    });
    return () => {
      if (element.isConnected || onPage.get(data.key) !== element) return;
      followers.get(element)?.();
      onPage.delete(data.key);
      senders.delete(data.key);
      store.forget(data.key);
    };
  }
  Object.assign(window, { mountView: mount });
  dispatchEvent(new Event("runtime"));
}

/** @param {HTMLElement} parent @param {string} key @returns {HTMLElement} */
function viewIn(parent, key) {
  /** @type {HTMLElement} */
  const view = parent.querySelector(":scope > .view") ?? document.createElement("div");
  view.className = "view";
  view.dataset.view = key;
  return view.parentElement ? view : parent.appendChild(view);
}

/** Changes another view in place, so that it does not flicker. @type {Kind} */
function redraw(element, { view, redrawn }) {
  // Streamlit may mount that view after this one.
  setTimeout(() => {
    const target = viewNamed(view);
    if (target && element.isConnected) setHtml(target, redrawn);
  });
}

export const kinds = { redraw };

store.subscribe(refreshViews);
