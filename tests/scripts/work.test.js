import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { Work } from "../../pages/widgets/js/work.js";

const sample = (number) =>
  readFileSync(new URL(`saved-work-${number}.json`, import.meta.url), "utf8");
const SAMPLE = sample(2);
const NOTHING = { bets: [], pages: {}, place: null, code: {} };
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

test("version 1 opens whole, and keeps it all when code is added", () => {
  const slot = slotWith(sample(1));
  const work = new Work(slot);
  assert.deepEqual({ version: 1, ...work.saved }, { ...JSON.parse(sample(1)), code: {} });
  work.keepCode("gate", SAVED.code.gate);
  const code = { gate: SAVED.code.gate };
  assert.deepEqual(JSON.parse(slot.text), { ...JSON.parse(sample(1)), version: 2, code });
});

test("version 2 opens whole, and is written back as it was", () => {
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
  assert.deepEqual(one.saved, { ...NOTHING, bets: [BET], pages: { recap: { answers: "a" } } });
});

for (const damaged of ["", "{", "null", "7", '"text"', "[1]", '{"bets":7,"pages":7,"code":7}']) {
  test(`${damaged || "an empty text"} opens as no work`, () => {
    assert.deepEqual(new Work(slotWith(damaged)).saved, NOTHING);
  });
}

test("what is whole in a damaged copy is kept, and no link leads out of the course", () => {
  const bets = [null, { ...BET, href: "javascript:alert(1)" }, BET, { id: 7 }];
  const pages = { ...SAVED.pages, mcp: { apps: 4 }, audit: null };
  const place = { name: "Elsewhere", href: ".//example.org" };
  const code = { ...SAVED.code, softmax: { source: 7 }, other: null };
  const work = new Work(slotWith(JSON.stringify({ version, bets, pages, place, code })));
  assert.deepEqual(work.saved, { ...SAVED, place: null });
});

test("a later release's copy is left as it is", () => {
  const slot = slotWith('{"version":3,"wagers":[]}');
  const work = new Work(slot);
  work.placeBet(BET);
  assert.deepEqual(
    [slot.text, work.saved.bets, work.isSaved],
    ['{"version":3,"wagers":[]}', [BET], false],
  );
});

test("what is erased can be put back", () => {
  const work = new Work(slotWith(SAMPLE));
  const erased = work.erase();
  assert.deepEqual(work.saved.bets, []);
  work.save(erased);
  assert.deepEqual(work.saved, SAVED);
});
