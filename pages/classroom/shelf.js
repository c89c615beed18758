// A speaker's own talk, and those that it replaced. docs/talks.md describes the format.

import { objectIn } from "../widgets/js/storage.js";

export const VERSION = 1;
export const MOST_SET_ASIDE = 10;
const TEXTS = ["id", "title", "link", "until", "text", "poll", "answer", "notes"];

/**
 * @typedef {object} Cue A link if it has `link`, a poll if it has `poll`, and else a text slide.
 * @property {string} [id]
 * @property {string} [title]
 * @property {string} [link]
 * @property {string} [until]
 * @property {string} [text]
 * @property {string} [poll]
 * @property {string[]} [options]
 * @property {string} [answer]
 * @property {string} [notes]
 *
 * @typedef {{title: string, cue: Cue[]}} Talk
 */

const isText = (/** @type {unknown} */ value) => typeof value === "string";
const listIn = (/** @type {unknown} */ value) => (Array.isArray(value) ? value : []);

/** Whatever is whole in a saved talk, even if the rest is damaged. @param {any} found @returns {Talk} */
function whole(found) {
  const cues = listIn(found?.cue).filter((cue) => cue?.constructor === Object);
  return {
    title: isText(found?.title) ? found.title : "",
    cue: cues.map((cue) => ({
      ...Object.fromEntries(TEXTS.filter((key) => isText(cue[key])).map((key) => [key, cue[key]])),
      ...(isText(cue.poll) && { options: listIn(cue.options).filter(isText) }),
    })),
  };
}

/** @param {Cue} cue */
export function kindOf(cue) {
  if (cue.link !== undefined) return "link";
  return cue.poll === undefined ? "text" : "poll";
}

/** @param {Cue} cue */
export function nameOf({ title, poll, text, link }) {
  return title?.trim() || poll?.trim() || text?.trim().split("\n")[0] || link || "Untitled";
}

export class Shelf {
  /** False once the browser has refused to save. */
  isSaved = true;
  #slot;
  #newId;
  /** Stands in for a copy that a later release wrote, which is left as it is. @type {Record<string, any>} */
  #standIn = {};

  /** @param {import("../widgets/js/storage.js").Slot} slot @param {() => string} newId */
  constructor(slot, newId) {
    this.#slot = slot;
    this.#newId = newId;
  }

  /** Read afresh each time, since another window may have changed it. */
  get #saved() {
    const found = objectIn(this.#slot);
    return found.version > VERSION ? this.#standIn : found;
  }

  get talk() {
    return whole(this.#saved.talk);
  }

  get setAside() {
    return listIn(this.#saved.setAside).map(whole);
  }

  /** New with each change, so the server can say which one it holds. Empty if there is no talk. */
  get revision() {
    if (!this.talk.cue.length) return "";
    const { revision } = this.#saved;
    return isText(revision) && /^\w{1,40}$/.test(revision) ? revision : "1";
  }

  /** @param {(talk: Talk) => void} change */
  edit(change) {
    const { talk, setAside } = this;
    change(talk);
    this.#save(talk, setAside);
  }

  /** Returns its number. @param {Cue} cue */
  add(cue) {
    this.edit((talk) => talk.cue.push({ id: `c-${this.#newId().slice(0, 8)}`, ...cue }));
    return this.talk.cue.length;
  }

  /** The talk that was there is set aside, and not lost. @param {Talk} talk */
  replace(talk) {
    const byText = new Map([this.talk, ...this.setAside].map((old) => [JSON.stringify(old), old]));
    byText.delete(JSON.stringify(whole(talk)));
    const worthKeeping = [...byText.values()].filter((old) => old.cue.length);
    this.#save(talk, worthKeeping.slice(0, MOST_SET_ASIDE));
  }

  /** @param {Talk} talk @param {Talk[]} setAside */
  #save(talk, setAside) {
    const saved = { version: VERSION, revision: this.#newId(), talk, setAside };
    const isNewer = objectIn(this.#slot).version > VERSION;
    if (isNewer) this.#standIn = saved;
    this.isSaved = !isNewer && this.#slot.write(JSON.stringify(saved));
  }
}
