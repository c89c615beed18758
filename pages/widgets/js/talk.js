// The keys of a clicker, the masked result and the projector view.

import { activate, placeLinkedTo } from "./clicks.js";
import { findAll, on, root } from "./dom.js";
import { fitSoon } from "./fit.js";
import { changed } from "./place.js";
import { store } from "./state.js";
import { hasStepper, step } from "./stepper.js";
import { takeTheKeysOnCloud } from "./streamlit.js";

/** @type {Record<string, number>} */
const FORWARD = { PageDown: 1, PageUp: -1 };
/** @type {Record<string, number>} */
const ARROWS = { ArrowRight: 1, ArrowLeft: -1 };
const NOT_A_PRESS = ["Shift", "Control", "Alt", "Meta", "Tab", "F5", "F11"];
const NOT_A_REVEAL = "dialog, .bet a, [data-share], [data-action], [data-speakers-view], .tools a";

/** @typedef {{previous: string | null, next: string | null} | null} Route */
/** @type {{route: Route, asking: boolean, voting: string}} */
let talk = { route: null, asking: false, voting: "" };

/** @param {{route: Route, asking: boolean, voting: string, present: boolean}} header */
export function setTalk({ route, asking, voting, present }) {
  talk = { route, asking, voting };
  if (present) takeTheKeysOnCloud();
  root.toggleAttribute("data-present", present);
  root.toggleAttribute("data-talk", present && Boolean(route));
  root.toggleAttribute("data-asking", asking);
}

function reveal() {
  store.mask(false);
  fitSoon();
}

/** A page with no stepper may name the buttons that a clicker presses. @param {number} direction */
function buttonFor(direction) {
  return talk.route ? undefined : findAll(document, `[data-clicker="${direction}"]`)[0];
}

/** Reveal or step, which needs no server. Returns whether the press is used up. @param {number} direction */
function pressHere(direction) {
  if (!store.masked) return step(direction, Boolean(talk.route));
  if (direction > 0 || !(talk.route || talk.asking)) reveal();
  return direction > 0 || !talk.route;
}

/** @param {number} direction */
function pressOnward(direction) {
  const neighbour = talk.route?.[direction > 0 ? "next" : "previous"];
  const button = buttonFor(direction);
  if (button) activate(button);
  if (!neighbour) return;
  const place = placeLinkedTo(neighbour);
  store.go(place, { push: place.page !== store.place.page, scroll: true });
}

/** One press: reveal, else step, else move along the route. @param {number} direction */
export function press(direction) {
  store.commit();
  if (!store.moving && pressHere(direction)) return;
  const pressedAt = store.shown;
  store.later(() => {
    // A press that was made before a vote came up must not end it.
    const isAheadOfVote = talk.voting && store.masked && store.shown !== pressedAt;
    if (!(isAheadOfVote && direction > 0) && !pressHere(direction)) pressOnward(direction);
  });
}

/** Leaving the projector view pauses a talk, and Present takes it up again. */
function togglePresent() {
  const { page, parameters } = store.place;
  const paused = parameters.route ? "1" : null;
  const changes = parameters.present ? { present: null, paused } : { present: "1", paused: null };
  store.go({ page, parameters: changed(parameters, changes) }, { scroll: true });
}

/** @param {KeyboardEvent} event @returns {number | undefined} */
export function directionOf(event) {
  const usesArrows = on(event, "input, select, [role]:not(.view *), .python");
  return FORWARD[event.key] ?? (usesArrows ? undefined : ARROWS[event.key]);
}

// In the capture phase, so that a clicker works while a slider or a menu has focus.
addEventListener(
  "keydown",
  (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || NOT_A_PRESS.includes(event.key)) return;
    if (on(event, "textarea, dialog")) return;
    const direction = directionOf(event);
    if (direction && (talk.route || store.masked || hasStepper() || buttonFor(direction))) {
      event.preventDefault();
      event.stopPropagation();
      press(direction);
    } else if (store.masked && !talk.asking && !talk.route && !on(event, ".view :is(a, button)")) {
      reveal();
    }
  },
  true,
);

addEventListener(
  "click",
  (event) => {
    const direction = on(event, "[data-press]")?.dataset.press;
    if (direction) press(Number(direction));
    else if (on(event, "button[data-present]")) store.later(togglePresent, "present");
    else if (store.masked && !on(event, NOT_A_REVEAL)) {
      // While a bet is being asked, a stray tap must not give the answer away.
      if (talk.asking && !on(event, "[data-reveal]")) return;
      if (on(event, ".transport")) event.stopPropagation();
      reveal();
    }
  },
  true,
);
