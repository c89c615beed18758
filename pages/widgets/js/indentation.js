// What Tab, Enter and Backspace do to Python. Each gives an edit, and has no I/O.

const WIDTH = 4;

/**
 * @typedef {{text: string, start: number, end: number}} Box With its selection.
 * @typedef {{from: number, to: number, insert: string, select: [number, number]}} Edit
 */

/** @param {Box} box */
function beforeTheCaret({ text, start }) {
  return text.slice(text.slice(0, start).lastIndexOf("\n") + 1, start);
}

/** @param {number} from @param {number} to @param {string} insert @returns {Edit} */
function typed(from, to, insert) {
  return { from, to, insert, select: [from + insert.length, from + insert.length] };
}

/** Moves each selected line to its next stop. @param {Box} box @param {number} direction @returns {Edit} */
export function indent(box, direction) {
  const { text, start, end } = box;
  const from = start - beforeTheCaret(box).length;
  // A selection that ends at the start of a line does not hold that line.
  const last = end > start && text[end - 1] === "\n" ? end - 1 : end;
  const to = `${text}\n`.indexOf("\n", last);
  const move = (/** @type {string} */ line) =>
    line.replace(/^[ \t]*/, (margin) => {
      const stops = margin.replaceAll("\t", " ".repeat(WIDTH)).length / WIDTH;
      const next = direction > 0 ? Math.floor(stops) + 1 : Math.max(Math.ceil(stops) - 1, 0);
      return " ".repeat(next * WIDTH);
    });
  const insert = text.slice(from, to).split("\n").map(move).join("\n");
  const caret = Math.max(from, start + insert.length - (to - from));
  return {
    from,
    to,
    insert,
    select: start === end ? [caret, caret] : [from, from + insert.length],
  };
}

/** As deep as this line, and deeper after a colon or an open bracket. @param {Box} box */
export function newLine(box) {
  const before = beforeTheCaret(box);
  const margin = before.replace(/\S.*/, "");
  const opens = /[:([{]\s*$/.test(before.replace(/#.*/, ""));
  return typed(box.start, box.end, `\n${margin}${opens ? " ".repeat(WIDTH) : ""}`);
}

/** In a margin it goes back one stop. Elsewhere the browser knows best. @param {Box} box */
export function backspace(box) {
  const before = beforeTheCaret(box);
  if (box.start !== box.end || !/^ +$/.test(before)) return null;
  return typed(box.start - (before.length % WIDTH || WIDTH), box.start, "");
}
