// A plain text box, which phones, screen readers and Undo already know, over its numbered lines.

import { find, findAll } from "./dom.js";
import { backspace, indent, newLine } from "./indentation.js";

const KEYWORDS =
  "and|as|assert|break|case|class|continue|def|elif|else|except|False|for|from|if|import|in|is|" +
  "lambda|match|None|not|or|pass|raise|return|True|try|while";
const TOKENS = new RegExp(`("[^"]*"|'[^']*'|#.*|\\b(?:${KEYWORDS})\\b)`);
/** @type {Record<string, string>} */
const CLASSES = { "#": "comment", '"': "string", "'": "string" };

/** @param {Element} row @param {string} line */
function paint(row, line) {
  if (row.textContent === line) return;
  const parts = line.split(TOKENS).map((textContent, index) => {
    const className = index % 2 ? (CLASSES[textContent[0]] ?? "keyword") : "";
    return Object.assign(document.createElement("span"), { textContent, className });
  });
  row.replaceChildren(...parts);
}

export class Editor {
  #box;
  #lines;

  /**
   * It keeps nothing of its own, so a new one can take over the same element.
   * @param {HTMLElement} element
   * @param {{onInput: (text: string) => void, onRun: () => void}} listeners
   */
  constructor(element, { onInput, onRun }) {
    const box = /** @type {HTMLTextAreaElement} */ (find(element, "textarea"));
    this.#box = box;
    this.#lines = find(element, ".lines");

    find(element, "[data-run]").onclick = onRun;
    box.oninput = () => onInput(box.value);
    box.onblur = () => delete box.dataset.leaving;
    box.onkeydown = (event) => {
      if (event.key === "Shift" || event.isComposing) return;
      if (event.key === "Tab" && !("leaving" in box.dataset)) {
        this.#apply(indent(this.#state, event.shiftKey ? -1 : 1), event);
      } else if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) {
        event.preventDefault();
        onRun();
      }
      box.toggleAttribute("data-leaving", event.key === "Escape");
    };
    // A phone's keyboard names no keys, and it does name what they do.
    box.onbeforeinput = (event) => {
      if (event.inputType === "insertLineBreak") this.#apply(newLine(this.#state), event);
      if (event.inputType === "deleteContentBackward") this.#apply(backspace(this.#state), event);
    };
    for (const button of findAll(element, "[data-indent]")) {
      button.onmousedown = (event) => event.preventDefault(); // the keyboard stays open
      button.onclick = (event) =>
        this.#apply(indent(this.#state, Number(button.dataset.indent)), event);
    }
  }

  /** @param {string} text @param {number | null} blamed The number of a line to mark. */
  show(text, blamed) {
    if (this.#box.value !== text) this.#box.value = text;
    const lines = this.#box.value.split("\n");
    const rows = [...this.#lines.children];
    for (const spare of rows.slice(lines.length)) spare.remove();
    lines.forEach((line, index) => {
      const row = rows[index] ?? this.#lines.appendChild(document.createElement("div"));
      paint(row, line);
      row.setAttribute("data-number", String(index + 1));
      row.classList.toggle("bad", index + 1 === blamed);
    });
  }

  get #state() {
    const { value, selectionStart, selectionEnd } = this.#box;
    return { text: value, start: selectionStart, end: selectionEnd };
  }

  /** @param {import("./indentation.js").Edit | null} edit @param {Event} event */
  #apply(edit, event) {
    if (!edit) return;
    event.preventDefault();
    if (edit.insert === this.#box.value.slice(edit.from, edit.to)) return;
    this.#box.focus();
    this.#box.setSelectionRange(edit.from, edit.to);
    // Deprecated, and still the only way to edit that Undo remembers.
    document.execCommand(edit.insert ? "insertText" : "delete", false, edit.insert);
    this.#box.setSelectionRange(...edit.select);
  }
}
