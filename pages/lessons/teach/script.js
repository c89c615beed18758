// The talk's editor. Each change is saved at once, and the server is then asked for its verdict.

import { printTalk } from "../../classroom/deck.js";
import { shelf } from "../../classroom/own-talk.js";
import { nameOf } from "../../classroom/shelf.js";
import { follow } from "../../widgets/js/clicks.js";
import { find, findAll, inputs, on, setHtml } from "../../widgets/js/dom.js";
import { saveFile } from "../../widgets/js/paper.js";
import { store } from "../../widgets/js/state.js";
import { objectIn, slot } from "../../widgets/js/storage.js";
import { following, viewNamed } from "../../widgets/js/views.js";
import { label, rowFor, typedIn } from "./rows.js";

/**
 * @typedef {import("../../classroom/shelf.js").Cue} Cue
 * @typedef {import("../../classroom/shelf.js").Talk} Talk
 * @typedef {{talk: Talk, links: string[]}} Ready
 * @typedef {Ready & {revision: string, problem: string, by_cue: Record<string, string>, file: string}} Verdict
 */

const KEY = "my-talk";
const TYPING_PAUSE_MS = 400;
const bin = slot("sessionStorage", "did-it-happen:deleted-cues");

/** @type {Verdict | null} */
let verdict = null;
/** A cue that was only just added is not yet scolded for being unfinished. */
let unfinishedId = "";
let listedRevision = "";
let lastUpload = "";
let mostCues = 0;
let typing = 0;

/** @returns {Array<{cue: Cue, index: number}>} */
const deleted = () => objectIn(bin).cues ?? [];
const keepDeleted = (/** @type {object[]} */ cues) => bin.write(JSON.stringify({ cues }));
const editor = () => /** @type {HTMLElement} */ (viewNamed(KEY));
const rows = () => findAll(editor(), ".cue-row");

/** @param {Ready} ready @param {boolean} withNotes */
function print({ talk, links }, withNotes) {
  const cues = talk.cue.map((cue, index) => {
    return { href: links[index], title: nameOf(cue), notes: cue.notes ?? "" };
  });
  printTalk({ title: talk.title, cues }, withNotes);
}

function askForAVerdict() {
  const action = `${shelf.revision} ${JSON.stringify(shelf.talk)}`;
  store.draft({ view: KEY, control: KEY, action, expects: {} });
  clearTimeout(typing);
  typing = setTimeout(() => store.commit(), TYPING_PAUSE_MS);
}

function showTheVerdict() {
  const mistakes = verdict?.revision === shelf.revision ? verdict.by_cue : null;
  find(editor(), "[data-unsaved]").hidden = shelf.isSaved;
  if (!mistakes) return;
  if (!verdict?.problem) find(editor(), "[data-problem]").hidden = true;
  for (const [index, row] of rows().entries()) {
    const note = find(row, "[data-mistake]");
    note.textContent = mistakes[index + 1] ?? "";
    note.hidden = !note.textContent || row.dataset.id === unfinishedId;
  }
}

function list() {
  const [element, { talk, setAside }] = [editor(), shelf];
  const open = rows().flatMap((row) => (row.querySelector("[open]") ? [row.dataset.id] : []));
  const drawn = talk.cue.map((cue, index) => rowFor(element, cue, index));
  for (const row of drawn)
    find(row, "details").toggleAttribute("open", open.includes(row.dataset.id));
  find(element, ".cue-list").replaceChildren(...drawn);
  inputs(element, "[name=talk-title]")[0].value = talk.title;
  for (const part of findAll(element, "[data-needs-cues]")) part.hidden = !drawn.length;
  find(element, "[data-empty]").hidden = drawn.length > 0;
  find(element, "[data-problem]").hidden = true;
  find(element, "[data-do=undo]").hidden = !deleted().length;
  find(element, "[data-set-aside]").replaceChildren(...setAside.map(buttonToBringBack));
  listedRevision = shelf.revision;
  askForAVerdict();
  showTheVerdict();
}

/** @param {Talk} talk @param {number} index */
function buttonToBringBack({ title, cue }, index) {
  const button = document.createElement("button");
  Object.assign(button, { type: "button", className: "button small" });
  Object.assign(button.dataset, { do: "bringBack", index });
  button.textContent = `Bring back “${title || "My talk"}” (${counted(cue)})`;
  return button;
}

/** @param {Cue[]} cues */
const counted = ({ length }) => `${length} ${length === 1 ? "cue" : "cues"}`;

/** @param {string} news */
function say(news) {
  find(editor(), "[data-news]").textContent = news;
}

/** @param {Talk} talk */
function replaceWith(talk) {
  const hadOne = shelf.talk.cue.length > 0;
  shelf.replace(talk);
  keepDeleted([]);
  find(editor(), ".cue-list").replaceChildren();
  list();
  const kept = hadOne ? " The one before it is set aside, at the foot of the page." : "";
  say(`Your talk now has ${counted(talk.cue)}.${kept}`);
  editor().scrollIntoView({ block: "start" });
  find(editor(), talk.cue.length ? "[name=talk-title]" : "[data-do=addText]").focus();
}

/** @param {Cue} cue */
function add(cue) {
  if (shelf.talk.cue.length >= mostCues)
    return say(`A talk may have ${mostCues} cues, and no more.`);
  const number = shelf.add(cue);
  unfinishedId = shelf.talk.cue[number - 1].id ?? "";
  list();
  const row = rows()[number - 1];
  find(row, "details").toggleAttribute("open", true);
  find(row, "input").focus();
  row.scrollIntoView({ block: "nearest" });
  say(`Added cue ${number}.`);
}

