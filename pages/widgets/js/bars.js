// Bars that follow the thumb. softmaxShares is the only logic that also exists in Python.

const REPORT_DELAY_MS = 120;
const liveBars = new WeakMap();

// One share per logit, then one for the rest, given as (logit, count) pairs.
function softmaxShares(logits, rest, temperature) {
  const largest = Math.max(...logits, ...rest.map(([logit]) => logit));
  const weigh = (logit) => Math.exp((logit - largest) / temperature);
  const weights = logits.map(weigh);
  if (rest.length) weights.push(rest.reduce((sum, [logit, n]) => sum + n * weigh(logit), 0));
  const total = weights.reduce((sum, weight) => sum + weight);
  return weights.map((weight) => weight / total);
}

function paintBars(element, { tokens, logits, temperature }, rest) {
  const percents = softmaxShares(logits, rest, temperature).map((p) => (100 * p).toFixed(2));
  const best = Math.max(...logits);
  element.querySelectorAll(".bar-row:not(.heading)").forEach((row, index) => {
    row.querySelector(".track i").style.width = `${percents[index]}%`;
    row.querySelector(".share").textContent = `${percents[index]}%`;
    row.classList.toggle("favourite", logits[index] === best);
  });
  const leaders = tokens.filter((_, index) => logits[index] === best).map((name) => `“${name}”`);
  const share = percents[logits.indexOf(best)];
  element.querySelector(".sentence").textContent =
    leaders.length > 1
      ? `${leaders.join(" and ")} tie, with ${share}% each.`
      : `At temperature ${temperature}, the likeliest token is ${leaders[0]}: it gets ${share}% of the draws.`;
  const total = percents.reduce((sum, percent) => sum + Number(percent), 0).toFixed(2);
  element.querySelector(".total").textContent =
    total === "100.00"
      ? "The shares add up to 100%."
      : `The figures add up to ${total}% only because each is rounded. The exact shares add up to 100%.`;
}

function complaintAbout(input) {
  if (input.validity.valid) return "";
  if (input.type !== "number") return "A token needs a name. The bars keep its last one.";
  const name = input.getAttribute("aria-label").replace("Exact value: ", "");
  return `The ${name.replace("Logit", "logit")} must be a number from ${input.min} to ${input.max}. The bars keep its last good value.`;
}

function unusedName(tokens) {
  return [..."ABCDEFGHIJKL"].find((letter) => !tokens.includes(letter));
}

kinds.bars = (element, data, send) => {
  // Python echoes each report. Redrawing for an echo would pull the slider from under the thumb.
  const live = liveBars.get(element);
  if (live?.visit === data.visit && live.reported.has(JSON.stringify(data.state))) return;
  shownHtml.delete(element);
  setHtml(element, data);
  const { state } = data;
  const reported = new Set([JSON.stringify(state)]);
  liveBars.set(element, { visit: data.visit, reported });
  const editable = Boolean(element.querySelector(".editable"));
  const rows = [...element.querySelectorAll("[data-token]")];
  const complaint = element.querySelector(".notice");
  let reporting;

  function report(changed) {
    clearTimeout(reporting);
    send(JSON.stringify(editable ? changed : { temperature: changed.temperature }));
  }

  element.oninput = ({ target }) => {
    const index = rows.indexOf(target.closest("[data-token]"));
    if (target.validity.valid && target.type === "text") {
      state.tokens[index] = target.value.trim();
      const [slider, exact] = rows[index].querySelectorAll(".dial input");
      slider.setAttribute("aria-label", `Logit of ${state.tokens[index]}`);
      exact.setAttribute("aria-label", `Exact value: Logit of ${state.tokens[index]}`);
    } else if (target.validity.valid) {
      if (index < 0) state.temperature = target.valueAsNumber;
      else state.logits[index] = target.valueAsNumber;
      for (const twin of target.parentElement.children) if (twin !== target) twin.value = target.value;
    }
    if (!element.querySelector(":invalid")) complaint.hidden = true;
    paintBars(element, state, data.rest);
  };

  element.onchange = ({ target }) => {
    complaint.textContent = complaintAbout(element.querySelector("input:invalid") ?? target);
    complaint.hidden = !complaint.textContent;
    clearTimeout(reporting);
    reporting = setTimeout(() => {
      reported.add(JSON.stringify(state));
      report(state);
    }, REPORT_DELAY_MS);
  };

  const resize = (tokens, logits) => {
    reported.clear();
    report({ ...state, tokens, logits });
  };
  rows.forEach((row, index) => {
    const without = (items) => items.filter((_, other) => other !== index);
    row.querySelector(".remove")?.addEventListener("click", () => resize(without(state.tokens), without(state.logits)));
  });
  element.querySelector(".add")?.addEventListener("click", () => {
    resize([...state.tokens, unusedName(state.tokens)], [...state.logits, 0]);
  });
  paintBars(element, state, data.rest);
};
