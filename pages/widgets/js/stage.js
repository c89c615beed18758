// Plays scenes on a stage. A scene is a list of pieces, each the HTML of one element.
//
// The last scene is in the page at once, so the page is never behind the step. Its new pieces wait
// unseen for their moment, and what they replace stays until then as an inert picture.

import { findAll } from "./dom.js";

const TRAVEL_MS = 800;
const BEAT_MS = 300;
const LIFT_MS = 900;
const stillness = matchMedia("(prefers-reduced-motion: reduce)");

/** @type {WeakMap<HTMLElement, Map<string, HTMLElement>>} */
const standingOn = new WeakMap();
const parser = document.createElement("template");

/** @param {string} html */
function pieceOf(html) {
  parser.innerHTML = html;
  return /** @type {HTMLElement} */ (parser.content.firstElementChild);
}

/** @param {HTMLElement} piece @param {string} name @param {number} ms */
function cue(piece, name, ms) {
  piece.style.setProperty(name, `${ms}ms`);
}

/** @param {HTMLElement} piece @param {number} at */
function retire(piece, at) {
  piece.inert = true;
  piece.ariaHidden = "true";
  for (const part of [piece, ...findAll(piece, "[data-testid]")]) delete part.dataset.testid;
  cue(piece, "--out", at + ("lifts" in piece.dataset ? LIFT_MS : 0));
  piece.onanimationend = ({ target }) => target === piece && piece.remove();
}

/**
 * Returns the milliseconds until the last scene stands.
 * @param {HTMLElement} stage
 * @param {string[][]} reel
 * @param {boolean} animate
 */
export function play(stage, reel, animate) {
  const moving = animate && !stillness.matches;
  const focused = stage.contains(document.activeElement);
  let standing = standingOn.get(stage) ?? new Map();
  for (const ghost of findAll(stage, ":scope > [inert]")) ghost.remove();
  for (const piece of standing.values()) {
    piece.classList.remove("entering");
    cue(piece, "--in", 0);
  }
  let clock = 0;
  for (const scene of moving ? reel : reel.slice(-1)) {
    const next = new Map(scene.map((html) => [html, standing.get(html) ?? pieceOf(html)]));
    const arrivals = [...next.values()].filter((piece) => piece.parentNode !== stage);
    const arrival = clock + (arrivals.some((piece) => piece.dataset.travels) ? TRAVEL_MS : 0);
    // Messages and the wire come first. Everything else is their effect.
    const timeOf = (/** @type {HTMLElement} */ piece) =>
      "travels" in piece.dataset ? clock : arrival;
    for (const [html, piece] of standing) {
      if (next.has(html)) continue;
      if (moving && (timeOf(piece) || "lifts" in piece.dataset)) retire(piece, timeOf(piece));
      else piece.remove();
    }
    for (const piece of arrivals) {
      piece.classList.toggle("entering", moving);
      cue(piece, "--in", timeOf(piece));
      cue(piece, "--travel", TRAVEL_MS);
    }
    stage.append(...arrivals);
    standing = next;
    clock = arrival + BEAT_MS;
  }
  standingOn.set(stage, standing);
  if (focused && !stage.contains(document.activeElement)) stage.focus({ preventScroll: true });
  return moving ? clock : 0;
}

/**
 * @typedef {{pieces: string[], reels: number[][][]}} Reels As Python packs them.
 * @param {Reels} packed
 * @param {number} index
 */
export function reelAt({ pieces, reels }, index) {
  return reels[index].map((scene) => scene.map((place) => pieces[place]));
}
