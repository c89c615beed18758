import assert from "node:assert/strict";
import { test } from "node:test";
import { Trail } from "../../pages/widgets/js/trail.js";

/** @param {string | null} text */
function slotWith(text = null) {
  return {
    read: () => text,
    write(/** @type {string} */ written) {
      text = written;
      return true;
    },
  };
}

const at = (/** @type {string} */ page) => ({ page, href: `./${page}`, name: page, question: "?" });
const earlier = (/** @type {Trail} */ trail) => trail.earlier.map(({ page }) => page).join("");

/** @param {string} pages */
function walked(pages, slot = slotWith()) {
  const trail = new Trail(slot);
  for (const page of pages) trail.arrive(at(page), "onward");
  return trail;
}

test("a choice on one page adds nothing, and a link to an earlier page does", () => {
  assert.equal(earlier(walked("abba")), "ba");
});

test("the browser's Back shortens the trail, and its Forward lengthens it", () => {
  const trail = walked("abc");
  trail.arrive(at("b"), "history");
  assert.equal(earlier(trail), "a");
  trail.arrive(at("c"), "history");
  assert.equal(earlier(trail), "ba");
});

test("a reload keeps the trail, and a link from outside starts another", () => {
  const slot = slotWith();
  walked("abc", slot);
  assert.equal(earlier(walked("c", slot)), "ba");
  assert.equal(earlier(walked("d", slot)), "");
});

test("a damaged trail is dropped", () => {
  const elsewhere = JSON.stringify({ pages: [{ ...at("a"), href: "elsewhere" }, at("b")] });
  for (const text of ["{", '{"pages":3}', '{"pages":[null]}', elsewhere]) {
    assert.equal(earlier(walked("b", slotWith(text))), "");
  }
});
