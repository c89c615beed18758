// Menus, switches, boxes and sliders. Each shows Python's value, unless the visitor is editing it.

import { findAll, inputs, setHtml } from "./dom.js";
import { store } from "./state.js";
import { following } from "./views.js";

const TYPING_PAUSE_MS = 200;
let typing = 0;

/**
 * @typedef {string | boolean | string[]} Value
 * @typedef {{value: Value, refused: boolean, expects: Record<string, string | null> | null}} Field
 * @typedef {{key: string, parts: Record<string, string>, fields: Record<string, Field>}} Data
 */

/** Redraws only the parts that changed, so that a box keeps its caret. @param {HTMLElement} element @param {Data["parts"]} parts */
function drawParts(element, parts) {
  setHtml(element, '<div class="controls"></div>');
  const row = /** @type {HTMLElement} */ (element.firstElementChild);
  const drawn = new Map(findAll(row, ":scope > *").map((part) => [part.dataset.part, part]));
  for (const [name, part] of drawn) if (!(String(name) in parts)) part.remove();
  Object.entries(parts).forEach(([name, html], index) => {
    const part = drawn.get(name) ?? document.createElement("div");
    part.dataset.part = name;
    setHtml(part, html);
    if (row.children[index] !== part) row.insertBefore(part, row.children[index] ?? null);
  });
}

/** @param {HTMLInputElement} input @param {Value} value */
function display(input, value) {
  if (typeof value === "boolean") input.checked = value;
  else if (input.matches("[type=checkbox], [type=radio]")) {
    input.checked = [value].flat().includes(input.value);
  } else if (input.value !== value) input.value = String(value);
  writeOut(input);
}

/** @param {HTMLInputElement} slider */
function writeOut(slider) {
  if (slider.type === "range")
    slider.parentElement?.querySelector("b")?.replaceChildren(slider.value);
}

/** @param {HTMLElement} element @param {HTMLInputElement} input @returns {Value} */
function valueIn(element, input) {
  if (input.type !== "checkbox") return input.value;
  if (input.matches("[role=switch]")) return input.checked;
  const ticked = inputs(element, ":checked").filter(({ name }) => name === input.name);
  return ticked.map(({ value }) => value);
}

/** The link's parameters after this edit. Python leaves `{}` where the value goes. @param {Field} field @param {Value} value */
function expected({ expects }, value) {
  if (!expects) return undefined;
  const text = String(typeof value === "boolean" ? Number(value) : value);
  const filled = Object.entries(expects).map(([name, gap]) => [name, gap?.split("{}").join(text)]);
  return Object.fromEntries(filled.map(([name, parameter]) => [name, parameter ?? null]));
}

/** @param {HTMLElement} element @param {Data} data */
function fields(element, data) {
  drawParts(element, data.parts);
  const controlOf = (/** @type {string} */ name) => `${data.key} ${name}`;

  element.oninput = ({ target }) => {
    const input = /** @type {HTMLInputElement} */ (target);
    const [name, value] = [input.name, valueIn(element, input)];
    const expects = input.validity.valid ? expected(data.fields[name], value) : undefined;
    store.draft({ view: data.key, control: controlOf(name), action: { name, value }, expects });
    writeOut(input);
    clearTimeout(typing);
    if ("live" in input.dataset) typing = setTimeout(() => store.commit(), TYPING_PAUSE_MS);
  };

  following(element, () => {
    for (const input of inputs(element, "[name]")) {
      if (store.isEditing(controlOf(input.name))) continue;
      const { value, refused } = data.fields[input.name];
      // Text that is no number reads as empty, and must stay for the visitor to correct.
      if (!(refused && input.validity.badInput)) display(input, value);
      input.ariaInvalid = refused ? "true" : null;
    }
  });
}

// A value that is typed back to what it was fires no change, so leaving a control commits too.
for (const end of ["change", "focusout"]) addEventListener(end, () => store.commit());

export const kinds = { fields };
