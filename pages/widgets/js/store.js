// The one owner of where the visitor is, and of what they have asked for since. It has no I/O.
//
// Whatever a visitor does becomes an intent in one queue. The first is sent, and sent again until
// the server names its id in an answer. Only then is the next one looked at, so each acts on the
// page that the one before it left. The server ignores an id that it has already heard.

import { changed, without } from "./place.js";

/**
 * @typedef {import("./place.js").Place} Place
 *
 * @typedef {"entry" | "choice" | "return" | "resume"} Cause Why a page opens: from elsewhere; by a
 *   link on itself; as it was before; or as the visitor's saved work has it.
 *
 * @typedef {object} Go
 * @property {"go"} type
 * @property {Place} place
 * @property {Cause} cause
 * @property {boolean} push Whether Back undoes it.
 * @property {boolean} scroll
 *
 * @typedef {object} Edit
 * @property {string} view The key of the view whose `on_action` is called.
 * @property {unknown} action
 * @property {string} [control] A newer edit of the same control replaces one that is still waiting.
 * @property {Record<string, string | null>} [expects] Its effect on the link, where that is known.
 *
 * @typedef {Edit & {type: "act"}} Act
 * @typedef {{type: "later", run: () => void, link?: string}} Later
 * @typedef {(Go | Act | Later) & {id: string, tries: number, sent: boolean, link?: string}} Intent
 *
 * @typedef {object} Answer What the server says once it has drawn a page, or a part of one.
 * @property {string} session New when the server has forgotten this visitor.
 * @property {number} turn Counts a session's answers.
 * @property {string} visit New on each arrival.
 * @property {string} stamp The id of the navigation that began the visit.
 * @property {string[]} heard The ids of the latest actions.
 * @property {Place} place
 */

export class Store {
  online = true;
  /** @type {Cause} */
  cause = "entry";
  /** @type {Answer | null} */
  answer = null;
  /** The visit on the screen. Its answer comes last, and may never be accepted. */
  shown = "";

  #confirmed;
  #transmit;
  #newId;
  /** @type {Intent[]} */
  #queue = [];
  /** @type {Edit | null} */
  #draft = null;
  #session = { id: "", turn: 0 };
  /** What has happened since the first intent was last sent. */
  #sinceSending = { answered: false, viewLeft: false };
  /** What the server is never told, by visit. @type {Map<string, {step: string | null, masked?: boolean}>} */
  #local = new Map();
  /** @type {Array<() => void>} */
  #listeners = [];
  #working = false;
  #changed = false;

  /**
   * @param {Place} place
   * @param {(intent: Intent & (Go | Act)) => boolean} transmit False if its view has gone.
   * @param {() => string} newId
   */
  constructor(place, transmit, newId) {
    this.#confirmed = place;
    this.#transmit = transmit;
    this.#newId = newId;
  }

  /** @param {() => void} listener */
  subscribe(listener) {
    this.#listeners.push(listener);
  }

  /** The visitor's place, with what they have changed and the server has yet to confirm. @returns {Place} */
  get place() {
    let { page, parameters } = this.#standing();
    for (const intent of this.#queue) {
      if (intent.type === "act") parameters = changed(parameters, intent.expects ?? {});
      else if (intent.type === "go" && intent.tries) ({ page, parameters } = intent.place);
      else break;
    }
    return { page, parameters };
  }

  /** Whether `place` already holds everything that the visitor has asked for. */
  get placeIsKnown() {
    return this.#queue.every((intent) => intent.type === "act" && intent.expects);
  }

  /** The intent that holds up the others. @returns {Intent | undefined} */
  get waitingFor() {
    return this.#queue[0];
  }

  /** Whether the page on the screen is about to be replaced, or is still being drawn. */
  get moving() {
    return this.#arriving() || this.#queue.some((intent) => intent.type !== "act");
  }

