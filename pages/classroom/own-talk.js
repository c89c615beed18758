// The speaker's own talk lives in this browser. The server is shown it whenever it needs it.

import { find, on } from "../widgets/js/dom.js";
import { hrefOf, OF_A_TALK, without } from "../widgets/js/place.js";
import { randomId, store } from "../widgets/js/state.js";
import { slot } from "../widgets/js/storage.js";
import { Shelf } from "./shelf.js";

export const shelf = new Shelf(slot("localStorage", "did-it-happen:talk"), randomId);

/** @typedef {{key: string, most_cues: number, own_talk: {revision: string | null} | null}} Header */
/** @type {Header | null} */
let header = null;

/** The projector's session gets no notes. @param {Header} [latest] */
export function showOwnTalk(latest) {
  header = latest ?? header;
  if (!header?.own_talk || header.own_talk.revision === shelf.revision) return;
  const { title, cue } = shelf.talk;
  const silent = { title, cue: cue.map(({ notes, ...shown }) => shown) };
  store.actFirst(header.key, `talk:${shelf.revision} ${JSON.stringify(silent)}`);
}

/** @param {HTMLElement} dialog */
function addThisState(dialog) {
  const { page, parameters } = store.place;
  const link = hrefOf({ page, parameters: without(parameters, OF_A_TALK) }).slice(1);
  const title = find(document, ".masthead h1").textContent;
  const most = header?.most_cues ?? 0;
  const isFull = shelf.talk.cue.length >= most;
  const news = isFull
    ? `Your talk already has ${most} cues, the limit.`
    : `Added as cue ${shelf.add({ title, link })}.`;
  const added = find(dialog, "[data-added]");
  added.hidden = false;
  const warning = shelf.isSaved ? "" : " This browser cannot save it, so a reload will lose it.";
  find(added, "span").textContent = news + warning;
  added.scrollIntoView({ block: "nearest" });
  showOwnTalk();
}

addEventListener("click", (event) => {
  const dialog = on(event, "dialog");
  if (dialog && on(event, "[data-add-to-talk]") && event.detail < 2) addThisState(dialog);
  if (dialog instanceof HTMLDialogElement && on(event, "[data-added] a")) dialog.close();
});
addEventListener("storage", () => showOwnTalk());
