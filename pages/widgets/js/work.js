// A student's saved work. docs/links.md describes the format.

import { objectIn } from "./storage.js";

export const VERSION = 2;

/**
 * @typedef {import("./place.js").Query} Query
 * @typedef {{id: string, option: string, question: string, label: string, won: boolean, href: string}} Placed
 * @typedef {{source: string, passed: boolean}} Code Passed, if any version of it has.
 *
 * @typedef {object} Saved
 * @property {Placed[]} bets
 * @property {Record<string, Query>} pages
 * @property {{name: string, href: string} | null} place
 * @property {Record<string, Code>} code By exercise. Version 1 has none.
 */

const isText = (/** @type {unknown} */ value) => typeof value === "string";
const isLink = (/** @type {any} */ href) => isText(href) && /^\.\/[\w-]*(\?|$)/.test(href);

/** Whatever is whole in a saved copy, even if the rest is damaged. @param {Record<string, any>} found @returns {Saved} */
function whole({ bets, pages, place, code }) {
  const isPlaced = (/** @type {any} */ bet) =>
    ["id", "option", "question", "label"].every((name) => isText(bet?.[name])) && isLink(bet.href);
  const isQuery = (/** @type {any} */ query) =>
    query?.constructor === Object && Object.values(query).every(isText);
  return {
    bets: Array.isArray(bets) ? bets.filter(isPlaced) : [],
    pages: Object.fromEntries(Object.entries(pages ?? {}).filter(([, query]) => isQuery(query))),
    place: isText(place?.name) && isLink(place.href) ? place : null,
    code: Object.fromEntries(Object.entries(code ?? {}).filter(([, own]) => isText(own?.source))),
  };
}

/** Whether `whole` would leave any work out. @param {import("./storage.js").Slot} slot */
function isDamaged(slot) {
  const found = objectIn(slot);
  if (!slot.read() || found.version > VERSION) return false;
  const size = (/** @type {Record<string, any>} */ { bets, pages, code }) =>
    [bets, pages, code].flatMap((part) => Object.keys(part ?? {})).length;
  return !found.version || size(whole(found)) < size(found);
}

export class Work {
  /** False once the browser has refused to save. */
  isSaved = true;
  /** Noted on arrival, since the first save writes back only what is whole. */
  wasDamaged;
  #slot;
  /** Stands in for a copy that a later release wrote, which is left as it is. @type {Saved} */
  #standIn = whole({});

  /** @param {import("./storage.js").Slot} slot */
  constructor(slot) {
    this.#slot = slot;
    this.wasDamaged = isDamaged(slot);
  }

  /** Read afresh each time, since another tab may have added to it. */
  get saved() {
    const found = objectIn(this.#slot);
    return found.version > VERSION ? this.#standIn : whole(found);
  }

  /** Only the first answer to a bet counts. @param {Placed} placed */
  placeBet(placed) {
    const { bets } = this.saved;
    if (!bets.some(({ id }) => id === placed.id)) this.save({ bets: [...bets, placed] });
  }

  /** @param {string} page @param {Query} parameters */
  keepPage(page, parameters) {
    this.save({ pages: { ...this.saved.pages, [page]: parameters } });
  }

  /** @param {string} exercise @param {Code} code */
  keepCode(exercise, code) {
    this.save({ code: { ...this.saved.code, [exercise]: code } });
  }

  /** Returns what was erased, for `save` to put back. */
  erase() {
    const erased = this.saved;
    this.save(whole({}));
    this.wasDamaged = false;
    return erased;
  }

  /** @param {Partial<Saved>} parts */
  save(parts) {
    const saved = { ...this.saved, ...parts };
    const isNewer = objectIn(this.#slot).version > VERSION;
    if (isNewer) this.#standIn = saved;
    this.isSaved = !isNewer && this.#slot.write(JSON.stringify({ version: VERSION, ...saved }));
  }
}
