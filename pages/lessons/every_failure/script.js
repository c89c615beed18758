// The fault grid's keys.

import { findAll, setHtml } from "../../widgets/js/dom.js";

/** A grid of links is one tab stop, with arrow keys inside. @type {import("../../widgets/js/views.js").Kind} */
function faultGrid(element, { html, columns }) {
  if (!setHtml(element, html)) return;
  const cells = findAll(element, "td a");
  /** @type {Record<string, number>} */
  const steps = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -columns, ArrowDown: columns };
  cells.forEach((cell, index) => {
    cell.tabIndex = index ? -1 : 0;
    cell.onfocus = () => {
      for (const other of cells) other.tabIndex = other === cell ? 0 : -1;
    };
    cell.onkeydown = (event) => {
      if (!(event.key in steps) || event.altKey || event.metaKey) return;
      event.preventDefault();
      cells[index + steps[event.key]]?.focus();
    };
  });
}

export const kinds = { faultGrid };