/** @param {number} index @param {number} by @param {string} button */
function move(index, by, button) {
  const to = index + by;
  if (!shelf.talk.cue[to]) return;
  shelf.edit(({ cue }) => cue.splice(to, 0, ...cue.splice(index, 1)));
  list();
  find(rows()[to], `[data-do=${button}]`).focus();
  say(`Moved cue ${index + 1} to place ${to + 1}.`);
}

/** @param {number} index */
function remove(index) {
  const gone = shelf.talk.cue[index];
  keepDeleted([...deleted(), { cue: gone, index }]);
  shelf.edit(({ cue }) => cue.splice(index, 1));
  list();
  const nearest = rows()[index] ?? rows().at(-1);
  (nearest ? find(nearest, "[data-do=remove]") : find(editor(), "[data-do=undo]")).focus();
  say(`Deleted “${nameOf(gone)}”.`);
}

function undo() {
  const last = deleted().at(-1);
  if (!last) return;
  keepDeleted(deleted().slice(0, -1));
  shelf.edit(({ cue }) => cue.splice(last.index, 0, last.cue));
  list();
  rows()[last.index]?.querySelector("summary")?.focus();
  say(`Brought back “${nameOf(last.cue)}”.`);
}

/** Only a talk with no mistake leaves the editor. @param {(sound: Verdict) => void} use */
function onceJudged(use) {
  unfinishedId = "";
  if (verdict?.revision !== shelf.revision) askForAVerdict();
  store.later(() => {
    if (!viewNamed(KEY)) return;
    if (verdict?.revision !== shelf.revision) return onceJudged(use);
    if (!verdict.problem) return use(verdict);
    showTheVerdict();
    const problem = find(editor(), "[data-problem]");
    Object.assign(problem, { hidden: false, textContent: verdict.problem });
    problem.scrollIntoView({ block: "nearest" });
  });
}

/** @param {Verdict} sound */
function download({ talk, file }) {
  const name =
    talk.title
      .toLowerCase()
      .match(/[\p{L}\p{M}\p{N}]+/gu)
      ?.join("-") ?? "talk";
  saveFile(`${name}.toml`, new Blob([file], { type: "application/toml" }));
}

/** By the button's `data-do`. Each gets the index of its row. @type {Record<string, (index: number) => void>} */
const ACTIONS = {
  show: (index) => onceJudged(({ links }) => follow(links[index])),
  start: () => onceJudged(({ links }) => follow(links[0])),
  download: () => onceJudged(download),
  print: () => onceJudged((sound) => print(sound, false)),
  printNotes: () => onceJudged((sound) => print(sound, true)),
  addText: () => add({ text: "" }),
  addPoll: () => add({ poll: "", options: [] }),
  addLink: () => add({ link: "" }),
  askAgain(index) {
    const { poll, options, answer } = shelf.talk.cue[index];
    add({ poll, options, answer });
  },
  up: (index) => move(index, -1, "up"),
  down: (index) => move(index, 1, "down"),
  remove,
  undo,
  clear: () => replaceWith({ title: "", cue: [] }),
  bringBack: (index) => replaceWith(shelf.setAside[index]),
};

/** @param {Event} event */
function keepWhatWasTyped(event) {
  const row = on(event, ".cue-row");
  shelf.edit((talk) => {
    talk.title = inputs(editor(), "[name=talk-title]")[0].value;
    if (!row) return;
    const cue = Object.assign(talk.cue[Number(row.dataset.index)], typedIn(row));
    label(row, cue);
  });
  listedRevision = shelf.revision;
  askForAVerdict();
  showTheVerdict();
}

/** @type {import("../../widgets/js/views.js").Kind} */
function talkEditor(element, data) {
  verdict = data.verdict ?? verdict;
  mostCues = data.most_cues;
  if (setHtml(element, data.html)) list();
  if (data.uploaded && data.uploaded.id !== lastUpload) {
    lastUpload = data.uploaded.id;
    replaceWith(data.uploaded.talk);
  }
  showTheVerdict();
  element.oninput = keepWhatWasTyped;
  element.onkeydown = (event) => {
    if (event.repeat && event.key === "Enter" && on(event, "button")) event.preventDefault();
  };
  element.onsubmit = (event) => event.preventDefault();
  element.onclick = (event) => {
    const action = on(event, "[data-do]")?.dataset.do;
    // After a delete, the next row's button is under the pointer and has the focus.
    if (action === "remove" && event.detail > 1) return;
    if (action) ACTIONS[action](Number(on(event, "[data-index]")?.dataset.index));
  };
  // Another window may have added to it.
  following(element, () => element.isConnected && listedRevision !== shelf.revision && list());
}

/** @param {HTMLElement} element @param {{html: string, talks: Record<string, Ready>}} data */
function readyMade(element, { html, talks }) {
  setHtml(element, html);
  element.onclick = (event) => {
    const action = on(event, "[data-do]")?.dataset.do;
    const ready = talks[on(event, "[data-route]")?.dataset.route ?? ""];
    if (action === "copy") replaceWith(ready.talk);
    else if (action) print(ready, action === "printNotes");
  };
}

export const kinds = { readyMade, talkEditor };
