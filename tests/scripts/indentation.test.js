import assert from "node:assert/strict";
import { test } from "node:test";
import { backspace, indent, newLine } from "../../pages/widgets/js/indentation.js";

const outdent = (box) => indent(box, -1);
const tab = (box) => indent(box, 1);

/** One | is the caret, and two are the ends of a selection. */
function after(key, marked) {
  const text = marked.replaceAll("|", "");
  const start = marked.indexOf("|");
  const edit = key({ text, start, end: Math.max(start, marked.lastIndexOf("|") - 1) });
  if (!edit) return null;
  const edited = text.slice(0, edit.from) + edit.insert + text.slice(edit.to);
  const [from, to] = edit.select;
  const selected = from === to ? "" : `${edited.slice(from, to)}|`;
  return `${edited.slice(0, from)}|${selected}${edited.slice(to)}`;
}

for (const [key, before, expected] of [
  [tab, "|", "    |"],
  [tab, "|\na", "    |\na"],
  [tab, "a\n  b|c\nd", "a\n    b|c\nd"],
  [tab, "a|a\n\tb\n|c", "|    aa\n        b|\nc"],
  [outdent, "      a|", "    a|"],
  [outdent, "a\n |   b", "a\n|b"],
  [outdent, "|a\n    b|", "|a\nb|"],
  [newLine, "    a|", "    a\n    |"],
  [newLine, "    if a:  # why|", "    if a:  # why\n        |"],
  [newLine, "a  # note:|", "a  # note:\n|"],
  [newLine, "return (|)", "return (\n    |)"],
  [newLine, "  |  a", "  \n  |  a"],
  [newLine, "a|bc|d", "a\n|d"],
  [backspace, "a\n        |b", "a\n    |b"],
  [backspace, "      |", "    |"],
  [backspace, "    a |", null],
  [backspace, "a\n|", null],
]) {
  test(`${key.name} on ${JSON.stringify(before)}`, () => {
    assert.equal(after(key, before), expected);
  });
}