  get masked() {
    return Boolean(this.#localTo(this.shown).masked);
  }

  /** A control that is being edited must not be redrawn from an older answer. @param {string} control */
  isEditing(control) {
    const edits = [this.#draft, ...this.#queue.filter((intent) => intent.type === "act")];
    return edits.some((edit) => edit?.control === control);
  }

  /** Typing or dragging. Nothing is sent before `commit`, or the visitor's next action. @param {Edit} edit */
  draft(edit) {
    if (this.#draft?.control !== edit.control) this.commit();
    this.#draft = edit;
  }

  commit() {
    if (!this.#draft) return;
    const edit = this.#draft;
    const last = this.#queue.at(-1);
    if (last?.type === "act" && last.control === edit.control && !last.tries) this.#queue.pop();
    this.#draft = null;
    this.#add({ type: "act", ...edit });
  }

  /** @param {string} view @param {string} action */
  act(view, action) {
    this.commit();
    this.#add({ type: "act", view, action });
  }

  /** For what the waiting intents depend on, such as a seat. Asking twice sends it once. @param {string} view @param {string} action */
  actFirst(view, action) {
    if (this.#queue.some((intent) => intent.type === "act" && intent.action === action)) return;
    this.#add({ type: "act", view, action, expects: {} }, this.#queue[0]?.tries ? 1 : 0);
  }

  /** @param {Place} place @param {Partial<Pick<Go, "cause" | "push" | "scroll">>} [how] */
  go(place, { cause = "return", push = false, scroll = false } = {}) {
    this.commit();
    this.#add({ type: "go", place, cause, push, scroll });
  }

  /**
   * Run this once all that came before it is on the screen. What it adds keeps its turn.
   * @param {() => void} run
   * @param {string} [link] Names a link. Pressing it again while it waits adds nothing.
   */
  later(run, link) {
    this.commit();
    if (link && this.#queue.some((intent) => intent.link === link)) return;
    this.#add({ type: "later", run, link });
  }

  /** Back or Forward: the browser has moved already, and what was waiting is void. @param {Place} place */
  returnTo(place) {
    this.#queue = [];
    this.#draft = null;
    this.go(place);
  }

  /** A visit's header is on the screen. @param {string} visit @param {boolean} masked */
  show(visit, masked) {
    this.#localTo(visit).masked ??= masked;
    this.shown = visit;
    this.#advance();
  }

  /** @param {boolean} masked */
  mask(masked) {
    this.#localTo(this.shown).masked = masked;
    this.#advance();
  }

  /** @param {string} visit @param {number | string | null} step Null for the one that the page opens on. */
  stepTo(visit, step) {
    this.#localTo(visit).step = step === null ? null : String(step);
    this.#advance();
  }

  /** @param {Answer} answer */
  hear(answer) {
    const forgotten = Boolean(this.answer) && answer.session !== this.answer?.session;
    // An old view is drawn again when the theme changes.
    if (answer.session === this.#session.id && answer.turn <= this.#session.turn) return;
    this.#session = { id: answer.session, turn: answer.turn };
    this.#sinceSending.answered = true;
    const [first] = this.#queue;
    const elsewhere = Boolean(this.answer) && answer.visit !== this.answer?.visit;
    if (first?.type === "go" && first.tries) {
      if (answer.stamp === first.id && answer.place.page === first.place.page) {
        this.#queue.shift();
        this.#accept(answer, first.cause);
      } else if (elsewhere && !answer.stamp && !forgotten) this.#leaveFor(answer);
    } else if (forgotten) {
      // The server started from the last link that it was sent, which may be long out of date.
      for (const intent of this.#queue) intent.sent = false;
      const place = this.#standing();
      this.#add({ type: "go", place, cause: "return", push: false, scroll: false }, 0);
    } else if (elsewhere) this.#leaveFor(answer);
    else {
      this.#queue = this.#queue.filter((intent) => !answer.heard.includes(intent.id));
      this.#accept(answer, this.cause);
    }
    this.#advance();
  }

  /** @param {boolean} online */
  connect(online) {
    this.online = online;
    for (const intent of this.#queue) intent.sent = false;
    // Only a whole page shows whether the server still knows this visitor.
    const [first] = this.#queue;
    if (online && first?.type !== "go" && !(first?.type === "act" && first.action === "")) {
      this.#add({ type: "act", view: "header", action: "", expects: {} }, 0);
    }
    this.#advance();
  }

  /**
   * The first intent has had no answer for a while. An idle server has missed it. A busy one may
   * be downloading a model, which must not keep the visitor from leaving.
   * @param {boolean} serverIsBusy
   */
  remind(serverIsBusy) {
    const [first] = this.#queue;
    if (!first) return;
    if (!serverIsBusy) first.sent = false;
    else if (this.online && this.#queue.slice(1).some((intent) => intent.link)) {
      this.#queue.shift();
    }
    this.#advance();
  }

  /** A view has left the page. @param {string} view */
  forget(view) {
    const [first] = this.#queue;
    if (first?.type === "act" && first.view === view) this.#sinceSending.viewLeft = true;
    this.#advance();
  }

  #arriving() {
    return this.shown !== this.answer?.visit;
  }

  /** @param {string} visit */
  #localTo(visit) {
    const local = this.#local.get(visit) ?? { step: null };
    this.#local.set(visit, local);
    return local;
  }

  /** @returns {Place} */
  #standing() {
    const { page, parameters } = this.#confirmed;
    if (!this.answer) return this.#confirmed;
    const { step, masked = Boolean(parameters.reveal) } = this.#localTo(this.answer.visit);
    const settings = without(parameters, ["step"]);
    return { page, parameters: changed(settings, { reveal: masked ? "0" : null, step }) };
  }

  /** @param {Answer} answer @param {Cause} cause */
  #accept(answer, cause) {
    this.answer = answer;
    this.cause = cause;
    this.#confirmed = answer.place;
    for (const visit of this.#local.keys()) {
      if (visit !== answer.visit && visit !== this.shown) this.#local.delete(visit);
    }
  }

  /** Streamlit's own menu has opened another page. @param {Answer} answer */
  #leaveFor(answer) {
    this.#queue = [];
    this.#draft = null;
    this.#accept(answer, "entry");
  }

  /** @param {Go | Act | Later} intent */
  #add(intent, position = this.#queue.length) {
    this.#queue.splice(position, 0, { ...intent, id: this.#newId(), tries: 0, sent: false });
    this.#advance();
  }

  // Listeners redraw before the next intent looks at the page, and may add intents themselves.
  #advance() {
    this.#changed = true;
    if (this.#working) return;
    this.#working = true;
    try {
      while (this.#changed || this.#startFirst()) {
        this.#changed = false;
        for (const listener of this.#listeners) listener();
      }
    } finally {
      this.#working = false;
    }
  }

  #startFirst() {
    const [first] = this.#queue;
    // An action may remove its own view, so only an answer that leaves it out shows it was missed.
    const wasMissed = this.#sinceSending.viewLeft && this.#sinceSending.answered;
    if (!first || (first.sent && !wasMissed)) return false;
    if (first.type === "later") {
      if (!first.link && this.#arriving()) return false;
      const rest = this.#queue.splice(0).slice(1);
      first.run();
      // So that the link still counts as waiting while its page loads.
      for (const added of this.#queue) added.link = first.link;
      this.#queue.push(...rest);
      return true;
    }
    if (!this.online) return false;
    first.sent = true;
    first.tries += 1;
    this.#sinceSending = { answered: false, viewLeft: false };
    if (!this.#transmit(first)) this.#queue.shift();
    return true;
  }
}
