// The speaker's view. It follows the projector's window, and reads the notes here.

import { find, on, setHtml } from "../widgets/js/dom.js";
import { objectIn, slot } from "../widgets/js/storage.js";
import { takeTheKeysOnCloud } from "../widgets/js/streamlit.js";
import { directionOf } from "../widgets/js/talk.js";
import { shelf } from "./own-talk.js";
import { CHANNEL } from "./projector.js";
import { nameOf } from "./shelf.js";

/**
 * @typedef {import("./projector.js").Report} Report
 * @typedef {{spent: number, since: number | null}} Timer In ms. `since` is null while it is paused.
 */

const CALL_MS = 500;
const CALLS_UNTIL_GONE = 8;
/** @type {import("./shelf.js").Cue} */
const DELETED = { title: "A cue that you have since deleted" };
const timerSlot = slot("sessionStorage", "did-it-happen:timer");

/** @type {{element: HTMLElement, talks: Record<string, import("./shelf.js").Talk>} | null} */
let view = null;
/** @type {BroadcastChannel | null} */
let channel = null;
/** By window. @type {Map<string, Report & {missed: number}>} */
const reports = new Map();

/** The window that is followed. A second talk, opened to check something, must not take over. */
let followed = "";

/** Those that have a room come first, and then the latest to be used. */
function windowsInTalks() {
  return [...reports.values()]
    .filter(({ cue }) => cue)
    .sort((a, b) => Number(b.hasRoom) - Number(a.hasRoom) || b.touched - a.touched);
}

function projector() {
  const open = windowsInTalks();
  return open.find(({ from }) => from === followed) ?? open.at(0);
}

/** Null until a talk is first seen. @returns {Timer | null} */
function timer() {
  const { spent, since } = objectIn(timerSlot);
  return typeof spent === "number" ? { spent, since } : null;
}

/** @param {number} spent @param {boolean} running */
function setTimer(spent, running) {
  timerSlot.write(JSON.stringify({ spent, since: running ? Date.now() : null }));
}

function elapsed() {
  const { spent = 0, since = null } = timer() ?? {};
  return spent + (since ? Date.now() - since : 0);
}

/** @param {Report | undefined} now */
function troubleWith(now) {
  if (!now)
    return "No talk is open. Start one in another window of this browser, and this follows.";
  if (!now.online) return "The projector has no connection. Steps still work.";
  if (now.trouble) return `${now.trouble}. Reopen it on the projector.`;
  return now.paused ? "The talk is paused. Press Present on the projector to go on." : "";
}

function draw() {
  if (!view) return;
  const { element, talks } = view;
  /** Only what changed, so that a selection or a screen reader is left alone. @param {string} selector @param {string} text */
  const say = (selector, text) => {
    const part = find(element, selector);
    if (part.textContent !== text) part.textContent = text;
  };
  const now = projector();
  find(element, "[data-rival]").hidden = windowsInTalks().length < 2;
  if (now && !timer()) setTimer(0, true);
  const seconds = Math.floor(elapsed() / 1000);
  say("[role=timer]", `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`);
  say("[data-pause]", timer()?.since ? "Pause" : "Start");
  say("[data-trouble]", troubleWith(now));
  find(element, "[data-trouble]").hidden = !troubleWith(now);
  find(element, ".lectern").toggleAttribute("data-alone", !now);
  if (!now?.cue) return say("[data-place]", "");

  const { route, id, next: nextId, count } = now.cue;
  const cues = (talks[route] ?? shelf.talk).cue;
  const named = (/** @type {string} */ wanted) => cues.find((cue) => cue.id === wanted) ?? DELETED;
  const [cue, next] = [named(id), nextId ? named(nextId) : undefined];
  say("[data-place]", count);
  say("[data-state]", now.masked ? "· the next press reveals" : now.step && `· step ${now.step}`);
  say("[data-title]", nameOf(cue));
  say("[data-caption]", cue.answer ? `Right answer: ${cue.answer}` : now.masked ? "" : now.caption);
  say(".lectern-notes", cue.notes ?? "");
  say("[data-testid=next-cue]", next ? nameOf(next) : "The end");
  say(
    "[data-preview]",
    next?.options?.join("\n") ?? next?.text ?? (next?.notes || next?.link) ?? "",
  );
  find(element, "[data-tally]").hidden = !now.votes;
  setHtml(find(element, "[data-tally] .stack"), now.votes);
}

/** @param {number} direction */
function pressThere(direction) {
  channel?.postMessage({ to: projector()?.from, press: direction });
}

/** A closed window says nothing, so each is called until it stops answering. */
function call() {
  if (!view?.element.isConnected) return;
  for (const [id, report] of reports) if (++report.missed > CALLS_UNTIL_GONE) reports.delete(id);
  // By now every window has answered the last call.
  if (windowsInTalks().length === 1 || !followed) followed = projector()?.from ?? "";
  channel?.postMessage({});
  draw();
}

function listen() {
  channel = new BroadcastChannel(CHANNEL);
  channel.onmessage = ({ data: { report } }) => {
    if (report) reports.set(report.from, { ...report, missed: 0 });
    draw();
  };
  setInterval(call, CALL_MS);
  addEventListener("keydown", (event) => {
    const direction = directionOf(event);
    const isPlain = !(event.ctrlKey || event.metaKey || event.altKey || on(event, "dialog"));
    if (!direction || !isPlain || !view?.element.isConnected) return;
    event.preventDefault();
    pressThere(direction);
  });
}

/** @type {import("../widgets/js/views.js").Kind} */
function speakersView(element, { html, talks }) {
  setHtml(element, html);
  view = { element, talks };
  if (!channel) listen();
  takeTheKeysOnCloud();
  element.onclick = (event) => {
    const isRunning = Boolean(timer()?.since);
    if (on(event, "[data-pause]")) setTimer(elapsed(), !isRunning);
    if (on(event, "[data-reset]")) setTimer(0, isRunning);
    if (on(event, "[data-switch]")) {
      const open = windowsInTalks().map(({ from }) => from);
      followed = open[(open.indexOf(projector()?.from ?? "") + 1) % open.length];
    }
    const direction = on(event, "[data-remote]")?.dataset.remote;
    if (direction) pressThere(Number(direction));
    draw();
  };
  call();
}

export const kinds = { speakersView };
