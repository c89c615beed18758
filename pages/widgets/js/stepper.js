// Flips through frames that Python has already rendered.

import { follow } from "./clicks.js";
import { find, findAll, inputs, setHtml } from "./dom.js";
import { scrollToNewest } from "./fit.js";
import { play, reelAt } from "./stage.js";
import { store } from "./state.js";
import { following } from "./views.js";

/**
 * @typedef {object} Steps
 * @property {string} html
 * @property {string} visit
 * @property {Array<[string, string]>} frames Each one's HTML and caption.
 * @property {string[]} spoken
 * @property {number} start
 * @property {number} default The step that needs no parameter.
 * @property {[number, number] | null} span The steps of a talk's cue.
 * @property {string} replay Where Replay leads, if it must undo a decision.
 * @property {string} premiere Names a run that plays whole when it is first shown.
 * @property {boolean} grows A live model adds steps to it.
 *
 * @typedef {(direction: number, onRoute: boolean) => boolean} Move
 */

const READING_MS_PER_LETTER = 45;
const REST_MS = 700;

export let position = { visit: "", step: 1, atEnd: false };
/** @type {{element: HTMLElement, visit: string, move: Move} | null} */
let current = null;
let playing = 0;
let lastRun = "";
let lastPremiere = "";
let stepsSoFar = 0; // of a run that grows

/** The last page's stepper stays a moment after the next page has arrived. */
export function hasStepper() {
  return Boolean(current?.element.isConnected) && current?.visit === store.answer?.visit;
}

/** Returns whether there was a step to take. @type {Move} */
export function step(direction, onRoute) {
  return hasStepper() && Boolean(current?.move(direction, onRoute));
}

/** The keys and the clicker move this view from now on. @param {HTMLElement} element @param {string} visit @param {Move} move */
export function takeTheKeys(element, visit, move) {
  current = { element, visit, move };
}

/** @param {HTMLElement} box @param {string} html @param {number} step */
export function flip(box, html, step) {
  setHtml(find(box, ".frame"), html);
  for (const part of findAll(box, "[data-step]")) {
    part.hidden = Number(part.dataset.step) > step;
    part.classList.toggle("newest", Number(part.dataset.step) === step);
  }
  scrollToNewest(box);
}

/** @param {HTMLElement} element @param {Steps & import("./stage.js").Reels} data */
function stepper(element, data) {
  const isNew = setHtml(element, data.html);
  const { visit } = data;
  const total = data.frames.length;
  const [back, next, replay] = ["[data-move='-1']", "[data-move='1']", "[data-restart]"].map(
    (button) => find(element, button),
  );
  const [stage] = findAll(element, ".stage");
  const [scrubber] = inputs(element, ".transport input");
  const [player] = findAll(element, "[data-play]");

  /** Returns how long the step takes to watch and read. @param {number} step */
  function show(step, { animate = false } = {}) {
    const [html, caption] = data.frames[step - 1];
    const focused = document.activeElement;
    position = { visit, step, atEnd: step === total && total > 1 };
    find(element, ".stepper").classList.toggle("animate", animate && !stage);
    flip(element, html, step);
    setHtml(find(element, ".caption"), caption);
    find(element, ".count").textContent = `${step} / ${total}`;
    back.ariaDisabled = String(step === 1);
    next.hidden = step === total;
    replay.hidden = !next.hidden;
    if (focused === next && next.hidden) replay.focus({ preventScroll: true });
    if (focused === replay && replay.hidden) next.focus({ preventScroll: true });
    const watching = stage ? stageStep(step, animate) : 0;
    store.stepTo(visit, step === data.default ? null : step);
    const letters = find(element, ".caption").textContent.length;
    return Math.max(watching, letters * READING_MS_PER_LETTER) + REST_MS;
  }

  /** @param {number} step @param {boolean} animate */
  function stageStep(step, animate) {
    for (const wait of find(element, ".narration").getAnimations({ subtree: true })) wait.cancel();
    find(element, "[data-spoken]").textContent = data.spoken[step - 1];
    Object.assign(scrubber, { max: total, value: step, ariaValueText: `${step} of ${total}` });
    return play(stage, reelAt(data, step), animate);
  }

  /** @param {number} timer Zero to pause. */
  function setPlaying(timer) {
    clearTimeout(playing);
    playing = timer;
    player?.toggleAttribute("data-playing", Boolean(timer));
    if (player) find(player, "span").textContent = timer ? "Pause" : "Play";
  }

  function playOn() {
    if (!element.isConnected) return setPlaying(0);
    const wait = show((position.step % total) + 1, { animate: position.step < total });
    setPlaying(position.step < total ? setTimeout(playOn, wait) : 0);
  }

  /** @param {number} step @param {boolean} [animate] */
  function goTo(step, animate) {
    setPlaying(0);
    show(step, { animate });
  }

  /** The last caption would be false until the stage has caught up with it. */
  function playWhole() {
    goTo(total);
    play(stage, reelAt(data, 0), false);
    const scenes = data.frames.flatMap((_, index) => reelAt(data, index + 1));
    const duration = play(stage, scenes, true);
    find(element, ".caption").animate({ opacity: [0, 0] }, duration);
    find(element, ".narration").animate(
      { opacity: [1, 1] },
      { duration, pseudoElement: "::before" },
    );
  }

  /** @param {number} direction */
  function move(direction, onRoute = false) {
    const [first, last] = (onRoute && data.span) || [1, total];
    if (direction > 0 ? position.step >= last : position.step <= first) return false;
    goTo(position.step + direction, direction > 0);
    return true;
  }

  back.onclick = () => move(-1);
  next.onclick = () => move(1);
  replay.onclick = () => (data.replay ? follow(data.replay, { scroll: false }) : goTo(1));
  if (stage) {
    scrubber.oninput = () => goTo(scrubber.valueAsNumber);
    player.onclick = () => (playing ? setPlaying(0) : playOn());
  }

  // A new link says where to start. A changed control keeps the visitor's place.
  // Whoever waits at the end for a live model sees its new steps played.
  const isSameLiveRun = data.grows && stepsSoFar > 0 && position.visit === visit;
  const grew = isSameLiveRun && total > stepsSoFar && position.step === stepsSoFar;
  const playsOn = grew || (isSameLiveRun && playing > 0);
  stepsSoFar = data.grows ? total : 0;
  const kept = position.atEnd && !playsOn ? total : Math.min(position.step, total);
  const first = position.visit === visit ? kept : data.start;
  takeTheKeys(element, visit, move);
  // A stage plays its way from what stood on it to a changed run. A mere rerun moves nothing.
  const run = JSON.stringify([data.pieces, data.reels]);
  const opening = reelAt(data, 0);
  const opens = isNew && opening[0].length > 0;
  if (opens) play(stage, opening, false);
  goTo(first, Boolean(stage) && (opens || (!isNew && !playsOn && run !== lastRun)));
  if (playsOn && first < total) setPlaying(setTimeout(playOn, grew ? 0 : 2 * REST_MS));
  lastRun = run;
  if (data.premiere && data.premiere !== lastPremiere) playWhole();
  lastPremiere = data.premiere || lastPremiere;

  let masked = store.masked;
  following(element, () => {
    if (!element.isConnected && current?.element === element) {
      current = null;
      store.stepTo(visit, null);
    } else if (masked !== store.masked) scrollToNewest(element);
    masked = store.masked;
  });
}

/** @type {import("./views.js").Kind} */
function oneStep(element, data) {
  if (setHtml(element, data.html)) play(find(element, ".stage"), reelAt(data, 0), true);
}

export const kinds = { stepper, oneStep };
