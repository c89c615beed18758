// “Save picture” in Share: the stage or the bars as a PNG, for other people's slides.
//
// The browser draws the page's own HTML and styles inside an SVG image.

import { find, findAll, on } from "./dom.js";
import { saveFile } from "./paper.js";
import { store } from "./state.js";
import { stillPage, stillStyles } from "./still.js";
import { pageColour } from "./streamlit.js";

const LABEL = "Save picture";
const SUBJECTS = "[data-testid=stage], .bars";
const MARGIN = 12;
const LEAST_SCALE = 2;
const LEAST_WIDTH = 1920; // so that a phone's picture also fills a slide
// Letters that are fitted to a screen's pixels stand unevenly once they are enlarged.
const EVEN_LETTERS = "* { text-rendering: geometricPrecision }";
const NOT_XML = /[^\t\n\r -\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/gu;

/** Of those that are drawn, the nearest to the middle of the window. @returns {HTMLElement | undefined} */
function subjectOnShow() {
  const offCentre = (/** @type {HTMLElement} */ element) => {
    const { top, bottom } = element.getBoundingClientRect();
    return Math.abs(top + bottom - innerHeight);
  };
  return findAll(document, SUBJECTS)
    .filter((element) => element.checkVisibility({ visibilityProperty: true }))
    .sort((one, other) => offCentre(one) - offCentre(other))[0];
}

/** The page with only this in it, at the top left. Its ancestors still pass down their styles. @param {HTMLElement} subject */
function pageWithOnly(subject) {
  subject.toggleAttribute("data-pictured", true);
  const page = stillPage();
  subject.toggleAttribute("data-pictured", false);
  let clone = find(page, "[data-pictured]");
  const { width, height } = subject.getBoundingClientRect();
  clone.style.cssText += `position: absolute; margin: 0; inset: ${MARGIN}px auto auto ${MARGIN}px;
    width: ${width}px; height: ${height}px`;
  for (let real = subject.parentElement; real && clone.parentElement; real = real.parentElement) {
    for (const other of findAll(clone.parentElement, ":scope > :not(.drawings)")) {
      if (other !== clone) other.style.setProperty("display", "none", "important");
    }
    clone = clone.parentElement;
    const isContainer = getComputedStyle(real).containerType !== "normal";
    clone.style.cssText += isContainer
      ? `position: static; margin: 0; width: ${real.offsetWidth}px`
      : "display: contents !important";
  }
  for (const button of findAll(page, ".bars :is(.add, .remove)")) button.style.opacity = "0";
  return page;
}

/** An image may load nothing, so the fonts in use go inside it. */
async function embeddedFonts() {
  const nameOf = (/** @type {string[]} */ ...parts) => parts.join().replaceAll('"', "");
  const loaded = [...document.fonts].filter((font) => font.status === "loaded");
  const inUse = loaded.map((font) => nameOf(font.family, font.style));
  const rules = [...document.styleSheets]
    .filter((sheet) => sheet.href?.startsWith(origin))
    .flatMap((sheet) => [...sheet.cssRules])
    .filter((rule) => rule instanceof CSSFontFaceRule)
    .filter(({ style }) =>
      inUse.includes(
        nameOf(style.getPropertyValue("font-family"), style.getPropertyValue("font-style")),
      ),
    );
  return (await Promise.all(rules.map(withItsFile))).join("\n");
}

/** @param {CSSFontFaceRule} rule */
async function withItsFile({ cssText, parentStyleSheet }) {
  const path = cssText.match(/url\("(.+?)"\)/)?.[1] ?? "";
  const response = await fetch(new URL(path, parentStyleSheet?.href ?? location.href));
  const reader = new FileReader();
  reader.readAsDataURL(await response.blob());
  await new Promise((read) => reader.addEventListener("loadend", read));
  return cssText.replace(path, String(reader.result));
}

/** As large as the window, on which the styles depend. @param {HTMLElement} page @param {string} styles @param {number} leastHeight */
async function imageOf(page, styles, leastHeight) {
  const part = (/** @type {string} */ name) =>
    document.createElementNS("http://www.w3.org/2000/svg", name);
  const [svg, style, holder] = ["svg", "style", "foreignObject"].map(part);
  // The image's root takes the place of the page's, for rem and :root.
  Object.assign(svg.dataset, page.dataset);
  svg.style.fontSize = getComputedStyle(document.documentElement).fontSize;
  for (const box of [svg, holder]) {
    box.setAttribute("width", String(innerWidth));
    box.setAttribute("height", String(Math.max(innerHeight, leastHeight)));
  }
  style.textContent = styles + EVEN_LETTERS;
  holder.append(page);
  svg.append(style, holder);
  const source = new XMLSerializer().serializeToString(svg).replace(NOT_XML, "");
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(source)}`;
  await image.decode();
  return image;
}

/** @param {HTMLElement} subject @returns {Promise<Blob>} */
async function pictureOf(subject) {
  const [width, height] = [subject.offsetWidth, subject.offsetHeight].map(
    (side) => side + 2 * MARGIN,
  );
  const page = pageWithOnly(subject);
  const image = await imageOf(page, (await embeddedFonts()) + stillStyles(), height);
  const scale = Math.max(LEAST_SCALE, Math.ceil(LEAST_WIDTH / width));
  const canvas = new OffscreenCanvas(width * scale, height * scale);
  const pen = /** @type {OffscreenCanvasRenderingContext2D} */ (canvas.getContext("2d"));
  pen.scale(scale, scale);
  pen.fillStyle = pageColour();
  pen.fillRect(0, 0, width, height);
  pen.drawImage(image, 0, 0);
  return canvas.convertToBlob();
}

/** @param {HTMLElement} subject */
function fileName(subject) {
  const { page, parameters } = store.place;
  const kind = subject.matches(".bars") ? "bars" : "stage";
  return `${["did-it-happen", page, kind, parameters.step].filter(Boolean).join("-")}.png`;
}

// A dialog takes the focus as it opens.
addEventListener("focusin", (event) => {
  const dialog = on(event, "dialog.share");
  if (!dialog) return;
  const button = find(dialog, "[data-save-picture]");
  button.hidden = !subjectOnShow();
  if (event.target !== button) button.textContent = LABEL;
});

addEventListener("click", async (event) => {
  const button = on(event, "[data-save-picture]");
  const subject = button && subjectOnShow();
  if (!subject) return;
  try {
    saveFile(fileName(subject), await pictureOf(subject));
    button.textContent = LABEL;
  } catch {
    button.textContent = "Not saved. Try again";
  }
});
