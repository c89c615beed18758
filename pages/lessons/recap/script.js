// A student's record is put together here, so that their name, bets and code need not be sent.

import { find, findAll, inputs, on, setHtml } from "../../widgets/js/dom.js";
import { openPaper, saveFile, standalonePage } from "../../widgets/js/paper.js";
import { only } from "../../widgets/js/place.js";
import { work } from "../../widgets/js/progress.js";
import { store } from "../../widgets/js/state.js";
import { following, viewNamed } from "../../widgets/js/views.js";
import { isEmpty, NOTE, sections, sheet, VERSION } from "./record.js";

/**
 * @typedef {import("./record.js").OwnRecord} OwnRecord
 * @typedef {Pick<OwnRecord, "game" | "quiz"> & {of: string}} Scores Python's, and what they are of.
 * @typedef {{key: string, html: string, scores: Scores | null, exercises: string[], grades: import("./record.js").Grades}} Data
 */

const TOO_LONG = 1000; // for any link parameter, so a damaged one need not travel whole
const WAITING = /** @type {const} */ ({ status: "waiting" });
/** Neither saved nor sent, since the next student may use the same browser. */
let name = "";
/** @type {Scores | null} */
let scored = null;

/** All that the server is told. */
function toScore() {
  /** @param {string} page @param {string[]} names */
  function saved(page, names) {
    const entries = Object.entries(only(work.saved.pages[page] ?? {}, names));
    return Object.fromEntries(entries.map(([key, value]) => [key, value.slice(0, TOO_LONG)]));
  }
  const game = saved("your-call", ["scenario", "seed", "choices"]);
  return JSON.stringify({ game, quiz: saved("recap", ["answers"]) });
}

/** @param {string[]} exercises @returns {OwnRecord} */
function recordNow(exercises) {
  const { bets, code } = work.saved;
  const { game, quiz } = scored?.of === toScore() ? scored : { game: WAITING, quiz: WAITING };
  return {
    version: VERSION,
    note: NOTE,
    name: name.trim(),
    date: new Date().toLocaleDateString("sv"), // Swedish dates are year-month-day
    damaged: work.wasDamaged,
    bets: bets.map(({ id, question, label, won }) => ({ id, question, label, won: won === true })),
    game,
    quiz,
    code: exercises.map((exercise) => ({
      exercise,
      source: code[exercise]?.source ?? null,
      passed: code[exercise]?.passed === true,
    })),
  };
}

/** @param {OwnRecord} record */
function titleOf(record) {
  return ["Did It Happen - record", record.name].filter(Boolean).join(" - ");
}

/** @param {OwnRecord} record @param {Data["grades"]} grades */
function download(record, grades) {
  const data = Object.assign(document.createElement("script"), {
    type: "application/json",
    id: "record",
    // With no "<" left in it, nothing that a student wrote can end the element.
    text: JSON.stringify(record, null, 1).replaceAll("<", "\\u003c"),
  });
  const words = record.name.match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
  const file = standalonePage(titleOf(record), sheet(record, grades), data);
  saveFile(`${["record", ...words].join("-")}.html`, file);
}

/** @param {HTMLElement} element @param {Data} data */
function ownRecord(element, { key, html, scores, exercises, grades }) {
  setHtml(element, html);
  scored = scores ?? scored;
  const [box] = inputs(element, "input");
  let drawn = "";

  function askForScores() {
    const saved = toScore();
    const question = `${store.answer?.visit} ${saved}`;
    if (scored?.of === saved || store.waitingFor || store.moving) return;
    if (element.dataset.asked === question) return;
    element.dataset.asked = question;
    store.actFirst(key, saved);
  }

  function draw() {
    const record = recordNow(exercises);
    const isWaiting = record.game.status === "waiting";
    // A saved quiz is about to be reopened, and that goes first.
    if (isWaiting) queueMicrotask(askForScores);
    for (const button of findAll(element, "button")) {
      button.toggleAttribute("disabled", isEmpty(record) || (isWaiting && store.online));
    }
    const state = JSON.stringify({ ...record, name: "" });
    if (state === drawn) return;
    drawn = state;
    find(element, "[data-empty]").hidden = !isEmpty(record);
    const links = new Map(work.saved.bets.map(({ id, href }) => [id, href]));
    find(element, "[data-sections]").replaceChildren(sections(record, grades, links));
  }

  find(element, "[data-note]").textContent = NOTE;
  if (box.value !== name) box.value = name;
  box.oninput = () => {
    name = box.value;
  };
  find(element, "[data-print-record]").onclick = () => {
    const record = recordNow(exercises);
    openPaper(titleOf(record)).append(sheet(record, grades));
  };
  find(element, "[data-download-record]").onclick = () => download(recordNow(exercises), grades);
  following(element, draw);
}

// A link scrolls to the tab that it opens, but this one may be open already.
addEventListener("click", (event) => {
  if (on(event, "[data-to-record]")) viewNamed("record")?.scrollIntoView();
});

export const kinds = { ownRecord };
