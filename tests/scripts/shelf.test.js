import assert from "node:assert/strict";
import { test } from "node:test";
import { MOST_SET_ASIDE, Shelf } from "../../pages/classroom/shelf.js";

function shelfWith(text) {
  let ids = 0;
  function write(saved) {
    text = saved;
    return true;
  }
  const slot = { read: () => text, write };
  return { shelf: new Shelf(slot, () => `id${++ids}`), slot };
}
const talk = (title) => ({ title, cue: [{ text: "Hello" }] });

test("a replaced talk is set aside once, however often it is replaced", () => {
  const { shelf } = shelfWith(null);
  for (const title of ["mine", "ours", "ours", "other", "ours"]) shelf.replace(talk(title));
  assert.deepEqual(shelf.setAside, [talk("other"), talk("mine")]);
  for (let number = 0; number < 20; number++) shelf.replace(talk(String(number)));
  assert.equal(shelf.setAside.length, MOST_SET_ASIDE);
});

test("whatever is whole in a damaged copy is kept", () => {
  const cue = [null, { text: "Hello", notes: 3 }, { poll: "Why?", options: ["a", 2] }];
  const { shelf } = shelfWith(JSON.stringify({ version: 1, talk: { cue }, setAside: 7 }));
  assert.deepEqual(shelf.talk.cue, [{ text: "Hello" }, { poll: "Why?", options: ["a"] }]);
  assert.deepEqual([shelf.setAside, shelf.revision], [[], "1"]);
});

test("a later release's copy is left untouched, and the page is told", () => {
  const newer = JSON.stringify({ version: 2, talks: [] });
  const { shelf, slot } = shelfWith(newer);
  assert.equal(shelf.add({ text: "Hello" }), 1);
  assert.deepEqual([slot.read(), shelf.isSaved], [newer, false]);
});

test("each change is a new revision, and an empty talk has none", () => {
  const { shelf } = shelfWith("not JSON");
  const revisions = [shelf.revision];
  for (const text of ["one", "two"]) {
    shelf.add({ text });
    revisions.push(shelf.revision);
  }
  assert.deepEqual([revisions[0], new Set(revisions).size], ["", 3]);
});
