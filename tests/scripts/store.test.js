import assert from "node:assert/strict";
import { test } from "node:test";
import { Store } from "../../pages/widgets/js/store.js";

const at = (page, parameters = {}) => ({ page, parameters });
const typed = (text) => ({ view: "bars", control: "A", action: text, expects: { logits: text } });

/** A store that has arrived on /softmax, with a server that answers only when told to. */
function arrived({ gone = [] } = {}) {
  const sent = [];
  let ids = 0;
  const transmit = (intent) => !gone.includes(intent.view) && sent.push({ ...intent }) > 0;
  const store = new Store(at("softmax"), transmit, () => `id${++ids}`);
  let last = { session: "s1", turn: 0, visit: "v1", stamp: "", heard: [], place: at("softmax") };
  function answer(changes = {}) {
    last = { ...last, turn: last.turn + 1, ...changes };
    store.show(last.visit, last.place.parameters.reveal === "0");
    store.hear(last);
    return last;
  }
  function answerTheLatest(changes = {}) {
    const { id, type, place } = sent.at(-1);
    return answer({
      ...(type === "go" ? { visit: id, stamp: id, place } : { heard: [id] }),
      ...changes,
    });
  }
  answer();
  const summary = () => sent.map((intent) => intent.place?.page ?? intent.action);
  return { store, sent, summary, answer, answerTheLatest };
}

test("a draft and a step send nothing", () => {
  const { store, sent } = arrived();
  store.draft(typed("4"));
  store.stepTo("v1", 3);
  assert.deepEqual(sent, []);
  assert.deepEqual(store.place, at("softmax", { step: "3" }));
});

test("an action or a navigation commits the draft first, and waits for its answer", () => {
  const moves = {
    draws: (store) => store.act("tabs", "draws"),
    mcp: (store) => store.go(at("mcp")),
  };
  for (const [name, move] of Object.entries(moves)) {
    const { store, summary, answerTheLatest } = arrived();
    store.draft(typed("4"));
    move(store);
    assert.deepEqual(summary(), ["4"]);
    answerTheLatest();
    assert.deepEqual(summary(), ["4", name]);
  }
});

test("an edit is in the place before the server answers, and the answer replaces it", () => {
  const { store, answerTheLatest } = arrived();
  store.draft(typed("4.0"));
  store.commit();
  assert.deepEqual([store.place.parameters, store.placeIsKnown], [{ logits: "4.0" }, true]);
  answerTheLatest({ place: at("softmax", { logits: "4" }) });
  assert.deepEqual([store.place.parameters, store.isEditing("A")], [{ logits: "4" }, false]);
});

test("edits of one control that are still waiting become the latest", () => {
  const { store, summary, answerTheLatest } = arrived();
  for (const text of ["1", "12", "123"]) {
    store.draft(typed(text));
    store.commit();
  }
  answerTheLatest();
  assert.ok(store.isEditing("A"));
  answerTheLatest();
  assert.deepEqual(summary(), ["1", "123"]);
});

test("a link is read only after the edit before it has been drawn", () => {
  const { store, sent, answerTheLatest } = arrived();
  let drawn = "";
  store.subscribe(() => {
    drawn = store.answer.place.parameters.logits;
  });
  store.draft(typed("4"));
  store.later(() => store.go(at("softmax", { from: drawn })), "bet");
  answerTheLatest({ place: at("softmax", { logits: "4" }) });
  assert.deepEqual(sent.at(-1).place.parameters, { from: "4" });
});

test("two presses go to two pages in order, and one link pressed twice goes once", () => {
  const { store, summary, answerTheLatest } = arrived();
  store.later(() => store.go(at("first")));
  for (const _ of [1, 2]) store.later(() => store.go(at("linked")), "link");
  store.later(() => store.go(at(`after-${store.place.page}`)));
  for (const _ of [1, 2, 3]) answerTheLatest();
  assert.deepEqual([summary(), store.waitingFor], [["first", "linked", "after-linked"], undefined]);
});

test("offline, nothing is sent and the place stays, and then each intent goes once", () => {
  const { store, summary, answerTheLatest } = arrived();
  store.connect(false);
  store.act("header", "reveal");
  store.go(at("mcp"));
  assert.deepEqual([summary(), store.place.page], [[], "softmax"]);
  store.connect(true);
  for (const _ of [1, 2, 3]) answerTheLatest();
  assert.deepEqual([summary(), store.place.page], [["", "reveal", "mcp"], "mcp"]);
});

test("an action that an idle server has missed is sent again under the same id", () => {
  const { store, sent } = arrived();
  store.act("written", "next");
  store.remind(true);
  assert.equal(sent.length, 1);
  store.remind(false);
  assert.deepEqual([sent.length, sent[1].id], [2, sent[0].id]);
});

test("an action whose answer was lost is not sent again once the server names it", () => {
  const { store, sent, summary, answer } = arrived();
  store.act("written", "next");
  store.connect(false);
  store.connect(true);
  answer({ heard: sent.map(({ id }) => id) });
  assert.deepEqual([summary(), store.waitingFor], [["next", ""], undefined]);
});

