// Bars that follow the thumb. softmaxShares is the only logic that also exists in Python.

import { betweenClicks, find, findAll, inputs, setHtml } from "./dom.js";
import { store } from "./state.js";
import { following } from "./views.js";

/**
 * @typedef {{tokens: string[], logits: number[], temperature: number}} State
 * @typedef {Array<[number, number]>} Rest The other tokens, as (logit, count) pairs.
 * @typedef {{key: string, html: string, visit: string, frame: string, state: State, rest: Rest, edits: Array<keyof State>}} Data
 */

/** What each view was last drawn from, and what its bars now show. @type {WeakMap<HTMLElement, {frame: string, state: State}>} */
const shown = new WeakMap();

/** The control in use, and the state before its first keystroke. @type {{input: EventTarget | null, before: State} | null} */
let typing = null;

/** One share per logit, then one for the rest. @param {number[]} logits @param {Rest} rest @param {number} temperature */
function softmaxShares(logits, rest, temperature) {
  const largest = Math.max(...logits, ...rest.map(([logit]) => logit));
  const weigh = (/** @type {number} */ logit) => Math.exp((logit - largest) / temperature);
  const weights = logits.map(weigh);
  if (rest.length) weights.push(rest.reduce((sum, [logit, n]) => sum + n * weigh(logit), 0));
  const total = weights.reduce((sum, weight) => sum + weight);
  return weights.map((weight) => weight / total);
}

/** @param {HTMLElement} element @param {State} state @param {Rest} rest */
function paintBars(element, { tokens, logits, temperature }, rest) {
  const percents = softmaxShares(logits, rest, temperature).map((p) => (100 * p).toFixed(2));
  const best = Math.max(...logits);
  findAll(element, ".bar-row:not(.heading)").forEach((row, index) => {
    find(row, ".track i").style.width = `${percents[index]}%`;
    find(row, ".share").textContent = `${percents[index]}%`;
    row.classList.toggle("favourite", logits[index] === best);
  });
  const leaders = tokens.filter((_, index) => logits[index] === best).map((name) => `“${name}”`);
  const named = element.querySelector("[data-leaders]");
  if (named) named.textContent = leaders.join(" or ");
  else
    summarise(element, { leaders, share: percents[logits.indexOf(best)], percents, temperature });
}

/** @param {HTMLElement} element @param {{leaders: string[], share: string, percents: string[], temperature: number}} figures */
function summarise(element, { leaders, share, percents, temperature }) {
  find(element, ".sentence").textContent =
    leaders.length > 1
      ? `${leaders.join(" and ")} tie, with ${share}% each.`
      : `At temperature ${temperature}, the likeliest token is ${leaders[0]}: it gets ${share}% of the draws.`;
  const total = percents.reduce((sum, percent) => sum + Number(percent), 0).toFixed(2);
  find(element, ".total").textContent =
    total === "100.00"
      ? "The shares add up to 100%."
      : `The figures add up to ${total}% only because each is rounded. The exact shares add up to 100%.`;
}

/** @param {HTMLInputElement | undefined} input */
function complaintAbout(input) {
  if (!input) return "";
  if (input.type !== "number") return "A token needs a name. The bars keep its last one.";
  const name = input.ariaLabel?.replace("Exact value: ", "").replace("Logit", "logit");
  return `The ${name} must be a number from ${input.min} to ${input.max}. The bars keep its last good value.`;
}

/** @param {HTMLElement} element */
function complain(element) {
  const notice = find(element, "[role=alert]");
  if (!notice) return; // sliders alone cannot hold a bad value
  notice.textContent = complaintAbout(inputs(element, "input:invalid")[0]);
  notice.hidden = !notice.textContent;
}

/**
 * The state after an edit. A bad value falls back on `before`, not on what was typed on the way.
 * @param {HTMLElement} element @param {HTMLInputElement} input @param {State} before
 */
function edited(element, input, before) {
  const state = structuredClone(before);
  const rows = findAll(element, "[data-token]");
  const index = rows.findIndex((row) => row.contains(input));
  const [slider, exact] = inputs(rows[index] ?? find(element, ".temperature"), ".dial input");
  if (input.type === "text") {
    if (input.validity.valid) state.tokens[index] = input.value.trim();
    slider.ariaLabel = `Logit of ${state.tokens[index]}`;
    exact.ariaLabel = `Exact value: ${slider.ariaLabel}`;
    return state;
  }
  if (input.validity.valid && index < 0) state.temperature = input.valueAsNumber;
  else if (input.validity.valid) state.logits[index] = input.valueAsNumber;
  const twin = input === slider ? exact : slider;
  if (twin) twin.valueAsNumber = state.logits[index] ?? state.temperature;
  return state;
}

/** @param {State} state */
function asParameters({ tokens, logits, temperature }) {
  const names = tokens.map((name) => name.replaceAll("%", "%25").replaceAll(",", "%2C"));
  const named = tokens.some((name, index) => name !== "ABCDEFGHIJKL"[index]);
  return {
    logits: logits.join(","),
    tokens: named ? names.join(",") : null,
    temperature: temperature === 1 ? null : String(temperature),
  };
}

/** @param {HTMLElement} element @param {Data} data */
function bars(element, { key, html, visit, frame, state, rest, edits }) {
  // Python echoes each edit. Redrawing for an echo would pull the slider from under the thumb.
  following(element, () => {
    const now = shown.get(element);
    const drawn = JSON.stringify([now?.frame, now?.state]);
    if (now && (store.isEditing(key) || drawn === JSON.stringify([visit + frame, state]))) return;
    setHtml(element, html, { always: true });
    shown.set(element, { frame: visit + frame, state });
    paintBars(element, state, rest);
  });

  element.oninput = ({ target }) => {
    const now = shown.get(element);
    if (!now) return;
    if (!typing || typing.input !== target) typing = { input: target, before: now.state };
    now.state = edited(element, /** @type {HTMLInputElement} */ (target), typing.before);
    const [{ state }, parameters] = [now, asParameters(now.state)];
    const action = Object.fromEntries(edits.map((name) => [name, state[name]]));
    const expects = Object.fromEntries(edits.map((name) => [name, parameters[name]]));
    store.draft({ view: key, control: key, action, expects });
    if (!element.querySelector(":invalid")) complain(element);
    paintBars(element, now.state, rest);
  };
  element.onchange = () => {
    typing = null;
    betweenClicks(() => complain(element));
  };
}

export const kinds = { bars };
