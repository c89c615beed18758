// The speaker's own talk lives in this browser. The server is shown it whenever it needs it.

import { find, on } from "../widgets/js/dom.js";
import { hrefOf, OF_A_TALK, without } from "../widgets/js/place.js";
import { randomId, store } from "../widgets/js/state.js";
import { slot } from "../widgets/js/storage.js";
import { Shelf } from "./shelf.js";

export const shelf = new Shelf(slot("localStorage", "did-it-happen:talk"), randomId);

/** @typedef {{key: string, most_cues: number, own_talk: {revision: string | null} | null}} Header */
let mostCues = 0;

/**
 * An edit counts from the next cue on, so nothing half typed is projected. Notes are left out.
 * @param {Header} header
 * @param {boolean} isArrival
 * @returns {boolean} Whether the header was drawn from an older talk, and will be drawn again.
 */
export function showOwnTalk(header, isArrival) {
  mostCues = header.most_cues;
  const held = header.own_talk?.revision;
  if (held === undefined || held === shelf.revision || (held && !isArrival)) return false;
  const { title, cue } = shelf.talk;
  const silent = { title, cue: cue.map(({ notes, ...shown }) => shown) };
  store.actFirst(header.key, `talk:${shelf.revision} ${JSON.stringify(silent)}`);
  return true;
}

/** @param {HTMLElement} dialog */
function addThisState(dialog) {
  const { page, parameters } = store.place;
  const link = hrefOf({ page, parameters: without(parameters, OF_A_TALK) }).slice(1);
  const title = find(document, ".masthead h1").textContent;
  const isFull = shelf.talk.cue.length >= mostCues;
  const news = isFull
    ? `Your talk already has ${mostCues} cues, the limit.`
    : `Added as cue ${shelf.add({ title, link })}.`;
  const added = find(dialog, "[data-added]");
  added.hidden = false;
  const warning = shelf.isSaved ? "" : " This browser cannot save it, so a reload will lose it.";
  find(added, "span").textContent = news + warning;
  added.scrollIntoView({ block: "nearest" });
}

addEventListener("click", (event) => {
  const dialog = on(event, "dialog");
  if (dialog && on(event, "[data-add-to-talk]") && event.detail < 2) addThisState(dialog);
  if (dialog instanceof HTMLDialogElement && on(event, "[data-added] a")) dialog.close();
});
