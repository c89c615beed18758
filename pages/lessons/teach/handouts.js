// Python draws the sheets. Printing them, and showing the answers, ask the server nothing.

import { copySelected } from "../../widgets/js/clipboard.js";
import { find, findAll, on, setHtml } from "../../widgets/js/dom.js";
import { openPaper } from "../../widgets/js/paper.js";
import { isLocalOnly } from "../../widgets/js/share.js";

/** @param {HTMLElement} parent @param {string} html */
function draw(parent, html) {
  setHtml(parent, html);
  for (const warning of findAll(parent, "[data-only-here]")) warning.hidden = !isLocalOnly();
}

/** @param {HTMLElement} element @param {HTMLElement} button */
function toggleAnswers(element, button) {
  const answers = findAll(element, "[data-answer]");
  for (const answer of answers) answer.hidden = !answer.hidden;
  button.textContent = answers[0].hidden ? "Show the answers" : "Hide the answers";
}

/** @param {HTMLElement} element @param {HTMLElement} button */
function copyEmbed(element, button) {
  const code = find(element, ".teaching-embed");
  getSelection()?.selectAllChildren(code);
  copySelected(button, code.textContent ?? "");
}

/** @param {HTMLElement} element @param {{html: string, sheets: Record<string, string>}} data */
function handouts(element, { html, sheets }) {
  draw(element, html);
  element.onclick = (event) => {
    const button = on(event, "button");
    if (!button) return;
    const { sheet } = button.dataset;
    if (sheet) draw(openPaper(`Did It Happen - ${sheet}`), sheets[sheet]);
    if ("answers" in button.dataset) toggleAnswers(element, button);
    if ("copyEmbed" in button.dataset) copyEmbed(element, button);
  };
}

export const kinds = { handouts };
