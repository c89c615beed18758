// A student's saved work follows the store, and comes back when they return.

import { isReload } from "./address.js";
import { find, on, root, setHtml } from "./dom.js";
import { hrefOf, only, without } from "./place.js";
import { store } from "./state.js";
import { slot } from "./storage.js";
import { following, refreshViews } from "./views.js";
import { Work } from "./work.js";

export const work = new Work(slot("localStorage", "did-it-happen:work"));

/**
 * @typedef {object} Lesson What an answer says about its page.
 * @property {string} name Empty if the page is no place in the course.
 * @property {string[]} kept The parameters that are a student's work.
 * @property {boolean} resumable Whether the link named none of them.
 */

let last = { visit: "", own: "", href: "" };
/** What “Start over” erased, while it can be undone. @type {import("./work.js").Saved | null} */
let erased = null;

function lessonOnShow() {
  return /** @type {Lesson} */ (/** @type {any} */ (store.answer).lesson);
}

/** Only a choice made on the page is saved, so opening a link or going Back erases nothing. @param {import("./store.js").Answer} answer */
function arrive({ visit, place: { page, parameters } }) {
  const { kept, resumable } = lessonOnShow();
  const own = only(parameters, kept);
  const saved = only(work.saved.pages[page] ?? {}, kept);
  const isEntry = store.cause === "entry" && (last.visit || !isReload);
  if (store.cause === "choice" && JSON.stringify(own) !== last.own) work.keepPage(page, own);
  if (store.cause === "choice" || store.cause === "entry") erased = null;
  last = { ...last, visit, own: JSON.stringify(own) };
  if (isEntry && resumable && Object.keys(saved).length) {
    store.go({ page, parameters: { ...saved, ...store.place.parameters } }, { cause: "resume" });
  }
}

function keepThePlace() {
  const [{ name }, { page, parameters }] = [lessonOnShow(), store.place];
  const href = hrefOf({ page, parameters: without(parameters, ["bet"]) });
  if (store.waitingFor || href === last.href) return;
  last.href = href;
  if (name && !erased && !parameters.present && !parameters.route) {
    work.save({ place: { name, href } });
  }
}

function sayWhatIsSaved() {
  root.toggleAttribute("data-erased", Boolean(erased));
  root.toggleAttribute("data-unsaved", !work.isSaved);
}

/** Writing is a choice, so Undo can no longer overwrite it. @type {Work["keepCode"]} */
export function keepCode(exercise, code) {
  work.keepCode(exercise, code);
  erased = null;
  sayWhatIsSaved();
}

store.subscribe(() => {
  if (!store.answer) return;
  if (store.answer.visit !== last.visit) arrive(store.answer);
  keepThePlace();
  sayWhatIsSaved();
});

function startOver() {
  const { page, parameters } = store.place;
  erased = work.erase();
  store.go({ page, parameters: without(parameters, [...lessonOnShow().kept, "bet"]) });
}

function undo() {
  if (!erased) return;
  const { page, parameters } = store.place;
  const { pages } = erased;
  work.save(erased);
  erased = null;
  store.go({
    page,
    parameters: { ...only(pages[page] ?? {}, lessonOnShow().kept), ...parameters },
  });
}

addEventListener("click", (event) => {
  if (on(event, "[data-start-over]")) store.later(startOver, "start over");
  if (on(event, "[data-undo]")) store.later(undo, "undo");
});
addEventListener("storage", refreshViews);

/** The first bet that the visitor has not placed. After the last, the first again. @type {import("./views.js").Kind} */
function bets(element, data) {
  /** @type {Array<[string, string]>} */
  const cards = data.cards;
  following(element, () => {
    const placed = new Map(work.saved.bets.map((bet) => [bet.id, bet]));
    const open = cards.find(([id]) => !placed.has(id));
    if (!open && data.then) {
      setHtml(element, data.then);
      return;
    }
    const [id, html] = open ?? cards[0];
    setHtml(element, html);
    const [bet, note] = [placed.get(id), find(element, "[data-first-bet]")];
    note.hidden = !bet;
    if (bet)
      note.textContent = `Your first bet: ${bet.label} (${bet.won ? "right" : "not right"}).`;
  });
}

export const kinds = { bets };
