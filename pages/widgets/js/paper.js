// What leaves the browser: sheets for the printer, and files.

import { find } from "./dom.js";

/**
 * Covers the page with a preview. While it is open, the browser prints it and nothing else.
 * @param {string} title The browser names a PDF after it.
 * @returns {HTMLElement} Where the sheets go.
 */
export function openPaper(title) {
  const paper = document.body.appendChild(document.createElement("dialog"));
  const pageTitle = document.title;
  paper.className = "view paper";
  paper.ariaLabel = document.title = title;
  paper.innerHTML = `<form method="dialog" class="paper-tools">
    <span role="status">Choose “Save as PDF” in the print window to keep a copy.</span>
    <button type="button" class="button primary" data-print>Print</button>
    <button class="button">Close</button>
  </form><div class="sheets"></div>`;
  find(paper, "[data-print]").onclick = () => print();
  paper.onclose = () => {
    paper.remove();
    document.title = pageTitle;
  };
  paper.showModal();
  return find(paper, ".sheets");
}

/** @param {string} name @param {Blob} content */
export function saveFile(name, content) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(content);
  link.download = name;
  link.click();
  URL.revokeObjectURL(link.href);
}

/**
 * A web page in one file, which looks as its content does on paper and needs no network.
 * @param {string} title
 * @param {Node[]} content
 */
export function standalonePage(title, ...content) {
  const page = document.implementation.createHTMLDocument(title);
  page.documentElement.lang = "en";
  page.head.insertAdjacentHTML(
    "afterbegin",
    '<meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">',
  );
  page.body.className = "view paper-file";
  page.body.append(...content);
  // Only the app's own styles stand in the page. A linked sheet may refuse to be read.
  const used = [...document.styleSheets]
    .flatMap((styles) => (styles.href ? [] : [...styles.cssRules]))
    .filter((rule) => rule instanceof CSSStyleRule)
    .filter(({ selectorText }) => /\.(view|paper-file)\b/.test(selectorText))
    .filter(({ selectorText }) => page.querySelector(selectorText));
  const styles = page.head.appendChild(page.createElement("style"));
  styles.textContent = used.map((rule) => rule.cssText).join("\n");
  return new Blob([`<!doctype html>\n${page.documentElement.outerHTML}\n`], { type: "text/html" });
}
