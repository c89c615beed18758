// The story. Python has sent every screen, so going through it asks nothing of the server.

import { find, findAll, on, setHtml } from "../../widgets/js/dom.js";
import { fitSoon } from "../../widgets/js/fit.js";
import { work } from "../../widgets/js/progress.js";
import { play, reelAt } from "../../widgets/js/stage.js";
import { store } from "../../widgets/js/state.js";
import { takeTheKeys } from "../../widgets/js/stepper.js";
import { following } from "../../widgets/js/views.js";

/**
 * @typedef {{words: string, spoken: string, choices: string, board: string, before: string, number: number}} Screen
 * @typedef {object} Story
 * @property {string} html
 * @property {Record<string, Screen>} screens
 * @property {number} total
 * @property {string} visit
 * @property {string} start
 * @property {string} default The screen that needs no parameter.
 * @property {[string, string] | null} span The screens of a talk's cue.
 */

/** The screens that led here, so that Back undoes the visitor's own choices. */
let trail = { visit: "", screens: [""] };

/** @param {HTMLElement} element @param {Story & import("../../widgets/js/stage.js").Reels} data */
function story(element, data) {
  setHtml(element, data.html);
  const [stage, choices] = [find(element, ".stage"), find(element, ".story-choices")];
  const here = () => trail.screens[trail.screens.length - 1];
  if (trail.visit !== data.visit) trail = { visit: data.visit, screens: [data.start] };

  /** @param {boolean} animate */
  function show(animate) {
    const screen = data.screens[here()];
    const hadFocus = element.contains(document.activeElement);
    stage.hidden = Boolean(screen.board);
    setHtml(find(element, ".story-board"), screen.board);
    setHtml(find(element, "[data-testid=narration]"), screen.words);
    setHtml(choices, screen.choices);
    find(element, "[data-spoken]").textContent = screen.spoken;
    find(element, "[data-testid=step]").textContent = `${screen.number} / ${data.total}`;
    find(element, ".track i").style.width = `${(100 * screen.number) / data.total}%`;
    find(element, "[data-back]").hidden = !screen.before;
    find(element, "[data-join-room]").hidden = Boolean(screen.before);
    find(element, "[data-skip]").hidden = screen.number === data.total;
    play(stage, reelAt(data, Object.keys(data.screens).indexOf(here())), animate);
    const focused = document.activeElement;
    if (hadFocus && !(element.contains(focused) && focused?.checkVisibility())) {
      find(choices, ".choice").focus({ preventScroll: true });
    }
    store.stepTo(data.visit, here() === data.default ? null : here());
    fitSoon();
  }

  /** @param {string | undefined} screen */
  function goOn(screen) {
    if (!screen) return false;
    trail.screens.push(screen);
    show(true);
    return true;
  }

  function goBack() {
    const { before } = data.screens[here()];
    if (trail.screens.length > 1) trail.screens.pop();
    else if (before) trail.screens = [before];
    else return false;
    show(false);
    return true;
  }

  element.onclick = (event) => {
    // The second half of a double tap must not make a choice that has only just appeared.
    if (event.detail > 1 && findAll(choices, ".choice").length > 1) return;
    if (on(event, "[data-back]")) goBack();
    else goOn(on(event, "[data-to]")?.dataset.to);
  };
  takeTheKeys(element, data.visit, (direction, onRoute) => {
    if (onRoute && here() === data.span?.[direction > 0 ? 1 : 0]) return false;
    return direction > 0 ? goOn(find(choices, ".choice").dataset.to) : goBack();
  });

  show(false);
  following(element, () => {
    const { place } = work.saved;
    const link = find(element, "[data-continue]");
    link.hidden = !place || Boolean(data.screens[here()].before);
    if (!place) return;
    link.setAttribute("href", place.href);
    find(link, "span").textContent = place.name;
  });
}

export const kinds = { story };
