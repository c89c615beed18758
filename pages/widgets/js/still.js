// The page as it stands, for showing where no script runs: on paper, or in a picture.

import { findAll, inputs, root } from "./dom.js";

const AT_REST = "*, ::before, ::after { animation: none !important; transition: none !important }";

/** A clone of the whole page, without its head. Each animation is at its end. */
export function stillPage() {
  const page = /** @type {HTMLElement} */ (root.cloneNode());
  page.append(document.body.cloneNode(true));
  // What a visitor has set is in properties, which HTML does not hold.
  for (const input of inputs(page, "input")) {
    input.defaultValue = input.value;
    input.defaultChecked = input.checked;
  }
  for (const box of inputs(page, "textarea")) box.textContent = box.value;
  const options = [...document.body.querySelectorAll("option")];
  for (const [index, option] of page.querySelectorAll("option").entries()) {
    option.defaultSelected = options[index].selected;
  }
  for (const gone of findAll(page, "script, noscript, iframe, dialog, .stage > [inert]")) {
    gone.remove();
  }
  return page;
}

/** The page's styles for a screen, except those that it links to. */
export function stillStyles() {
  const sheets = [...document.styleSheets].filter((sheet) => !sheet.href);
  // The source, where there is one: a parsed rule forgets a shorthand that holds a variable.
  const texts = sheets.map((sheet) => sheet.ownerNode?.textContent || rulesOf(sheet));
  return [...texts, AT_REST].join("\n").replaceAll("@media print", "@media not all");
}

/** @param {CSSStyleSheet} sheet */
function rulesOf(sheet) {
  return [...sheet.cssRules].map((rule) => rule.cssText).join("\n");
}
