// The student's code is saved in the browser at each key, and sent only by Run.

import { find, findAll, setHtml } from "../../widgets/js/dom.js";
import { Editor } from "../../widgets/js/editor.js";
import { saveFile } from "../../widgets/js/paper.js";
import { keepCode, work } from "../../widgets/js/progress.js";
import { store } from "../../widgets/js/state.js";
import { following } from "../../widgets/js/views.js";

/**
 * @typedef {object} Attempt The last press of Run.
 * @property {string} id
 * @property {string | null} source
 * @property {string} html
 * @property {boolean} passed
 * @property {number | null} line
 * @property {boolean} pictured Whether the next view shows what the code did.
 *
 * @typedef {{key: string, html: string, exercise: string, starter: string, limit: number, attempt: Attempt}} Desk
 */

const TWO_COLUMNS = 900; // as in streamlit.css
/** The attempts that have been shown. One that is drawn again moves nothing. */
const seen = new Set([""]);
/** By exercise, the code that Reset replaced. @type {Map<string, string>} */
const replaced = new Map();

/** @param {HTMLElement} element @param {Desk} data */
function desk(element, { key, html, exercise, starter, limit, attempt }) {
  setHtml(element, html);
  const part = (/** @type {string} */ name) => find(element, `[data-${name}]`);
  const saved = () => work.saved.code[exercise] ?? { source: starter, passed: false };
  const isTooLong = (/** @type {string} */ source) => [...source].length > limit;
  const editor = new Editor(find(element, ".editor"), { onInput: keep, onRun: run });
  const result = find(element, ".outcome-of-run");

  /** @param {string} source */
  function keep(source) {
    keepCode(exercise, { ...saved(), source });
    draw();
  }

  /** @param {boolean} asking */
  function askBeforeErasing(asking) {
    part("erase").hidden = !asking;
    draw();
  }

  function run() {
    const { source } = saved();
    if (isTooLong(source)) return part("too-long").scrollIntoView({ block: "nearest" });
    store.draft({ view: key, control: key, action: { source }, expects: {} });
    store.commit();
  }

  function draw() {
    const { source } = saved();
    const isCurrent = source === attempt.source;
    editor.show(source, isCurrent ? attempt.line : null);
    result.classList.toggle("outdated", !isCurrent);
    part("run").textContent = store.isEditing(key) ? "Running…" : "Run";
    part("too-long").hidden = !isTooLong(source);
    part("erase").hidden ||= source === starter;
    part("reset").hidden = source === starter || !part("erase").hidden;
    part("restore").hidden = source !== starter || !replaced.has(exercise);
    for (const link of findAll(element, "[data-exercise]")) {
      find(link, "b").hidden = !work.saved.code[String(link.dataset.exercise)]?.passed;
    }
  }

  part("download").onclick = () =>
    saveFile(`${exercise}.py`, new Blob([saved().source], { type: "text/x-python" }));
  part("reset").onclick = () => {
    askBeforeErasing(true);
    part("erase").focus();
  };
  part("erase").onblur = () => askBeforeErasing(false);
  part("erase").onmousedown = (event) => event.preventDefault(); // Safari would blur it first
  part("erase").onclick = ({ detail }) => {
    if (detail > 1) return; // the second half of a double tap on Reset
    replaced.set(exercise, saved().source);
    keep(starter);
    part("restore").focus();
  };
  part("restore").onclick = () => {
    keep(replaced.get(exercise) ?? starter);
    part("reset").focus();
  };

  const isNew = !seen.has(attempt.id);
  seen.add(attempt.id);
  setHtml(result, attempt.html, { always: isNew });
  if (isNew && attempt.passed) keepCode(exercise, { ...saved(), passed: true });
  following(element, draw);
  // On a phone the stage is under the verdict. An error is nearer to its line.
  const leadsToTheStage = innerWidth < TWO_COLUMNS && attempt.pictured && !attempt.line;
  if (isNew) result.scrollIntoView({ block: leadsToTheStage ? "start" : "nearest" });
}

export const kinds = { desk };