test("a busy server holds up a press, but not a link", () => {
  const { store, summary } = arrived();
  store.act("written", "finish");
  store.later(() => store.act("written", "rewind"));
  store.remind(true);
  assert.deepEqual(summary(), ["finish"]);
  store.later(() => store.go(at("mcp")), "link");
  store.remind(true);
  store.remind(true);
  assert.deepEqual(summary(), ["finish", "rewind", "mcp"]);
});

test("the old page's answer to a navigation does not end it", () => {
  const { store, sent, answer } = arrived();
  store.go(at("mcp"));
  answer({ visit: "v2", stamp: sent[0].id });
  assert.deepEqual([store.place.page, store.waitingFor.id], ["mcp", sent[0].id]);
});

test("a redraw of the same page does not end a navigation within it", () => {
  const { store, answer } = arrived();
  store.go(at("softmax", { seed: "2" }));
  answer();
  assert.deepEqual([store.place.parameters, store.moving], [{ seed: "2" }, true]);
});

test("a navigation that was on its way when the connection fell is sent again", () => {
  const { store, summary } = arrived();
  store.go(at("mcp"));
  store.connect(false);
  store.connect(true);
  assert.deepEqual(summary(), ["mcp", "mcp"]);
});

test("a press waits until the page that is arriving has been drawn", () => {
  const { store, sent, summary } = arrived();
  store.go(at("mcp"));
  store.later(() => store.go(at(`after-${store.place.page}`)));
  store.hear({ ...store.answer, turn: 2, visit: "v2", stamp: sent[0].id, place: at("mcp") });
  assert.deepEqual(summary(), ["mcp"]);
  store.show("v2", false);
  assert.deepEqual(summary(), ["mcp", "after-mcp"]);
});

test("a server that has forgotten the visitor is sent their place, and then what was waiting", () => {
  const { store, sent, summary, answer, answerTheLatest } = arrived();
  answer({ place: at("softmax", { temperature: "2" }) });
  store.stepTo("v1", 4);
  store.act("tabs", "draws");
  answer({ session: "s2", turn: 1, visit: "outdated", place: at("softmax") });
  assert.deepEqual(sent.at(-1).place, at("softmax", { temperature: "2", step: "4" }));
  answerTheLatest();
  assert.deepEqual(summary(), ["draws", "softmax", "draws"]);
});

test("an older answer changes nothing", () => {
  const { store, answer } = arrived();
  const older = answer({ place: at("softmax", { seed: "1" }) });
  answer({ place: at("softmax", { seed: "2" }) });
  store.hear(older);
  assert.deepEqual(store.place.parameters, { seed: "2" });
});

test("the menu and Back both void what was waiting", () => {
  const { store, summary, answer } = arrived();
  store.act("tabs", "one");
  store.act("tabs", "two");
  answer({ visit: "v2", place: at("mcp") });
  assert.deepEqual([store.waitingFor, store.cause], [undefined, "entry"]);
  store.act("tabs", "three");
  store.act("tabs", "four");
  store.returnTo(at("softmax"));
  assert.deepEqual(summary(), ["one", "three", "softmax"]);
});

test("an edit that removes its own view stays in the place, and first, until its answer", () => {
  const gone = [];
  const { store, summary, answer, sent } = arrived({ gone });
  store.draft(typed("4"));
  store.act("tabs", "draws");
  gone.push("bars");
  store.forget("bars");
  assert.deepEqual([store.place.parameters, summary()], [{ logits: "4" }, ["4"]]);
  answer({ heard: [sent[0].id], place: at("softmax", { logits: "4" }) });
  assert.deepEqual([store.place.parameters, summary()], [{ logits: "4" }, ["4", "draws"]]);
});

test("an action that was missed, for a view that has gone, holds up no other", () => {
  const orders = [
    ["leave", "answer"],
    ["answer", "leave"],
    ["leave", "remind"],
  ];
  for (const [first, second] of orders) {
    const gone = [];
    const { store, summary, answer } = arrived({ gone });
    function leave() {
      gone.push("entrance");
      store.forget("entrance");
    }
    const happens = { leave, answer, remind: () => store.remind(false) };
    store.act("entrance", "open");
    store.act("lobby", "close");
    happens[first]();
    assert.deepEqual(summary(), ["open"]);
    happens[second]();
    assert.deepEqual(summary(), ["open", "close"]);
  }
});

test("an action that was missed goes once more to a view that has come back", () => {
  const { store, summary, answer } = arrived();
  store.act("ballot", "vote");
  store.forget("ballot");
  for (const _ of [1, 2]) answer();
  assert.deepEqual(summary(), ["vote", "vote"]);
});

test("what others depend on goes before them, once", () => {
  const { store, summary, answerTheLatest } = arrived();
  store.act("header", "sent already");
  store.act("ballot", "vote");
  for (const _ of [1, 2]) store.actFirst("ballot", "join");
  for (const _ of [1, 2, 3]) answerTheLatest();
  assert.deepEqual(summary(), ["sent already", "join", "vote"]);
});

test("a reveal outlives a redraw of its visit, and a new visit is masked again", () => {
  const { store, answer } = arrived();
  answer({ visit: "v2", place: at("softmax", { reveal: "0" }) });
  assert.ok(store.masked);
  store.mask(false);
  answer();
  assert.deepEqual([store.masked, store.place.parameters], [false, {}]);
  answer({ visit: "v3" });
  assert.ok(store.masked);
});
