// Between a cue and the row that edits it.

import { kindOf, nameOf } from "../../classroom/shelf.js";
import { find, findAll, inputs } from "../../widgets/js/dom.js";

/** @typedef {import("../../classroom/shelf.js").Cue} Cue */

const TEXT_BOXES = "[name]:not([name=option], [name=right])";

/** @param {HTMLElement} editor @param {Cue} cue @param {number} index */
export function rowFor(editor, cue, index) {
  const template = /** @type {HTMLTemplateElement} */ (find(editor, `[data-kind=${kindOf(cue)}]`));
  const row = find(document.importNode(template.content, true), "li");
  Object.assign(row.dataset, { index, id: cue.id });
  find(row, "[data-number]").textContent = String(index + 1);
  label(row, cue);
  for (const button of findAll(row, "[data-label]")) {
    button.ariaLabel = button.title = String(button.dataset.label).replace("#", `${index + 1}`);
  }
  for (const box of inputs(row, TEXT_BOXES)) {
    box.value = /** @type {Record<string, any>} */ (cue)[box.name] ?? "";
  }
  const options = cue.options ?? [];
  inputs(row, "[name=option]").forEach((box, place) => {
    box.value = options[place] ?? "";
  });
  const right = cue.answer ? options.indexOf(cue.answer) + 1 : 0;
  for (const radio of inputs(row, "[name=right]")) radio.checked = Number(radio.value) === right;
  return row;
}

/** Two states of one page have the same title, so the link is shown too. @param {HTMLElement} row @param {Cue} cue */
export function label(row, cue) {
  find(row, "[data-name]").textContent = nameOf(cue);
  find(row, "[data-address]").textContent = cue.title ? (cue.link ?? "") : "";
}

/** What its boxes now say. @param {HTMLElement} row @returns {Cue} */
export function typedIn(row) {
  const cue = Object.fromEntries(inputs(row, TEXT_BOXES).map(({ name, value }) => [name, value]));
  const options = inputs(row, "[name=option]").map(({ value }) => value);
  if (!options.length) return cue;
  const right = Number(inputs(row, "[name=right]:checked")[0]?.value);
  const answer = options[right - 1]?.trim() ? options[right - 1] : "";
  return { ...cue, options: options.filter((option) => option.trim()), answer };
}
