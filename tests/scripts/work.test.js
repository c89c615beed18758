import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { Work } from "../../pages/widgets/js/work.js";

const SAMPLE = readFileSync(new URL("saved-work-1.json", import.meta.url), "utf8");
const { version, ...SAVED } = JSON.parse(SAMPLE);
const [BET] = SAVED.bets;

function slotWith(text) {
  const slot = { text, read: () => slot.text };
  slot.write = (written) => {
    slot.text = written;
    return true;
  };
  return slot;
}

test("version 1 opens whole, and is written back as it was", () => {
  const slot = slotWith(SAMPLE);
  const work = new Work(slot);
  assert.deepEqual(work.saved, SAVED);
  work.save({});
  assert.deepEqual(JSON.parse(slot.text), { version, ...SAVED });
});

test("only the first answer to a bet counts", () => {
  const work = new Work(slotWith(SAMPLE));
  work.placeBet({ ...BET, option: "flatter", won: false });
  assert.deepEqual(work.saved.bets, [BET]);
});

test("two tabs add to each other's work", () => {
  const slot = slotWith(null);
  const [one, other] = [new Work(slot), new Work(slot)];
  one.placeBet(BET);
  other.keepPage("recap", { answers: "a" });
  assert.deepEqual(one.saved, { bets: [BET], pages: { recap: { answers: "a" } }, place: null });
});

for (const damaged of ["", "{", "null", "7", '"text"', "[1]", '{"bets":7,"pages":7,"place":7}']) {
  test(`${damaged || "an empty text"} opens as no work`, () => {
    assert.deepEqual(new Work(slotWith(damaged)).saved, { bets: [], pages: {}, place: null });
  });
}

test("what is whole in a damaged copy is kept, and no link leads out of the course", () => {
  const bets = [null, { ...BET, href: "javascript:alert(1)" }, BET, { id: 7 }];
  const pages = { ...SAVED.pages, mcp: { apps: 4 }, audit: null };
  const place = { name: "Elsewhere", href: ".//example.org" };
  const work = new Work(slotWith(JSON.stringify({ version, bets, pages, place })));
  assert.deepEqual(work.saved, { ...SAVED, place: null });
});

test("a later release's copy is left as it is", () => {
  const slot = slotWith('{"version":2,"wagers":[]}');
  const work = new Work(slot);
  work.placeBet(BET);
  assert.deepEqual(
    [slot.text, work.saved.bets, work.isSaved],
    ['{"version":2,"wagers":[]}', [BET], false],
  );
});

test("what is erased can be put back", () => {
  const work = new Work(slotWith(SAMPLE));
  const erased = work.erase();
  assert.deepEqual(work.saved.bets, []);
  work.save(erased);
  assert.deepEqual(work.saved, SAVED);
});
