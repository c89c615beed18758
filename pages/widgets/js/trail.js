// The pages that led to this one, in this tab. Going back shortens it, so Before never turns round.

import { objectIn } from "./storage.js";

const LONGEST = 50;

/** @typedef {{page: string, href: string, name: string, question: string}} Signpost */

/** @param {any} found */
function isSignpost(found) {
  const isWhole = ["page", "href", "name", "question"].every(
    (key) => typeof found?.[key] === "string",
  );
  return isWhole && found.href.startsWith("./");
}

export class Trail {
  /** The page on show comes last. @type {Signpost[]} */
  #pages = [];
  #slot;

  /** @param {import("./storage.js").Slot} slot */
  constructor(slot) {
    this.#slot = slot;
  }

  /** The latest first. */
  get earlier() {
    return this.#pages.slice(0, -1).reverse();
  }

  /**
   * @param {Signpost} here
   * @param {"onward" | "before" | "history"} by The browser's history may go either way.
   */
  arrive(here, by) {
    const pages = this.#pages.length ? this.#pages : this.#beforeReload(here.page);
    const retraces = pages.at(-2)?.page === here.page;
    if (pages.at(-1)?.page === here.page) pages.pop();
    else if (by !== "onward" && retraces) pages.splice(-2);
    else if (by === "before") pages.splice(0);
    this.#keep([...pages, here].slice(-LONGEST));
  }

  /** The state in which Before will reopen the page on show. @param {string} page @param {string} href */
  leaveAt(page, href) {
    const here = this.#pages.at(-1);
    if (here?.page !== page || here.href === href) return;
    this.#keep([...this.#pages.slice(0, -1), { ...here, href }]);
  }

  /** A link from outside to another page starts a new trail. @param {string} page @returns {Signpost[]} */
  #beforeReload(page) {
    const { pages } = objectIn(this.#slot);
    const isWhole = Array.isArray(pages) && pages.every(isSignpost);
    return isWhole && pages.at(-1)?.page === page ? pages : [];
  }

  /** @param {Signpost[]} pages */
  #keep(pages) {
    this.#pages = pages;
    this.#slot.write(JSON.stringify({ pages }));
  }
}
